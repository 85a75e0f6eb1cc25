// One puzzle of the homework: its size, its start and its goal.
import { slidingBoard } from "../../common/board.js";
import { button, el, fill, linkButton } from "../../common/dom.js";
import { boardAfter, boardText } from "../../common/puzzle.js";
import { randomHex } from "../../report/marks.js";
import { AS_TYPED } from "../../common/forms.js";
import { changePuzzle, removePuzzle, resizePuzzle } from "./changes.js";
import {
  choiceControl,
  chooser,
  drawn,
  fixed,
  flagControl,
  group,
  mistakesAt,
  onlyIf,
  textControl,
  tick,
} from "./controls.js";
import { goalControls } from "./goal.js";
import { slideFrom } from "./moves.js";
import { setBoards } from "./question-view.js";
import { editAsText } from "./text-box.js";
import { isTable, namesOf, set, valueAt } from "./tables.js";

/** @typedef {import("./goal.js").PuzzleOf} PuzzleOf */

/** @type {[string, string][]} */
const SIDES = ["2", "3", "4", "5", "6"].map((side) => [side, side]);

/** The board that is slid to change the start. @param {HomeworkDraft} draft @param {string} name @param {PuzzleOf} puzzleOf @returns {EditorPart} */
function startBoard(draft, name, puzzleOf) {
  const node = el("div");
  /** A view lasts while its pieces do, so that its tiles slide and keep the focus. @type {ReturnType<typeof slidingBoard> | undefined} */
  let view;
  let [pieces, board, columns] = ["", /** @type {Board} */ ([]), 1];
  /** @type {Slide | undefined} */
  let last;

  /** @param {Board} next */
  function draw(next) {
    view?.show((board = next));
    // The goal of a swap moves with the start, so only the engine knows whether it is met.
    view?.node.classList.remove("met");
  }

  /** @param {number} cell */
  function slideTile(cell) {
    const slide = slideFrom(board, columns, cell, last);
    if (!slide) return view?.tileAt(cell)?.classList.add("stuck");
    draw(boardAfter(board, (last = slide)));
    const start = boardText(board, columns);
    draft.change(() => changePuzzle(name, { start }));
  }

  /** @param {EditorView} now */
  function show(now) {
    const puzzle = puzzleOf(now);
    if (!puzzle || (view && !now.isFresh)) return;
    ({ columns } = puzzle);
    if (pieces !== (pieces = JSON.stringify([columns, puzzle.start.toSorted(), puzzle.goal.toSorted()]))) {
      view = slidingBoard(puzzle.start, puzzle, slideTile);
      fill(node, view.node);
    }
    draw(puzzle.start);
  }
  return { node, show };
}

/** @param {HomeworkDraft} draft @param {string} name @param {PuzzleOf} puzzleOf */
function startControls(draft, name, puzzleOf) {
  /** @param {number | null} optimum Without one, the start stays as hard as it is. */
  function drawStart(optimum) {
    draft.change(async () => {
      const view = draft.view();
      const request = { text: view.homework.text, puzzle: name, optimum, seed: randomHex(8) };
      const { value } = await draft.editor.ask({ do: "drawStart", ...request });
      return changePuzzle(name, { start: value });
    });
  }
  const moves = el("input", { type: "number", min: 1, max: 999, value: 12, required: true });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    drawStart(moves.valueAsNumber);
  };
  const edits = (/** @type {string} */ start) => changePuzzle(name, { start });
  const path = ["puzzles", name, "start"];
  return group(el("div", {}, el("p", { class: "start-label" }, "Start: slide to change it")), [
    startBoard(draft, name, puzzleOf),
    fixed(
      el(
        "p",
        {},
        button("Shuffle", () => drawStart(null)),
        el("span", { class: "quiet" }, " keeps it as hard"),
      ),
    ),
    fixed(
      el(
        "form",
        { class: "row", submit },
        el("label", {}, "About ", moves, " moves"),
        el("button", {}, "Draw a start"),
      ),
    ),
    textControl(draft, path, "Type or paste the start", { lines: 2, attributes: AS_TYPED, edits }),
  ]);
}

/** @param {HomeworkDraft} draft @param {string} name @param {PuzzleOf} puzzleOf */
function sizeControls(draft, name, puzzleOf) {
  /** @param {EditorView} view */
  function sizeOf(view) {
    const { start, columns } = puzzleOf(view) ?? { start: Array(9), columns: 3 };
    return [start.length / columns, columns];
  }
  /** The preview may lag behind a size that was just chosen. @type {number[]} */
  let size = [];
  const side = (/** @type {string} */ label, /** @type {number} */ at) =>
    chooser(
      label,
      SIDES,
      (view) => (size = view.isFresh || size.length === 0 ? sizeOf(view) : size)[at],
      (length) => {
        const [rows, columns] = (size = size.with(at, Number(length)));
        draft.change(() => resizePuzzle(name, rows, columns));
      },
    );
  return group(el("div", { class: "fields narrow" }), [side("Rows", 0), side("Columns", 1)]);
}

