// A puzzle's goal: the tiles in order, a board with free cells, or two tiles to swap.
import { miniBoard } from "../../common/board.js";
import { button, el, fill } from "../../common/dom.js";
import { boardText, cellName, isLegal, tilesAmong } from "../../common/puzzle.js";
import { AS_TYPED, checkbox } from "../../common/forms.js";
import { changePuzzle } from "./changes.js";
import { chooser, drawn, group, onlyIf, textControl } from "./controls.js";
import { valueAt } from "./tables.js";

/** @typedef {(view: EditorView) => PuzzlePreview | undefined} PuzzleOf */

/**
 * Frees a cell, or gives a free one the lowest tile that has no place, and last of all the blank.
 * @param {Goal} goal @param {number} cell @param {Board} pieces @returns {Goal}
 */
function toggled(goal, cell, pieces) {
  const spare = pieces.toSorted((a, b) => (a || Infinity) - (b || Infinity));
  for (const tile of goal) if (tile !== null) spare.splice(spare.indexOf(tile), 1);
  return goal.with(cell, goal[cell] === null ? spare[0] : null);
}

/** Slides a tile into the blank beside it, or else into a free cell. @param {Goal} goal @param {number} cell @param {number} columns @returns {Goal} */
function slid(goal, cell, columns) {
  const asBoard = goal.map((tile) => tile ?? 0);
  const near = [1, columns, -1, -columns]
    .map((step) => cell + step)
    .filter((to) => isLegal(asBoard, columns, [cell, to]));
  const to = near.find((other) => goal[other] === 0) ?? near[0];
  return to === undefined ? goal : goal.with(cell, goal[to]).with(to, goal[cell]);
}

/** A board whose cells are buttons. @param {HomeworkDraft} draft @param {string} name @param {PuzzleOf} puzzleOf @returns {EditorPart} */
function goalBoard(draft, name, puzzleOf) {
  const grid = el("div", { class: "goal-board", role: "group", "aria-label": "The goal’s cells" });
  const frees = checkbox("A tap frees a cell, or fixes it again");
  /** @type {PuzzlePreview | undefined} */
  let shown;

  /** @param {number} cell */
  function tap(cell) {
    if (!shown) return;
    const { goal, start, columns } = shown;
    const next = frees.input.checked ? toggled(goal, cell, start) : slid(goal, cell, columns);
    draw({ ...shown, goal: next });
    draft.change(() => changePuzzle(name, { goal: boardText(next, columns) }));
  }

  /** @param {PuzzlePreview} puzzle */
  function draw(puzzle) {
    const { goal, columns } = (shown = puzzle);
    if (grid.children.length !== goal.length)
      fill(
        grid,
        goal.map((_, cell) => button("", () => tap(cell))),
      );
    grid.style.setProperty("--columns", String(columns));
    goal.forEach((tile, cell) => {
      const node = grid.children[cell];
      node.textContent = tile === null ? "∗" : String(tile || "");
      node.className =
        tile === null ? "any" : tile === 0 ? "blank" : goal.includes(null) ? "tile fixed" : "tile";
      node.ariaLabel = `Goal, ${cellName(cell, columns)}: ${tile === null ? "free" : tile || "blank"}`;
    });
  }

  /** @param {EditorView} view */
  function show(view) {
    const puzzle = puzzleOf(view);
    if (puzzle && (view.isFresh || !shown)) draw(puzzle);
  }
  return { node: el("div", {}, grid, frees.node), show };
}

/** @param {HomeworkDraft} draft @param {string} name @param {PuzzleOf} puzzleOf */
export function goalControls(draft, name, puzzleOf) {
  const path = ["puzzles", name];
  const modeOf = (/** @type {EditorView} */ { tables }) =>
    ["swap", "goal"].find((key) => valueAt(tables, [...path, key]) !== undefined) ?? "";
  const tilesOf = (/** @type {EditorView} */ view) => tilesAmong(puzzleOf(view)?.start ?? [1, 2]);
  const inMode = (/** @type {string} */ mode, /** @type {EditorPart} */ part) =>
    onlyIf((view) => modeOf(view) === mode, part);

  /** @param {string} mode */
  function choose(mode) {
    const [puzzle, tiles] = [puzzleOf(draft.view()), tilesOf(draft.view())];
    const goal = mode === "goal" ? boardText(puzzle?.goal ?? [], puzzle?.columns ?? 1) : null;
    draft.change(() => changePuzzle(name, { goal, swap: mode === "swap" ? tiles.slice(0, 2) : null }));
  }

  /** Choosing the other's tile exchanges the two. @param {string} label @param {number} at */
  function swapped(label, at) {
    const pairIn = (/** @type {RubricTables | null} */ tables) =>
      [0, 1].map((one) => valueAt(tables, [...path, "swap", one]));
    const pick = (/** @type {string} */ tile) =>
      draft.change((tables) => {
        const pair = pairIn(tables);
        return changePuzzle(name, {
          swap: pair[1 - at] === Number(tile) ? pair.toReversed() : pair.with(at, Number(tile)),
        });
      });
    /** @param {EditorView} view @returns {[string, string][]} */
    const options = (view) => tilesOf(view).map((tile) => [String(tile), String(tile)]);
    return chooser(label, options, ({ tables }) => pairIn(tables)[at], pick);
  }

  /** @type {[string, string][]} */
  const modes = [
    ["", "The tiles in order"],
    ["goal", "A board that I set"],
    ["swap", "Two tiles change places"],
  ];
  // A swap names cells of one start.
  const modesIn = (/** @type {EditorView} */ view) => (puzzleOf(view)?.starts ? modes.slice(0, -1) : modes);
  const edits = (/** @type {string} */ goal) => changePuzzle(name, { goal });
  const typed = textControl(draft, [...path, "goal"], "Type or paste the goal", {
    lines: 2,
    attributes: AS_TYPED,
    edits,
  });
  const picture = drawn(el("div"), puzzleOf, (puzzle) => puzzle && miniBoard(puzzle.goal, puzzle, "large"));
  return group(el("div"), [
    chooser("Goal", modesIn, modeOf, choose),
    onlyIf((view) => modeOf(view) !== "goal", picture),
    inMode("goal", group(el("div"), [goalBoard(draft, name, puzzleOf), typed])),
    inMode(
      "swap",
      group(el("div", { class: "fields narrow" }), [swapped("One tile", 0), swapped("The other", 1)]),
    ),
  ]);
}
