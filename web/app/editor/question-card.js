// One question of the homework: what it asks, its right answer, and its controls while it is open.
import { boardOrCode } from "../../common/board.js";
import { button, count, el, enable, fill } from "../../common/dom.js";
import { AS_TYPED, field } from "../../common/forms.js";
import { app } from "../page-data.js";
import { renameQuestion } from "./changes.js";
import { choiceControl, chooser, drawn, flagControl, group, mistakesAt, numberControl } from "./controls.js";
import { fixed } from "./controls.js";
import { onlyIf, partsFor, showIn, someOfControl, stillFits, textControl } from "./controls.js";
import { followOffer, fromControl } from "./moves.js";
import { drawnPrompt } from "./question-view.js";
import { settingControl } from "./settings.js";
import { isTable, listed, namesOf, puzzlesOf, set, valueAt } from "./tables.js";

const ANSWER_LINES = 4;
/** How many of the parts of a question's points are not folded away. */
const USUAL_PARTS = 3;

/** @typedef {Record<"toggle" | "up" | "down" | "copy" | "remove", () => void> & { isOpen(): boolean }} CardActions */

/** @param {QuestionPreview} question @param {PuzzlePreview[]} puzzles */
function rightAnswer({ answer, puzzle }, puzzles) {
  if (answer === null) return null;
  const lines = answer
    .trim()
    .split("\n")
    .filter((line) => !line.startsWith("|-"));
  const shown =
    lines.length > ANSWER_LINES ? [...lines.slice(0, ANSWER_LINES - 1), "…", ...lines.slice(-1)] : lines;
  const parts = shown.map((line) => boardOrCode(line, puzzles[puzzle ?? -1]));
  return el(
    "p",
    { class: `right-answer ${answer.startsWith("|") ? "in-rows" : ""}` },
    el("span", { class: "quiet" }, "Right answer:"),
    parts,
  );
}

/** @param {HomeworkDraft} draft @param {RubricPath} path @param {KindCard} kind */
function puzzleControls(draft, path, { needsPuzzle }) {
  /** @param {RubricTables | null} tables @returns {[string, string][]} */
  const names = (tables) => namesOf(tables, "puzzles").map((name) => [name, name]);
  const isForSeveral = (/** @type {EditorView} */ { tables }) => valueAt(tables, [...path, "puzzles"]);
  const one = choiceControl(draft, [...path, "puzzle"], "Puzzle", ({ tables }) =>
    needsPuzzle ? names(tables) : [["", "None"], ...names(tables)],
  );
  const several = someOfControl(draft, [...path, "puzzles"], "Asked of these puzzles", names, (tables) =>
    puzzlesOf(valueAt(tables, path), tables),
  );
  const hasChoice = (/** @type {EditorView} */ view) => !needsPuzzle || names(view.tables).length > 1;
  return [onlyIf((view) => !isForSeveral(view) && hasChoice(view), one), onlyIf(isForSeveral, several)];
}

/** A name is changed only once it is whole, since the lesson refers to it. @param {HomeworkDraft} draft @param {number} at @returns {EditorPart} */
function nameControl(draft, at) {
  const box = el("input", AS_TYPED);
  box.addEventListener("change", () => {
    const name = box.value;
    draft.change((tables) => renameQuestion(tables, at, name));
  });
  return {
    node: field("Name on the answer sheet", box),
    show: ({ tables }) => showIn(box, tables?.questions[at].id),
  };
}

