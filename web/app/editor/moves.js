// The moves that a question gives, and the board that it begins on: derived from the puzzle, or played or typed.
import { moveChip, slidingBoard } from "../../common/board.js";
import { button, el, enable, fill } from "../../common/dom.js";
import { boardsOf, boardText, legalSlides, writtenRoute } from "../../common/puzzle.js";
import { AS_TYPED } from "../../common/forms.js";
import { chooser, fixed, group, numberControl, onlyIf, textControl } from "./controls.js";
import { beginsWith, isTable, puzzlesOf, set, valueAt } from "./tables.js";

const USUAL_MOVES = 5;

/**
 * Returns the slide of the tile in `cell`. Between two blanks, it does not go back where it came from.
 * @param {Board} board @param {number} columns @param {number} cell @param {Slide} [last] @returns {Slide | undefined}
 */
export function slideFrom(board, columns, cell, last) {
  const slides = legalSlides(board, columns).filter(([from]) => from === cell);
  return slides.find(([from, to]) => from !== last?.[1] || to !== last[0]) ?? slides[0];
}

/** Returns a question's puzzle, and the question itself unless it has a mistake. @param {EditorView} view @param {RubricPath} path Of its table. */
function previewed({ tables, preview }, path) {
  const [name] = puzzlesOf(Object(valueAt(tables, path)), tables);
  const question = preview.questions.find(({ table }) => table === path[1]);
  return { question, puzzle: preview.puzzles.find((puzzle) => puzzle.name === name && !puzzle.starts) };
}

/** A board on which the moves are played. @param {HomeworkDraft} draft @param {RubricPath} path @returns {EditorPart} */
function player(draft, path) {
  const [tray, chips] = [el("div"), el("ol", { class: "moves" })];
  /** @type {{ start: Board, columns: number, board: ReturnType<typeof slidingBoard> } | undefined} */
  let shown;
  /** @type {Slide[]} */
  let slides = [];
  const back = button("Take back a move", () => play(slides.slice(0, -1)));

  function draw() {
    if (!shown) return;
    const { start, columns, board } = shown;
    const boards = boardsOf(start, slides);
    board.show(boards[slides.length]);
    fill(
      chips,
      slides.map((slide, at) => moveChip(at + 1, boards[at][slide[0]], slide, columns)),
    );
    enable(back, slides.length > 0);
  }

  /** @param {Slide[]} next */
  function play(next) {
    slides = next;
    draw();
    const { start = [], columns = 1 } = shown ?? {};
    const writing = new Set(start).size === start.length ? "tiles" : "moves";
    const text = writtenRoute(boardsOf(start, slides), slides, columns, writing);
    draft.change(() => [set(path, text)]);
  }

  /** @param {number} cell */
  function slideTile(cell) {
    const slide =
      shown && slideFrom(boardsOf(shown.start, slides)[slides.length], shown.columns, cell, slides.at(-1));
    if (slide) play([...slides, slide]);
    else shown?.board.tileAt(cell)?.classList.add("stuck");
  }

  /** A question whose moves have a mistake has no preview, so its board is taken from one with other moves. @param {string} text */
  async function startWithOtherMoves(text) {
    const edits = [set(path, { route: "random", first: 1 })];
    const { value } = await draft.editor.ask({ do: "edit", text, edits });
    const { value: preview } = await draft.solver.ask({
      do: "preview",
      rubric: { name: "", text: value.text },
      prove: false,
    });
    return preview.questions.find(({ table }) => table === path[1])?.start;
  }

  /** @param {EditorView} view */
  async function show(view) {
    const { question, puzzle } = previewed(view, path.slice(0, -1));
    if (!puzzle || !view.isFresh) return;
    const { text } = view.homework;
    const hasFrom = valueAt(view.tables, [...path.slice(0, -1), "from"]) !== undefined;
    const start =
      question?.start ?? (hasFrom ? await startWithOtherMoves(text).catch(() => null) : puzzle.start);
    if (!start || text !== draft.view().homework.text) return;
    if (String([start, puzzle.columns]) !== String([shown?.start, shown?.columns])) {
      shown = { start, columns: puzzle.columns, board: slidingBoard(start, puzzle, slideTile) };
      fill(tray, shown.board.node);
    }
    slides = question?.moves ?? [];
    draw();
  }
  return { node: el("div", { class: "player" }, tray, el("div", {}, chips, back)), show };
}

