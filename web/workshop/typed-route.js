// Replays a typed route in the forms that leave no doubt: a plain list of tiles or directions, or a board on each
// line. The grader reads many more forms, so anything else is left to it.
import { ARROWS } from "../common/board.js";
import { OPPOSITE, boardAfter, boardText, directionOf, legalSlides, meets } from "../common/puzzle.js";
import { MOST_FIGURED_MOVES } from "./route-figures.js";

/** A longer route would take too much time and memory. No route on a 3x3 without a loop is as long. */
const MOST_REPLAYED_MOVES = 200_000;

/** @typedef {{ tile?: number, way?: Direction }} TypedMove */

/**
 * Parses `5 4 1`, or `541` where every tile has one digit.
 * @param {string[]} words @param {Board} start @returns {TypedMove[] | undefined}
 */
function tileMoves(words, start) {
  const isPacked = words.length === 1 && start.every((tile) => tile < 10);
  const names = new Set(start.filter(Boolean).map(String));
  const tiles = isPacked ? [...words[0]] : words;
  return tiles.every((tile) => names.has(tile)) ? tiles.map((tile) => ({ tile: Number(tile) })) : undefined;
}

/**
 * Parses `left up` or `LU`.
 * @param {string[]} words @param {Map<string, Direction>} ways @returns {TypedMove[] | undefined}
 */
function directionMoves(words, ways) {
  const isPacked = words.length === 1 && !ways.has(words[0].toLowerCase());
  const moves = (isPacked ? [...words[0]] : words).map((word) => ({ way: ways.get(word.toLowerCase()) }));
  return moves.every(({ way }) => way) ? moves : undefined;
}

/**
 * Parses `5 left, 4 up`, `5L 4U` or `tile 5 left`. In `1 left, 2 up`, the numbers may count the steps.
 * @param {string[]} words @param {Board} start @param {Map<string, Direction>} ways
 * @returns {TypedMove[] | undefined}
 */
function pairedMoves(words, start, ways) {
  const unnamed = words.filter((word) => word.toLowerCase() !== "tile");
  const parts = unnamed.flatMap((word) => word.match(/\d+|\D+/g) ?? []);
  const moves = Array.from({ length: Math.ceil(parts.length / 2) }, (_, at) => ({
    tile: start.find((tile) => tile > 0 && String(tile) === parts[2 * at]),
    way: ways.get(parts[2 * at + 1]?.toLowerCase()),
  }));
  const mayCountSteps = unnamed.length === words.length && moves[0]?.tile === 1;
  return moves.length > 0 && !mayCountSteps && moves.every(({ tile, way }) => tile && way)
    ? moves
    : undefined;
}

/**
 * Returns each name of a direction: its word, its arrow, and the letters and words that the course reads.
 * @param {RouteForm} form
 */
function directionNames({ directionWords }) {
  /** @type {Map<string, Direction>} */
  const ways = new Map();
  for (const way of Object.values(OPPOSITE)) {
    ways.set(way, way).set(ARROWS[way], way);
    for (const [word, letter] of directionWords) if (letter === way[0].toUpperCase()) ways.set(word, way);
  }
  return ways;
}

/**
 * Returns the moves of a plain list, such as `[5, 4]`, `5 -> 4` or `'Left', 'Up'`. It is one line, or has one
 * move on each line. Other lines may be a count, a second run, or the rows of a board.
 * @param {string} text @param {WorkshopPuzzle} puzzle @param {RouteForm} form
 */
