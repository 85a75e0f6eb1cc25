// Reads the numbers and boards that are typed or pasted into fields.

/**
 * Turns full-width digits into ASCII, and removes leading zeros and surrounding spaces.
 * @param {string} text
 */
export function plainDigits(text) {
  return text
    .normalize("NFKC")
    .trim()
    .replace(/^0+(?=\d)/, "");
}

/** @param {string} typed @returns {TypedAnswer} */
export function wholeNumber(typed) {
  const text = plainDigits(typed).replace(/^\d{1,3}([, ]\d{3})+$/, (grouped) => grouped.replace(/\D/g, ""));
  return { text, problem: !/^\d*$/.test(text) && "Write the number in digits." };
}

/**
 * Reads a number with decimals or a sign. Its dot or comma stays as it was typed, since the grader asks a
 * person if the other meaning would be right.
 * @param {string} typed @returns {TypedAnswer}
 */
export function decimalNumber(typed) {
  const text = plainDigits(typed.replace("−", "-"))
    .replace(/(\d) (?=\d{3}\b)/g, "$1")
    .replace(/^(-?)(?=[.,]\d)/, (sign) => `${sign}0`);
  const isNumber = /^(-?\d+([.,]\d+)?|[1-9]\d{0,2}(,\d{3})+|)$/.test(text);
  return { text, problem: !isNumber && "Write the number in digits, as in 1.5." };
}

/**
 * Parses a whole board: `5 _ 1 / 4 3 2`, `[[5, 0, 1], [4, 3, 2]]`, `501432`, or the rows of a spreadsheet or a
 * table with an empty cell for the blank. The text must be the puzzle's rows, or one row of all its cells, and
 * nothing else.
 * @param {string} text @param {WorkshopPuzzle} puzzle @returns {Board | undefined}
 */
export function parseBoard(text, { start, columns }) {
  if (text.length > 100 * start.length) return undefined;
  const mayBePacked = start.every((tile) => tile < 10);
  const rows = text
    .normalize("NFKC")
    .replace(/[\])]\s*,?\s*[[(]/g, "\n")
    .replace(/[[\]()'"`]/g, "")
    .replace(/[│┃║]/g, "|")
    .split(/[\r\n/;]/)
    .filter((row) => /[\p{L}\d_]|^\t+$/u.test(row))
    .map((row) => row.replace(/^\s*\||\|\s*$/g, "").split(/[\t,|]/))
    .map((row) => row.flatMap((cell) => cell.trim().split(/\s+/)))
    .map((row) => (row.length === 1 && mayBePacked && /\d/.test(row[0]) ? [...row[0]] : row));
  const cells = rows.flat();
  const fits =
    cells.length === start.length && (rows.length === 1 || rows.every((row) => row.length === columns));
  const isCell = (/** @type {string} */ cell) => /^(\d{1,5}|_*|none|null|blank|[xb*.-])$/i.test(cell);
  return fits && cells.every(isCell) ? cells.map((cell) => Number(cell) || 0) : undefined;
}
