// A grid of fields, into which a board is typed or pasted.
import { announceChange, count, el, quiet } from "../common/dom.js";
import { boardText, cellName } from "../common/puzzle.js";
import { parseBoard, plainDigits } from "./typed-values.js";

export const TYPED = { type: "text", inputmode: "numeric", autocomplete: "off", spellcheck: "false" };

/** @param {string} label */
function cellField(label) {
  const field = el("input", { ...TYPED, class: "cell", "aria-label": label });
  field.addEventListener("focus", () => field.select());
  return field;
}

/**
 * Makes a small field that takes only digits.
 * @param {string} label
 */
export function digitsField(label) {
  const field = cellField(label);
  field.addEventListener("input", () => (field.value = plainDigits(field.value).replace(/\D/g, "")));
  return field;
}

/**
 * Makes a grid of fields for a board. An empty cell is a blank.
 * @param {WorkshopPuzzle} puzzle @param {string} label
 */
export function gridInput(puzzle, label) {
  const { start, columns } = puzzle;
  const cells = start.map((_, cell) => cellField(cellName(cell, columns)));
  const node = el(
    "div",
    { class: "grid", role: "group", "aria-label": label, style: `--columns:${columns}` },
    cells,
  );
  const board = () => cells.map((cell) => Number(cell.value.replaceAll("_", "")));
  /** @param {Board} other */
  const put = (other) => cells.forEach((cell, at) => (cell.value = String(other[at] || "")));
  /** Whether the last sign was `,` or `/`. It has moved on already, so a space after it does not. */
  let hasMovedOn = false;

  /**
   * Types `text` from cell `at` on. A digit that cannot lengthen its cell's tile goes into the next cell.
   * @param {string} text @param {number} at
   */
  function type(text, at) {
    let held = (cells[at].value = "");
    for (const sign of text.normalize("NFKC")) {
      const from = at;
      if (sign === "," || (sign === " " && !hasMovedOn)) at++;
      else if (sign === "/" && (held || at % columns > 0)) at += columns - (at % columns);
      else if (/[\d_]/.test(sign) && held && !start.some((tile) => `${tile}`.startsWith(held + sign))) at++;
      if (at >= cells.length) return;
      if (at !== from) held = "";
      if (/[\d_]/.test(sign)) cells[at].value = held += sign;
      hasMovedOn = ",/".includes(sign);
    }
    cells[at].focus();
    if (held) cells[at].setSelectionRange(held.length, held.length);
    else cells[at].select();
  }

  cells.forEach((cell, at) => {
    cell.addEventListener("input", () => type(cell.value, at));
    cell.addEventListener("keydown", (event) => {
      const space = hasMovedOn ? 0 : 1;
      const step = { " ": space, ArrowRight: 1, ArrowLeft: -1, ArrowDown: columns, ArrowUp: -columns }[
        event.key
      ];
      if (step === undefined) return;
      event.preventDefault();
      hasMovedOn = false;
      cells[at + step]?.focus();
    });
  });

  const refusal = el(
    "p",
    { class: "note bad controls refusal", role: "alert" },
    `Not pasted. Give just ${count(start.length / columns, "row")} of ${count(columns, "cell")}, with 0 for the blank.`,
  );
  /**
   * Takes a text that comes all at once, unless it is one tile. Typed out, it might land in the wrong cells.
   * @param {Event} event @param {string} text
   */
  function paste(event, text) {
    if (start.some((tile) => plainDigits(text) === String(tile)) || text.trim() === "_") return;
    event.preventDefault();
    const whole = parseBoard(text, puzzle);
    if (!whole) return node.after(refusal);
    put(whole);
    announceChange(node);
  }
  node.addEventListener("paste", (event) => paste(event, event.clipboardData?.getData("text") ?? ""));
  // Text that is dropped, or put in by a phone's keyboard.
  node.addEventListener("beforeinput", (event) => {
    if (event.cancelable && event.data && event.data.length > 1) paste(event, event.data);
  });
  node.addEventListener("input", () => refusal.remove());

  const isEmpty = () => !board().some(Boolean);
  return {
    node,
    board,
    put,
    text: () => (isEmpty() ? "" : boardText(board(), columns)),
    /** Returns whether something is typed that is not an arrangement of the puzzle's tiles. */
    isPartial: () => !isEmpty() && String(board().sort()) !== String(start.toSorted()),
  };
}

/** @param {ReturnType<typeof gridInput>[]} grids */
export function boardProblem(grids) {
  return grids.some((grid) => grid.isPartial()) && "A board needs each of the puzzle's tiles, and no other.";
}

/**
 * Draws an empty grid to write in on paper.
 * @param {WorkshopPuzzle} puzzle
 */
export function paperGrid({ start, columns }) {
  return el(
    "div",
    { class: "grid", style: `--columns:${columns}` },
    start.map(() => el("span", { class: "blank-field" })),
  );
}

export function gridHelp() {
  return quiet(
    "Write a tile in each cell, and leave the blank empty.",
    el(
      "span",
      { class: "controls" },
      " You can paste a board, or type it straight through with 0 for the blank.",
    ),
  );
}
