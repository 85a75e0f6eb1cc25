// Looks things up in the lesson that Rust wrote into the page.

/** @param {WorkshopData} lesson @param {WorkshopQuestion} question @returns {WorkshopPuzzle | undefined} */
export function puzzleOf(lesson, question) {
  return question.puzzle === null ? undefined : lesson.puzzles[question.puzzle];
}

/**
 * Returns the index of an arrangement among all arrangements of the same pieces, in lexicographic order.
 * @param {number[]} pieces
 */
function rankOf(pieces) {
  let rank = 0;
  // The number of distinct arrangements of `rest`.
  let ways = 1;
  for (let at = pieces.length - 1; at >= 0; at--) {
    const rest = pieces.slice(at);
    ways = (ways * rest.length) / rest.filter((piece) => piece === rest[0]).length;
    // Count those that begin with a smaller piece.
    rank += (ways * rest.filter((piece) => piece < rest[0]).length) / rest.length;
  }
  return rank;
}

/**
 * Returns a board's entry in one of the lesson's `distanceTables`: `null` if the board has no route, and
 * `undefined` if there is no table.
 * @param {WorkshopData} lesson @param {number | null | undefined} table @param {Board} board
 */
export function distanceIn(lesson, table, board) {
  if (typeof table !== "number") return undefined;
  const { named, width, digits: text } = lesson.distanceTables[table];
  // `PackedDistanceTable` in data.d.ts describes the encoding.
  const at = width * rankOf(board.map((tile) => (tile === 0 || named.includes(tile) ? tile : Infinity)));
  const code = [...text.slice(at, at + width)].reduce((sum, digit) => sum * 64 + digit.charCodeAt(0) - 63, 0);
  return code === 0 ? null : code - 1;
}
