// Drawing boards, and the controls that step through a route.
import { button, el, enable } from "./dom.js";
import { cellName, meets, directionOf, boardText } from "./puzzle.js";

export const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };

/**
 * Returns a tile's CSS classes. If the goal leaves some cells free, the tiles that it places are coloured.
 * @param {number} tile @param {Goal} goal
 */
function tileClass(tile, goal) {
  return goal.includes(null) && goal.includes(tile) ? "tile fixed" : "tile";
}

/**
 * Draws a small board that does not move.
 * @param {Goal} board @param {Layout} layout @param {string} [className]
 */
export function miniBoard(board, { columns, goal }, className = "") {
  const cell = (/** @type {number | null} */ tile) =>
    tile === null
      ? el("span", { class: "any" }, "∗")
      : el("span", { class: tile > 0 ? tileClass(tile, goal) : "blank" }, tile > 0 ? tile : "_");
  const longest = String(Math.max(10, ...board.map(Number))).length;
  const name = { role: "img", "aria-label": boardText(board, columns) };
  return el(
    "span",
    {
      class: `mini ${className} ${columns > 6 ? "wide" : ""}`,
      style: `--columns:${columns};--digits:${longest}`,
      ...name,
    },
    board.map(cell),
  );
}

/** @param {string} caption @param {Goal} board @param {Layout} layout @param {string} [className] */
export function captioned(caption, board, layout, className) {
  return el("figure", {}, el("figcaption", {}, caption), miniBoard(board, layout, className));
}

/**
 * Draws several small boards, with a ring around those that meet the goal.
 * @param {Board[]} boards @param {Layout} layout
 */
export function gallery(boards, layout) {
  return el(
    "div",
    { class: "gallery" },
    boards.map((board) => miniBoard(board, layout, meets(board, layout.goal) ? "met" : "")),
  );
}

/**
 * Draws text such as `1 2 / 3 _` as a board if it has the layout's shape, and otherwise shows it as code.
 * @param {string} text @param {Layout} [layout]
 */
export function boardOrCode(text, layout) {
  const board = (text.match(/[^ /]+/g) ?? []).map((cell) =>
    cell === "*" ? null : cell === "_" ? 0 : Number(cell),
  );
  const fits =
    layout &&
    board.length === layout.goal.length &&
    /[_*/]/.test(text) &&
    boardText(board, layout.columns) === text;
  return fits ? miniBoard(board, layout) : el("code", {}, text);
}

/**
 * Shows a sentence, with each board in backticks drawn as a board.
 * @param {string} text @param {Layout} [layout]
 */
export function withBoards(text, layout) {
  return text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 === 0 ? part : boardOrCode(part, layout)));
}

/**
 * Draws one move in a list of moves.
 * @param {number} number @param {number} tile @param {Slide} slide @param {number} columns
 */
export function moveChip(number, tile, slide, columns) {
  const direction = directionOf(slide, columns);
  const spoken = el("span", { class: "visually-hidden" }, `Move ${number}: tile ${tile} ${direction}`);
  return el(
    "li",
    {},
    spoken,
    el("span", { "aria-hidden": "true" }, el("small", {}, number), tile, ARROWS[direction]),
  );
}

/** @param {HTMLElement} node @param {number} cell @param {number} columns */
export function putOnCell(node, cell, columns) {
  node.style.setProperty("--row", String(Math.floor(cell / columns)));
  node.style.setProperty("--column", String(cell % columns));
}

/**
 * Draws a large board whose tiles slide when `show` is given a new board. If `onTile` is given, the tiles
 * are buttons that call it.
 * @param {Board} start @param {Layout} layout @param {(cell: number) => void} [onTile]
 */
export function slidingBoard(start, { columns, goal }, onTile) {
  const pieces = start
    .map((tile, cell) => ({ tile, cell }))
    .filter(({ tile }) => tile > 0)
    .sort((a, b) => a.tile - b.tile);
  const nodes = pieces.map((piece) => {
    const attributes = { class: tileClass(piece.tile, goal) };
    if (!onTile) return el("span", attributes, piece.tile);
    return button(piece.tile, () => onTile(piece.cell), {
      ...attributes,
      "aria-label": `Tile ${piece.tile}`,
    });
  });
  const cells = el("div", { class: "cells" }, nodes);
  const node = el(
    "div",
    {
      class: `tray ${columns > 8 ? "wide" : ""}`,
      role: onTile ? "group" : "img",
      style: `--columns:${columns};--rows:${start.length / columns}`,
    },
    cells,
  );

  /** @param {Board} board */
  function show(board) {
    // Several tiles may have the same number. Those that are already on a right cell stay there.
    const open = new Set(board.keys());
    const moved = [];
    for (const piece of pieces) {
      if (board[piece.cell] === piece.tile) open.delete(piece.cell);
      else moved.push(piece);
    }
    for (const piece of moved) {
      piece.cell = [...open].find((cell) => board[cell] === piece.tile) ?? piece.cell;
      open.delete(piece.cell);
    }
    pieces.forEach(({ cell }, at) => {
      putOnCell(nodes[at], cell, columns);
      nodes[at].classList.remove("moved", "faulty", "stuck");
      if (onTile) nodes[at].ariaDescription = cellName(cell, columns);
    });
    node.ariaLabel = `Board: ${boardText(board, columns)}`;
    node.classList.toggle("met", meets(board, goal));
  }
  show(start);
  const tileAt = (/** @type {number} */ cell) => nodes.find((_, at) => pieces[at].cell === cell);
  return { node, cells, show, tileAt };
}

/**
 * Makes four buttons that go through steps 0 to `last`, and call `show` with each step.
 * @param {number} last @param {(step: number) => void} show
 */
export function stepper(last, show, names = ["Start", "Back", "Next", "End"]) {
  let step = 0;
  /** @param {number} to */
  function go(to) {
    step = to;
    buttons.forEach((node, at) => enable(node, at < 2 ? step > 0 : step < last));
    show(step);
  }
  const targets = [() => 0, () => step - 1, () => step + 1, () => last];
  const buttons = names.map((name, at) =>
    button(name, () => go(targets[at]()), { class: at === 2 && "primary" }),
  );
  return { node: el("div", { class: "row controls keypad" }, buttons), go, at: () => step };
}