function readMoves(text, { start }, form) {
  const list = text
    .trim()
    .replace(/^\[([^]*)\]$|^\(([^]*)\)$/, "$1$2")
    .trim();
  const [words, ways] = [list.split(/(?:[\s,;'"]|->|\b-\b)+/).filter(Boolean), directionNames(form)];
  if (words.length === 0) return undefined;
  // Among tiles, a gap that differs from the others may be a board's blank, or the end of its row.
  const isEven = () => new Set(list.split(/\d+/).slice(1, -1)).size <= 1;
  const tiles = tileMoves(words, start);
  const moves = tiles ? isEven() && tiles : (directionMoves(words, ways) ?? pairedMoves(words, start, ways));
  const isPlain =
    moves && moves.length <= MOST_REPLAYED_MOVES && [1, moves.length].includes(list.split("\n").length);
  return isPlain ? moves : undefined;
}

/**
 * Follows lines such as `1 2 / 3 _ h=1` from the start to the goal. Lines such as `cost: 26` and
 * `nodes expanded: 345` may end them. Boards that do anything else may be a search's log, so they have no fault.
 * @param {string} text @param {WorkshopPuzzle} puzzle @param {RouteForm} form @returns {TypedReplay | undefined}
 */
function replayBoards(text, { start, goal, columns }, { notation, boardFigures, totals }) {
  if (notation !== null && notation !== "boards") return undefined;
  /** @type {Slide[]} */
  const slides = [];
  /** @type {Record<string, string>} */
  const figures = {};
  const give = (/** @type {string[]} */ asked, /** @type {string[]} */ [name, value]) =>
    asked.includes(name) &&
    !(`${name} ${slides.length}` in figures) &&
    (figures[`${name} ${slides.length}`] = value);
  let board = start;
  for (const [at, line] of text
    .trim()
    .split(/\s*\n\s*/)
    .entries()) {
    if (meets(board, goal)) {
      const total = line
        .toLowerCase()
        .match(/^([a-z ]+): (\d+)$/)
        ?.slice(1);
      if (total && (/^nodes (expanded|generated)$/.test(total[0]) || give(totals, total))) continue;
      return undefined;
    }
    const [written, ...values] = line.split(/\s(?=[ghf]=\d+(?:\s|$))/).map((part) => part.trim());
    const cells = written.replace(/\s+/g, " ").replace(/\b0\b/g, "_");
    if (at > 0 || cells !== boardText(start, columns)) {
      const slide = legalSlides(board, columns).find(
        (slide) => boardText(boardAfter(board, slide), columns) === cells,
      );
      if (!slide || slides.push(slide) > MOST_FIGURED_MOVES) return undefined;
      board = boardAfter(board, slide);
    }
    if (!values.every((value) => /^.=\d+$/.test(value) && give(boardFigures, value.split("="))))
      return undefined;
  }
  if (slides.length === 0 || !meets(board, goal)) return undefined;
  return Object.keys(figures).length > 0 ? { slides, figures } : { slides };
}

/**
 * Returns whether the question allows a route that is written like `move`.
 * @param {TypedMove} move @param {RouteForm} form
 */
function isAllowed({ tile, way }, { notation, writing }) {
  if (notation === null || notation === (way ? "directions" : "tiles")) return true;
  return Boolean(tile && way) && writing === "moves";
}

/**
 * Plays the text from the start, as far as it goes. `fault` says why it stops early. Returns `undefined` if the
 * text is in no form that the page checks.
 * @param {string} text @param {WorkshopPuzzle} puzzle @param {RouteForm} form
 * @returns {TypedReplay | undefined}
 */
export function replayTyped(text, puzzle, form) {
  const moves = readMoves(text, puzzle, form);
  if (!moves) return replayBoards(text, puzzle, form);
  /** @type {Slide[]} */
  const slides = [];
  if (!isAllowed(moves[0], form)) return { slides, fault: `This route must be written as ${form.notation}.` };

  let board = puzzle.start;
  const fitting = (/** @type {TypedMove} */ { tile, way }, /** @type {boolean} */ movesBlank) =>
    legalSlides(board, puzzle.columns).filter(
      (slide) =>
        (!tile || board[slide[0]] === tile) &&
        (!way || directionOf(slide, puzzle.columns) === (movesBlank ? OPPOSITE[way] : way)),
    );
  // A direction beside a tile is the tile's, unless the first of several moves does not fit that way.
  const isBesideTile = moves[0].tile && (moves.length === 1 || fitting(moves[0], false).length > 0);
  const movesBlank = puzzle.mover === "blank" && !isBesideTile;
  for (const move of moves) {
    const [slide, another] = fitting(move, movesBlank);
    if (!slide || another) {
      const why = another ? "fits more than one slide" : "is not possible";
      const written = [move.tile, move.way].filter(Boolean).join(" ");
      return { slides, fault: `Move ${slides.length + 1} of your text, “${written}”, ${why}.` };
    }
    slides.push(slide);
    board = boardAfter(board, slide);
  }
  return { slides };
}
