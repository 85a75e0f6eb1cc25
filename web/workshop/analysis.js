// Analyses a student's route: its moves, its loops, its cost and whether it reaches the goal.
import { gallery, moveChip } from "../common/board.js";
import { count, el, figures, fill, formatNumber } from "../common/dom.js";
import { boardsOf, meets } from "../common/puzzle.js";
import { distanceIn } from "./lesson.js";

const LOOP_BOARDS_SHOWN = 13;
const MOVES_SHOWN = 200;

/** @type {WeakMap<Slide[], ReturnType<typeof analysisOf>>} */
const analyses = new WeakMap();

/**
 * Analyses a route once, since it may be very long. The list of slides must never be changed.
 * @param {WorkshopPuzzle} puzzle @param {Slide[]} slides
 */
export function analyseRoute(puzzle, slides) {
  const analysis = analyses.get(slides) ?? analysisOf(puzzle, slides);
  analyses.set(slides, analysis);
  return analysis;
}

/** @param {WorkshopPuzzle} puzzle @param {Slide[]} slides */
function analysisOf(puzzle, slides) {
  const boards = boardsOf(puzzle.start, slides);
  const tiles = slides.map(([from], at) => boards[at][from]);
  /** @type {Map<string, number>} */
  const lastSeen = new Map();
  /**
   * For each repeated board, the step at which it was last seen and the step at which it came back.
   * @type {[number, number][]}
   */
  const loops = [];
  boards.forEach((board, step) => {
    const before = lastSeen.get(String(board));
    if (before !== undefined) loops.push([before, step]);
    lastSeen.set(String(board), step);
  });
  const board = boards[slides.length];
  const cost = puzzle.costsTile ? tiles.reduce((sum, tile) => sum + tile, 0) : slides.length;
  return { boards, board, tiles, loops, cost, isMet: meets(board, puzzle.goal) };
}

/**
 * Returns the number of the first move in which two routes differ, or `undefined` if they are the same.
 * @param {Slide[]} slides @param {Slide[]} other
 */
export function partingMove(slides, other) {
  const at = slides.findIndex(([from, to], at) => from !== other[at]?.[0] || to !== other[at][1]);
  if (at >= 0) return at + 1;
  return slides.length < other.length ? slides.length + 1 : undefined;
}

/**
 * Says that the route reaches the goal, and no more.
 * @param {WorkshopPuzzle} puzzle @param {Slide[]} slides
 */
export function goalReachedSentence(puzzle, slides) {
  const cost = puzzle.costsTile ? `, at a cost of ${analyseRoute(puzzle, slides).cost}` : "";
  return `You reached the goal in ${count(slides.length, "move")}${cost}.`;
}

/**
 * Tells the student how good their route is. The route must reach the goal.
 * @param {WorkshopPuzzle} puzzle @param {Slide[]} slides
 */
export function goalReachedMessage(puzzle, slides) {
  const { cost } = analyseRoute(puzzle, slides);
  const reached = goalReachedSentence(puzzle, slides);
  const [shorter, shortest] = puzzle.costsTile ? ["cheaper", "cheapest"] : ["shorter", "shortest"];
  if (typeof puzzle.optimum !== "number")
    return `${reached} This page does not say whether a ${shorter} route exists.`;
  const spare = cost - puzzle.optimum;
  if (spare <= 0) return `${reached} That is a ${shortest} route: nobody can do better.`;
  return `${reached} Your route works, but a ${shorter} one exists. Can you save ${puzzle.costsTile ? spare : count(spare, "move")}?`;
}

/** @param {[number, number]} loop */
function loopSentence([from, to]) {
  if (to - from === 2) return `Move ${to} only takes back move ${to - 1}.`;
  return `Moves ${from + 1} to ${to} are a loop: they come back to ${from === 0 ? "the start" : `the board after move ${from}`}.`;
}

/**
 * Makes the panel beside the board: the route's numbers, its moves and its last loop.
 * @param {WorkshopData} lesson @param {WorkshopPuzzle} puzzle
 */
export function routePanel(lesson, puzzle) {
  const [numbers, loopBox] = [el("div"), el("div")];
  const moves = el("ol", { class: "moves scroll", "aria-label": "Moves", tabindex: 0 });

  /** @param {Slide[]} slides */
  function show(slides) {
    const { boards, board, tiles, loops, cost } = analyseRoute(puzzle, slides);
    const left = distanceIn(lesson, puzzle.distanceTable, board);
    fill(
      numbers,
      figures([
        ["Moves", formatNumber(slides.length)],
        puzzle.costsTile && ["Cost", cost],
        ["Repeated boards", formatNumber(loops.length)],
        left !== undefined && [puzzle.costsTile ? "Cost remaining" : "Moves remaining", left ?? "no route"],
      ]),
    );
    const first = Math.max(0, slides.length - MOVES_SHOWN);
    const chips = slides
      .slice(first)
      .map((slide, at) => moveChip(first + at + 1, tiles[first + at], slide, puzzle.columns));
    for (const [from, to] of loops.filter(([, to]) => to > first))
      for (const chip of chips.slice(Math.max(0, from - first), to - first)) chip.className = "looped";
    fill(moves, first > 0 && el("li", {}, el("small", {}, "after"), count(first, "move")), chips);
    moves.hidden = slides.length === 0;
    moves.scrollTop = moves.scrollHeight;
    const loop = loops.at(-1);
    const inLoop = loop ? boards.slice(loop[0], loop[1] + 1) : [];
    const shown = inLoop.length > LOOP_BOARDS_SHOWN ? inLoop.slice(0, 1) : inLoop;
    fill(loopBox, loop && el("figure", {}, el("figcaption", {}, loopSentence(loop)), gallery(shown, puzzle)));
  }
  return { numbers, moves, loopBox, show };
}
