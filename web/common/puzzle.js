// The rules of the puzzle.

/** @type {Record<Direction, Direction>} */
export const OPPOSITE = { up: "down", down: "up", left: "right", right: "left" };

/** @param {Board} board @param {number} columns @param {Slide} slide */
export function isLegal(board, columns, [from, to]) {
  const rowsApart = Math.abs(Math.floor(from / columns) - Math.floor(to / columns));
  return board[from] > 0 && board[to] === 0 && rowsApart + Math.abs((from % columns) - (to % columns)) === 1;
}

/** @param {Board} board @param {number} columns @returns {Slide[]} */
export function legalSlides(board, columns) {
  const into = (/** @type {number} */ to) =>
    [-columns, -1, 1, columns].map((step) => /** @type {Slide} */ ([to + step, to]));
  const near = board.flatMap((tile, to) => (tile === 0 ? into(to) : []));
  // On a board of one column, the steps 1 and `columns` are the same, so drop the repeated slides.
  return near.filter((slide, at) => isLegal(board, columns, slide) && String(slide) !== String(near[at - 1]));
}

/**
 * Returns the direction in which the tile slides.
 * @param {Slide} slide @param {number} columns @returns {Direction}
 */
export function directionOf([from, to], columns) {
  if (Math.abs(to - from) === columns) return to > from ? "down" : "up";
  return to > from ? "right" : "left";
}

/** @param {Board} board @param {Slide} slide */
export function boardAfter(board, [from, to]) {
  const after = [...board];
  [after[from], after[to]] = [0, board[from]];
  return after;
}

/**
 * Returns the start and the board after each slide.
 * @param {Board} start @param {Slide[]} slides
 */
export function boardsOf(start, slides) {
  const boards = [start];
  for (const slide of slides) boards.push(boardAfter(boards[boards.length - 1], slide));
  return boards;
}

/**
 * Returns the distinct tiles in ascending order, without the blank.
 * @param {number[]} cells
 */
export function tilesAmong(cells) {
  return [...new Set(cells)].filter((tile) => tile > 0).sort((a, b) => a - b);
}

/** @param {Goal} board @param {Goal} goal */
export function meets(board, goal) {
  return goal.every((tile, cell) => tile === null || tile === board[cell]);
}

/**
 * Writes a board as text, such as `5 _ 1 / 4 3 2`. A single row ends in `/`.
 * @param {Goal} board @param {number} columns
 */
export function boardText(board, columns) {
  const cells = board.map(
    (tile, cell) => `${cell > 0 && cell % columns === 0 ? "/ " : ""}${tile === 0 ? "_" : (tile ?? "*")}`,
  );
  return cells.join(" ") + (board.length === columns ? " /" : "");
}

/**
 * Writes a route in a form that its question accepts.
 * @param {Board[]} boards The start, and the board after each slide.
 * @param {Slide[]} slides @param {number} columns @param {"tiles" | "moves" | "boards" | null} writing
 */
export function writtenRoute(boards, slides, columns, writing) {
  if (writing === "boards") return slides.map((_, at) => boardText(boards[at + 1], columns)).join("\n");
  if (writing === "tiles") return slides.map(([from], at) => boards[at][from]).join(" ");
  return slides.map((slide, at) => `tile ${boards[at][slide[0]]} ${directionOf(slide, columns)}`).join(", ");
}

/** @param {number} cell @param {number} columns */
export function cellName(cell, columns) {
  return `row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`;
}