/** The seed is kept while the box is unticked, since students may hold starts that came from it. @param {HomeworkDraft} draft @param {string} name */
function seedControl(draft, name) {
  const path = (/** @type {string} */ key) => ["puzzles", name, key];
  /** @param {boolean} isSeeded */
  function change(isSeeded) {
    draft.change((tables) => {
      const { seeds } = draft.view().homework;
      const { seed, spread, renumber } = tables.puzzles[name];
      const kept = seed ? { seed, spread, renumber } : (seeds?.[name] ?? { seed: randomHex(8) });
      draft.note({ seeds: { ...seeds, [name]: kept } });
      return ["seed", "renumber", "spread"].map((key) => set(path(key), isSeeded ? kept[key] : null));
    });
  }
  return tick("Give each student a different start", ({ tables }) => valueAt(tables, path("seed")), change);
}

/** @param {HomeworkDraft} draft @param {string} name @param {() => void} onRemove @returns {EditorPart} */
export function puzzleCard(draft, name, onRemove) {
  const path = ["puzzles", name];
  /** While it has a mistake its boards stay, since another slide may mend it. @type {PuzzlePreview | undefined} */
  let known;
  const current = (/** @type {EditorView} */ { preview }) => preview.puzzles.find((it) => it.name === name);
  const puzzleOf = (/** @type {EditorView} */ view) => (known = current(view) ?? known);
  const startOf = (/** @type {EditorView} */ { tables }) => valueAt(tables, [...path, "start"]);
  const isSet = (/** @type {EditorView} */ { tables }) => valueAt(tables, [...path, "starts"]) !== undefined;
  const hasOwnStart = (/** @type {EditorView} */ view) => !isTable(startOf(view)) && !isSet(view);
  const boards = group(el("div"), [
    drawn(el("div"), current, (puzzle) => puzzle && setBoards(puzzle)),
    fixed(
      el(
        "p",
        {},
        button("Edit the boards as text", () => editAsText(`puzzles.${name}`)),
      ),
    ),
  ]);

  const optimum = drawn(el("div", { role: "status", class: "computed" }), current, (puzzle) => {
    if (!puzzle) return null;
    const more = puzzle.isUndecided && [" ", linkButton("Search for longer", draft.prove)];
    return el(
      "p",
      { class: `note ${puzzle.starts ? "" : puzzle.cost ? "good" : "wait"}` },
      el("b", {}, puzzle.optimum),
      more,
    );
  });
  function detach() {
    const start = known && boardText(known.start, known.columns);
    heading.focus();
    if (start) draft.change(() => changePuzzle(name, { start }));
  }
  const follows = drawn(el("div"), startOf, (start) => [
    el("p", {}, "Its start is that of ", el("code", {}, String(start.of)), ", and changes with it."),
    button("Give it a start of its own", detach),
  ]);
  function remove() {
    onRemove();
    draft.change((tables) => removePuzzle(tables, name));
  }
  const removal = linkButton("Remove it and its questions", remove);
  const more = group(el("div", { class: "fields" }), [
    choiceControl(draft, [...path, "directions"], "“Left” means that", [
      ["", "The blank goes left"],
      ["tile", "A tile goes left"],
    ]),
    choiceControl(draft, [...path, "cost"], "A slide costs", [
      ["", "One move"],
      ["tile", "The tile’s number"],
    ]),
    flagControl(draft, [...path, "hidden"], "Students never see it"),
  ]);
  const heading = el("h3", { tabindex: -1 }, "The puzzle ", el("code", {}, name));
  return group(
    el("div", { class: "card puzzle", role: "group", "aria-label": `The puzzle ${name}` }, heading),
    [
      onlyIf(hasOwnStart, sizeControls(draft, name, puzzleOf)),
      optimum,
      mistakesAt(path),
      group(el("div", { class: "pair" }), [
        onlyIf(hasOwnStart, startControls(draft, name, puzzleOf)),
        onlyIf((view) => isTable(startOf(view)), follows),
        onlyIf(isSet, boards),
        goalControls(draft, name, puzzleOf),
      ]),
      onlyIf(hasOwnStart, seedControl(draft, name)),
      group(el("details", {}, el("summary", {}, "More about this puzzle")), [
        more,
        onlyIf(({ tables }) => namesOf(tables, "puzzles").length > 1, fixed(el("p", {}, removal))),
      ]),
    ],
  );
}
