// A board that is played by click, touch or keyboard, beside an analysis of the route so far.
import { captioned, putOnCell, slidingBoard } from "../common/board.js";
import { button, el, enable, formatList, quiet, statusLine } from "../common/dom.js";
import { OPPOSITE, cellName, legalSlides, tilesAmong, directionOf } from "../common/puzzle.js";
import { goalReachedMessage, analyseRoute, routePanel } from "./analysis.js";

/** @type {Record<string, Direction | undefined>} */
const ARROW_KEYS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

/** @param {Board} board @param {number} cell @param {number} columns */
function whyStuck(board, cell, columns) {
  const isDiagonal = board.some((tile, other) => {
    const rowsApart = Math.abs(Math.floor(other / columns) - Math.floor(cell / columns));
    const columnsApart = Math.abs((other % columns) - (cell % columns));
    return tile === 0 && rowsApart === 1 && columnsApart === 1;
  });
  const why = isDiagonal
    ? "it touches the blank only at a corner"
    : "it does not share a side with the blank";
  const movable = tilesAmong(legalSlides(board, columns).map(([from]) => board[from]));
  return `Tile ${board[cell]} cannot move: ${why}. You can slide ${formatList(movable)}.`;
}

/**
 * Makes a playable board. It gives `play` new lists of moves, and calls `onChange` after each change.
 * `atGoal` returns the message for a route that reaches the goal. `fault` says why a typed route stops where it does.
 * @param {WorkshopData} lesson @param {WorkshopPuzzle} puzzle @param {Play} play
 * @param {{ onChange?: () => void, atGoal?: typeof goalReachedMessage, fault?: string }} [options]
 */
export function player(lesson, puzzle, play, { onChange, atGoal = goalReachedMessage, fault } = {}) {
  const { columns, start, mover } = puzzle;
  const hasOneBlank = start.filter((tile) => tile === 0).length === 1;
  const [view, panel, status] = [
    slidingBoard(start, puzzle, chooseTile),
    routePanel(lesson, puzzle),
    statusLine(),
  ];
  const undo = button("Undo", () => goTo(play.slides.length - 1, "The last move is out of the route."));
  const redo = button("Redo", () => goTo(play.slides.length + 1, "The move is back in the route."));
  const restart = button("Restart", () => goTo(0, "Back at the start. Redo brings your moves back."));
  let board = start;

  /** @param {string} message */
  function refresh(message) {
    const route = analyseRoute(puzzle, play.slides);
    board = route.board;
    dropTargets();
    view.show(board);
    panel.show(play.slides);
    for (const node of [undo, restart]) enable(node, play.slides.length > 0);
    enable(redo, play.undone.length > 0);
    const isRepeat = route.loops.some(([, to]) => to === play.slides.length);
    if (route.isMet) status.show(atGoal(puzzle, play.slides), "good");
    else if (isRepeat) status.show("You have seen this board before, so your route has a loop.", "wait");
    else status.show(message);
  }

  /**
   * Undoes or redoes moves until the route has `length` of them.
   * @param {number} length @param {string} message
   */
  function goTo(length, message) {
    const all = [...play.slides, ...play.undone.toReversed()];
    [play.slides, play.undone] = [all.slice(0, length), all.slice(length).reverse()];
    refresh(message);
    onChange?.();
  }

  /** @param {Slide} slide */
  function makeMove(slide) {
    play.undone = [slide];
    goTo(play.slides.length + 1, `Tile ${board[slide[0]]} slid ${directionOf(slide, columns)}.`);
  }

  function dropTargets() {
    for (const target of view.cells.querySelectorAll(".target")) target.remove();
  }

  /** @param {number} cell */
  function chooseTile(cell) {
    const slides = legalSlides(board, columns).filter(([from]) => from === cell);
    dropTargets();
    if (slides.length === 1) return makeMove(slides[0]);
    const tile = view.tileAt(cell);
    if (slides.length === 0) {
      tile?.classList.add("stuck");
      return status.show(whyStuck(board, cell, columns), "bad");
    }
    status.show(`Tile ${board[cell]} can go more than one way. Choose a blank.`);
    const targets = slides.map((slide) => {
      const take = () => {
        tile?.focus();
        makeMove(slide);
      };
      const target = button("", take, {
        class: "target",
        "aria-label": `Blank in ${cellName(slide[1], columns)}`,
      });
      putOnCell(target, slide[1], columns);
      return target;
    });
    view.cells.append(...targets);
    targets[0].focus();
  }

  view.node.addEventListener("animationend", (event) =>
    /** @type {Element} */ (event.target).classList.remove("stuck"),
  );
  view.node.addEventListener("keydown", (event) => {
    const key = ARROW_KEYS[event.key];
    if (!key || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const movesBlank = hasOneBlank && mover === "blank";
    const fits = (/** @type {Slide} */ slide) =>
      directionOf(slide, columns) === (movesBlank ? OPPOSITE[key] : key) &&
      (hasOneBlank || view.tileAt(slide[0]) === event.target);
    const slide = legalSlides(board, columns).find(fits);
    if (slide) return makeMove(slide);
    if (movesBlank) status.show(`The blank cannot go ${key} from here.`, "bad");
    else if (hasOneBlank) status.show(`No tile can slide ${key} from here.`, "bad");
    else status.show(`This tile cannot slide ${key} from here.`, "bad");
  });

  refresh(
    play.slides.length > 0
      ? "This is your route so far. Go on from here."
      : `Choose a tile beside ${hasOneBlank ? "the" : "a"} blank.`,
  );
  if (fault) status.show(fault, "bad");
  const moved = !hasOneBlank ? "that tile" : mover === "blank" ? "the blank" : "a tile into the blank";
  const tooMany = "This puzzle has too many boards for the page to know how far each is from the goal.";
  return el(
    "div",
    { class: "split player" },
    el("div", {}, view.node, el("div", { class: "row controls keypad" }, undo, redo, restart)),
    el(
      "div",
      { class: "route-panel" },
      el("div", { class: "route-summary" }, panel.numbers, captioned("Goal", puzzle.goal, puzzle)),
      status.node,
      panel.moves,
      panel.loopBox,
      puzzle.distanceTable === null && quiet(tooMany),
      el(
        "p",
        { class: "quiet controls keys" },
        `By keyboard: tab to a tile, and the arrow keys move ${moved}.`,
      ),
    ),
  );
}