/** @param {HomeworkDraft} draft @param {number} at @param {KindCard} kind */
function questionForm(draft, at, kind) {
  const path = ["questions", at];
  const points = [...path, "points"];
  const isSplit = (/** @type {EditorView} */ { tables }) => isTable(valueAt(tables, points));
  const parts = kind.parts.map((part) => onlyIf(isSplit, settingControl(draft, points, part)));
  const settings = kind.settings.map((setting) => settingControl(draft, path, setting));
  /** @param {string} how */
  function split(how) {
    draft.change((tables) => {
      const value = valueAt(tables, points);
      const all = isTable(value) ? Object.values(value) : [value];
      const total = Number(all.reduce((sum, part) => sum + (Number(part) || 0), 0).toFixed(4));
      const usual = kind.parts.filter(({ initial }) => initial);
      return [
        set(points, how ? Object.fromEntries(usual.map(({ key }) => [key, total / usual.length])) : total),
      ];
    });
  }
  /** @type {[string, string][]} */
  const ways = [
    ["parts", "In parts"],
    ["", "All or nothing"],
  ];
  const hasOneStart = (/** @type {EditorView} */ { preview }) =>
    !preview.questions.some(({ table, how }) => table === at && how);
  // A kind whose points have parts has many settings, and most homeworks need none of them.
  const hasParts = parts.length > 0;
  const more = [
    ...(hasParts ? [chooser("Points are given", ways, (view) => (isSplit(view) ? "parts" : ""), split)] : []),
    ...(hasParts ? [...parts.slice(USUAL_PARTS), ...settings] : []),
    ...(kind.needsPuzzle ? [onlyIf(hasOneStart, fromControl(draft, path))] : []),
    nameControl(draft, at),
    flagControl(draft, [...path, "extra"], "Extra credit"),
  ];
  const placeholder = "Leave it empty for the usual words. {start} and {goal} become boards.";
  return group(el("div"), [
    textControl(draft, [...path, "prompt"], "Question", { lines: 2, attributes: { placeholder } }),
    group(el("div", { class: "fields" }), [
      onlyIf((view) => !isSplit(view), numberControl(draft, points, "Points")),
      ...(hasParts ? parts.slice(0, USUAL_PARTS) : []),
      ...puzzleControls(draft, path, kind),
      ...(hasParts ? [] : settings),
    ]),
    group(el("details", {}, el("summary", {}, "More settings")), [
      group(el("div", { class: "fields" }), more),
    ]),
  ]);
}

/** @param {HomeworkDraft} draft @param {number} at @param {string} kindName @param {CardActions} actions @returns {EditorPart} */
export function questionCard(draft, at, kindName, actions) {
  const path = ["questions", at];
  const unknown = { name: kindName, title: kindName, needsPuzzle: false, settings: [], parts: [] };
  const kind = app.kinds.find(({ name }) => name === kindName) ?? unknown;
  const [id, points] = [el("code"), el("span", { class: "badge" })];
  const edit = button("Edit", actions.toggle, { "data-action": "toggle" });
  const action = (/** @type {string} */ label, /** @type {"up" | "down" | "copy" | "remove"} */ name) =>
    button(label, actions[name], { "data-action": name });
  const [up, down] = [action("Move up", "up"), action("Move down", "down")];
  const tools = el(
    "div",
    { class: "row controls" },
    up,
    down,
    action("Copy", "copy"),
    action("Remove", "remove"),
  );

  const own = (/** @type {EditorView} */ { preview }) =>
    preview.questions.filter(({ table }) => table === at);
  const asked = drawn(
    el("div", { class: "computed" }),
    (view) => ({
      questions: own(view),
      puzzles: view.preview.puzzles,
      givenAway: view.preview.givesRouteAway,
    }),
    ({ questions, puzzles, givenAway }) =>
      questions.map((question) => [
        el("p", { class: "prompt" }, drawnPrompt(question, puzzles)),
        rightAnswer(question, puzzles),
        question.id === givenAway &&
          el(
            "p",
            { class: "note bad" },
            "These moves give the route away, and this is a test. Choose other moves.",
          ),
      ]),
  );
  const heading = el("h4", {}, `${at + 1}. ${kind.title}`);
  const top = el("div", { class: "question-top" }, el("div", { class: "row" }, heading, id, points), edit);
  const card = group(el("li", { class: "question" }, top), [
    asked,
    mistakesAt(path, [...kind.settings, ...kind.parts, { key: "points", label: "Points" }]),
    followOffer(draft, path, () => edit.focus()),
    stillFits(draft, path, () => edit.focus()),
    partsFor(
      el("div"),
      () => (actions.isOpen() ? ["form"] : []),
      () => questionForm(draft, at, kind),
    ),
    onlyIf(actions.isOpen, fixed(tools)),
  ]);

  /** @param {EditorView} view */
  function show(view) {
    const [questions, previews] = [listed(view.tables, "questions"), own(view)];
    const total = previews.reduce((sum, question) => sum + question.points, 0);
    fill(id, String(questions[at].id ?? ""));
    fill(points, previews.length > 0 && [count(total, "point"), previews[0].isExtra && " extra"]);
    fill(edit, actions.isOpen() ? "Close" : "Edit");
    edit.ariaLabel = `${edit.textContent} ${id.textContent}`;
    edit.ariaExpanded = String(actions.isOpen());
    card.node.classList.toggle("open", actions.isOpen());
    enable(up, at > 0);
    enable(down, at + 1 < questions.length);
    card.show(view);
  }
  return { node: card.node, show };
}
