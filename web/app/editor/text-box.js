// The editor of a rubric's text, with its mistakes underlined and listed.
import { withBoards } from "../../common/board.js";
import { el, fill, linkButton } from "../../common/dom.js";
import { listed } from "./tables.js";

const BOX_ID = "homework-text";
const WITH_CARDS = ["puzzles", "questions", "searches", "lesson"];

/** A text box has no carriage returns, so it counts without them. @param {string} text @param {number} offset */
function offsetInBox(text, offset) {
  return text.slice(0, offset).replaceAll("\r", "").length;
}

/** @param {string} text @param {[from: number, to: number][]} ranges */
function underlined(text, ranges) {
  let done = 0;
  const parts = ranges
    .toSorted(([a], [b]) => a - b)
    .map(([from, to]) => {
      if (to < done) return null;
      const [before, faulty] = [text.slice(done, from), text.slice(Math.max(done, from), to)];
      done = to;
      return [before, el("mark", {}, faulty)];
    });
  // The last line needs a character to have a height.
  return [parts, `${text.slice(done)} `];
}

/** Opens the box, with the cursor at some words of the text. @param {string} words */
export function editAsText(words) {
  const box = /** @type {HTMLTextAreaElement} */ (document.getElementById(BOX_ID));
  box.closest("details")?.setAttribute("open", "");
  const at = Math.max(0, box.value.indexOf(words));
  box.setSelectionRange(at, at + words.length);
  box.focus();
}

/** @param {HomeworkDraft} draft @returns {EditorPart} */
export function textBox(draft) {
  // A text box cannot underline, so it lies over an unseen copy of its text that can.
  const copy = el("pre", { "aria-hidden": "true" });
  const box = el("textarea", { id: BOX_ID, spellcheck: "false", autocapitalize: "off" });
  box.value = draft.view().homework.text;
  const mistakeList = el("ul", { class: "rubric-mistakes", "aria-label": "Mistakes" });
  const node = el(
    "details",
    { class: "card" },
    el("summary", {}, "Edit it as text"),
    el(
      "label",
      { for: box.id, class: "quiet" },
      "The homework as text. Each [[questions]] begins a question.",
    ),
    el("div", { class: "editor" }, el("div", {}, copy, box)),
    mistakeList,
  );
  box.addEventListener("input", () => {
    fill(copy, underlined(box.value, []));
    draft.type(box.value, box);
  });

  /** @param {[from: number, to: number]} range */
  function goTo([from, to]) {
    box.setSelectionRange(from, to);
    box.focus({ preventScroll: true });
    const marks = [...copy.querySelectorAll("mark")];
    const faulty = box.value.slice(from, to);
    marks.find((mark) => mark.textContent === faulty)?.scrollIntoView({ block: "center" });
  }

  /** @param {EditorView} view */
  function show({ homework: { text }, tables, preview, isFresh }) {
    const mistakes = isFresh ? preview.mistakes : [];
    if (box.value !== text && (isFresh || document.activeElement !== box)) box.value = text;
    /** @type {[number, number][]} */
    const ranges = mistakes.map(({ from, to }) => [offsetInBox(text, from), offsetInBox(text, to)]);
    const item = (/** @type {RubricMistake} */ { line, message, help }, /** @type {number} */ at) =>
      el(
        "li",
        { class: "note bad" },
        linkButton(`Line ${line}`, () => goTo(ranges[at])),
        withBoards(`: ${message} ${help}`),
      );
    fill(copy, underlined(box.value, ranges));
    fill(mistakeList, mistakes.map(item));
    box.ariaInvalid = String(mistakes.length > 0);
    // It opens for a mistake that no card shows.
    const isEmpty = tables && listed(tables, "questions").length === 0;
    node.open ||= mistakes.some(
      ({ path }) => !WITH_CARDS.includes(String(path[0])) && !(isEmpty && path.length === 0),
    );
  }
  return { node, show };
}
