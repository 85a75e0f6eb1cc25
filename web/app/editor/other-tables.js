// The homework's searches, and the sections of its lesson.
import { el, linkButton } from "../../common/dom.js";
import { app } from "../page-data.js";
import { checkName } from "./consequences.js";
import { fixed, group, mistakesAt, onlyIf, partsFor, stillFits, textControl } from "./controls.js";
import { settingControl } from "./settings.js";
import { beginsWith, listed, namesOf, set } from "./tables.js";

/** @param {HomeworkDraft} draft @param {string} label @param {RubricPath} path @param {HTMLElement} next It gets the focus. @returns {EditorPart} */
function removal(draft, label, path, next) {
  function remove() {
    next.focus();
    draft.change(() => [set(path, null)]);
  }
  return fixed(el("p", {}, linkButton(label, remove)));
}

/** @param {HomeworkDraft} draft */
export function searchCards(draft) {
  const node = el("div", { tabindex: -1 });
  /** @param {string} name */
  function card(name) {
    const path = ["searches", name];
    const isUnused = (/** @type {EditorView} */ { tables }) =>
      [...listed(tables, "questions"), ...listed(tables, "lesson")].every(({ search }) => search !== name);
    const heading = el("h3", {}, "The search ", el("code", {}, name));
    return group(el("div", { class: "card", role: "group", "aria-label": `The search ${name}` }, heading), [
      mistakesAt(path, app.searchSettings),
      group(
        el("div", { class: "fields" }),
        app.searchSettings.map((setting) => settingControl(draft, path, setting)),
      ),
      onlyIf(isUnused, removal(draft, "Remove this search", path, node)),
    ]);
  }
  return partsFor(node, ({ tables }) => namesOf(tables, "searches"), card);
}

/** @param {HomeworkDraft} draft @returns {EditorPart} */
export function lessonCard(draft) {
  const summary = el("summary", {}, "The lesson’s text");
  /** @param {string} _ @param {number} at */
  function section(_, at) {
    const path = ["lesson", at];
    return group(el("div", { class: "question" }), [
      textControl(draft, [...path, "title"], `Heading of section ${at + 1}`),
      mistakesAt(path),
      stillFits(draft, path, () => summary.focus()),
      textControl(draft, [...path, "text"], `Text of section ${at + 1}`, { lines: 5 }),
      removal(draft, `Remove section ${at + 1}`, path, summary),
    ]);
  }
  const sections = partsFor(
    el("div"),
    ({ tables }) => listed(tables, "lesson").map((_, at) => String(at)),
    section,
  );
  const node = el("details", { class: "card" }, summary, sections.node);
  let wasAsking = false;

  /** @param {EditorView} view */
  function show(view) {
    const all = listed(view.tables, "lesson");
    const isAsking =
      all.some((table) => view.homework.toCheck?.includes(checkName(table))) ||
      view.preview.mistakes.some(({ path }) => beginsWith(path, ["lesson"]));
    node.hidden = all.length === 0;
    node.open ||= isAsking && !wasAsking;
    wasAsking = isAsking;
    sections.show(view);
  }
  return { node, show };
}
