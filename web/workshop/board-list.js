// The input for a list of boards: a set, an order of expansion, or an open list with its figures.
import { announceChange, button, el, linkButton } from "../common/dom.js";
import { boardProblem, digitsField, gridHelp, gridInput, paperGrid } from "./grid.js";

/** The boards that a list of unknown length has on paper, where none can be added. */
const PRINTED_BOARDS = 12;
/** The most boards that a list of known length begins with. */
const MOST_FIRST_BOARDS = 30;

/**
 * @typedef {object} ListRules
 * @property {boolean} [isOrdered] Whether the order counts, so that the boards are numbered.
 * @property {string[]} [figures] The figures that each board needs.
 * @property {number | null} [length] The number of boards, if the question says it.
 */

/**
 * Makes a list of grids. Its text has a line for each grid that is filled in, such as `1 2 / 3 _ f=4`.
 * @param {WorkshopPuzzle} puzzle @param {number} typed The number of fields in the stored answer.
 * @param {ListRules} rules @returns {Input}
 */
export function boardList(puzzle, typed, { isOrdered, figures = [], length }) {
  /** @type {{ grid: ReturnType<typeof gridInput>, fields: HTMLInputElement[], node: HTMLElement }[]} */
  const items = [];
  const named = (/** @type {Child[]} */ fields) =>
    fields.map((field, at) => el("span", { class: "step" }, `${figures[at]} =`, field));
  const spare = Array.from({ length: length ? 0 : PRINTED_BOARDS }, () =>
    el(
      "li",
      { class: "paper" },
      paperGrid(puzzle),
      named(figures.map(() => el("span", { class: "blank-field" }))),
    ),
  );
  const list = el(
    isOrdered ? "ol" : "ul",
    { class: "board-list", style: `--columns:${puzzle.columns}` },
    spare,
  );
  const fieldsOf = (/** @type {number} */ at) => [...items[at].node.querySelectorAll("input")];

  /** @param {number} from The board to copy. If there is none, the other is emptied. @param {number} to */
  function copy(from, to) {
    fieldsOf(to).forEach((field, at) => (field.value = items[from] ? fieldsOf(from)[at].value : ""));
  }

  /** @param {number} at */
  function insert(at) {
    add();
    for (let to = items.length - 1; to >= at; to--) copy(to > at ? to - 1 : -1, to);
    announceChange(list);
    fieldsOf(at)[0].focus();
  }

  /** @param {number} at */
  function remove(at) {
    for (let to = at; to < items.length; to++) copy(to + 1, to);
    if (items.length > 1) items.pop()?.node.remove();
    announceChange(list);
    if (at === items.length) more.focus();
  }

  function add() {
    const [at, label] = [items.length, `Board ${items.length + 1}`];
    const [grid, fields] = [
      gridInput(puzzle, label),
      figures.map((name) => digitsField(`${name} of board ${at + 1}`)),
    ];
    const edits = el(
      "div",
      { class: "row controls" },
      isOrdered && linkButton("Insert", () => insert(at), { "aria-label": `Insert before board ${at + 1}` }),
      linkButton("Remove", () => remove(at), { "aria-label": `Remove board ${at + 1}` }),
    );
    const node = el("li", {}, grid.node, named(fields), edits);
    spare.pop()?.remove();
    list.insertBefore(node, spare[0] ?? null);
    items.push({ grid, fields, node });
    return at;
  }

  const more = button("Add a board", () => fieldsOf(add())[0].focus(), { class: "controls add-board" });
  const stored = Math.ceil(typed / (puzzle.start.length + figures.length));
  while (items.length < (stored || Math.min(length ?? 1, MOST_FIRST_BOARDS))) add();

  const filled = () => items.filter(({ grid }) => grid.text());
  const line = (/** @type {(typeof items)[number]} */ { grid, fields }) =>
    grid.text() + fields.map(({ value }, at) => value && ` ${figures[at]}=${value}`).join("");
  const lacksFigure = () => filled().some(({ fields }) => fields.some(({ value }) => value === ""));
  return {
    node: [gridHelp(), list, more],
    text: () => filled().map(line).join("\n"),
    problem: () =>
      boardProblem(items.map(({ grid }) => grid)) || (lacksFigure() && "Give the figures of each board too."),
  };
}