/**
 * Chooses between a key's rules and a value of the teacher's own.
 * @param {HomeworkDraft} draft @param {RubricPath} path @param {string} label @param {[string, string][]} options
 * @param {() => string} firstOwn @param {EditorPart} own
 */
function ruleControl(draft, path, label, options, firstOwn, own) {
  /** @param {EditorView} view */
  function modeOf({ tables }) {
    const value = valueAt(tables, path);
    if (!isTable(value)) return value === undefined ? "" : "own";
    return value.route === "shortest" && !("first" in value) ? "whole" : value.route;
  }
  /** @param {string} mode */
  function choose(mode) {
    draft.change((tables) => {
      const rule = { route: mode, first: valueAt(tables, [...path, "first"]) ?? USUAL_MOVES };
      const others = { "": null, own: firstOwn(), whole: { route: "shortest" } };
      return [set(path, mode in others ? others[/** @type {keyof typeof others} */ (mode)] : rule)];
    });
  }
  const first = numberControl(draft, [...path, "first"], `${label}: how many moves`);
  // The box stays while it is empty and has the focus.
  const hasCount = (/** @type {EditorView} */ view) =>
    !["", "own", "whole"].includes(modeOf(view)) || first.node.contains(document.activeElement);
  return group(el("div", { class: "fields whole-row" }), [
    chooser(label, options, modeOf, choose),
    onlyIf(hasCount, first),
    onlyIf((view) => modeOf(view) === "own", own),
  ]);
}

/** @param {HomeworkDraft} draft @param {RubricPath} path @param {string} label */
export function movesControl(draft, path, label) {
  /** @type {[string, string][]} */
  const options = [
    ["random", "Random, from any start"],
    ["shortest", "The first of a shortest route"],
    ["other-shortest", "The first of another shortest route"],
    ["whole", "A whole shortest route"],
    ["own", "I play them"],
  ];
  return ruleControl(draft, path, label, options, () => "", player(draft, path));
}

/** @param {HomeworkDraft} draft @param {RubricPath} question */
export function fromControl(draft, question) {
  /** @type {[string, string][]} */
  const options = [
    ["", "The puzzle’s start"],
    ["random", "The board after random moves"],
    ["shortest", "A board on a shortest route"],
    ["other-shortest", "A board on another shortest route"],
    ["own", "A board that I type"],
  ];
  const path = [...question, "from"];
  function startNow() {
    const now = previewed(draft.view(), question);
    return now.puzzle ? boardText(now.question?.start ?? now.puzzle.start, now.puzzle.columns) : "";
  }
  const edits = (/** @type {string} */ text) => [set(path, text)];
  const typed = textControl(draft, path, "Its board", { lines: 2, attributes: AS_TYPED, edits });
  return ruleControl(draft, path, "Begins on", options, startNow, typed);
}

/** Offers random moves in place of played ones that no longer fit. @param {HomeworkDraft} draft @param {RubricPath} question @param {() => void} refocus */
export function followOffer(draft, question, refocus) {
  const path = [...question, "moves"];
  function follow() {
    refocus();
    draft.change(() => [set(path, { route: "random", first: USUAL_MOVES })]);
  }
  const isUnfit = (/** @type {EditorView} */ { tables, preview }) =>
    valueAt(tables, path)?.length > 0 && preview.mistakes.some((mistake) => beginsWith(mistake.path, path));
  return onlyIf(isUnfit, fixed(el("p", {}, button("Use moves that follow the start", follow))));
}
