// The input for each form of answer. Each writes its answer exactly as Rust writes the right answer, so that
// the two can be compared as text.
import { announceChange, button, el } from "../common/dom.js";
import { tilesAmong } from "../common/puzzle.js";
import { boardList } from "./board-list.js";
import { TYPED, boardProblem, digitsField, gridHelp, gridInput } from "./grid.js";
import { decimalNumber, wholeNumber } from "./typed-values.js";

/** @param {WorkshopPuzzle} puzzle @param {string[]} moves The moves that are given. @returns {Input} */
function tableInput(puzzle, moves) {
  const grids = moves.map((_, at) => gridInput(puzzle, `Board after step ${at + 1}`));
  const rows = grids.map((grid, at) => {
    const [tile, mark] = [digitsField(`Tile moved in step ${at + 1}`), el("span", { class: "badge" })];
    const copy = () => {
      grid.put(grids[at - 1]?.board() ?? puzzle.start);
      announceChange(grid.node);
    };
    const name = { class: "link controls", "aria-label": `Copy last board into step ${at + 1}` };
    const node = el(
      "li",
      { input: () => (mark.textContent = "") },
      el("div", { class: "step" }, el("b", {}, `Step ${at + 1}`), el("small", {}, `slide ${moves[at]}`)),
      el("div", { class: "step" }, el("small", {}, "Moved tile"), tile),
      grid.node,
      button("Copy last board", copy, name),
      mark,
    );
    return {
      node,
      mark,
      text: () => (tile.value || grid.text() ? `| ${at + 1} | ${tile.value || "-"} | ${grid.text()} |` : ""),
    };
  });
  const lines = () => rows.map((row) => row.text()).filter(Boolean);
  return {
    node: [
      gridHelp(),
      el(
        "ol",
        { class: "step-table", style: `--columns:${puzzle.columns}` },
        rows.map((row) => row.node),
      ),
    ],
    text: () =>
      lines().length > 0 ? ["| Step | Moved tile | Board |", "|---|---|---|", ...lines()].join("\n") : "",
    problem: () => boardProblem(grids),
    markRows(right) {
      for (const { mark, text } of rows) {
        mark.textContent = text() && (right.includes(text()) ? "right" : "not yet");
        mark.className = `badge ${right.includes(text()) ? "good" : "bad"}`;
      }
    },
  };
}

/** @param {string} name @param {boolean} several @param {[value: string, label: string][]} options @returns {Input} */
function pickInput(name, several, options) {
  const boxes = options.map(([value]) => el("input", { type: several ? "checkbox" : "radio", name, value }));
  // Ticking "none" clears the other boxes, and ticking any other box clears "none".
  for (const box of boxes) {
    const rivals = boxes.filter((other) => (other.value === "none") !== (box.value === "none"));
    box.addEventListener("input", () => rivals.forEach((rival) => (rival.checked = false)));
  }
  const isWordy = options.some(([, label]) => label.length > 12);
  return {
    node: el(
      "div",
      { class: `picks ${isWordy ? "wordy" : ""}` },
      boxes.map((box, at) => el("label", {}, box, options[at][1])),
    ),
    text: () =>
      boxes
        .filter((box) => box.checked)
        .map((box) => box.value)
        .join(", "),
  };
}

/** @param {boolean} orNoRoute @returns {Input} */
function numberInput(orNoRoute) {
  const field = el("input", { ...TYPED, class: "number", "aria-label": "Your answer" });
  const none = el("input", { type: "checkbox", input: () => none.checked && (field.value = "") });
  field.addEventListener("input", () => (none.checked = false));
  return {
    node: el("div", { class: "picks" }, field, orNoRoute && el("label", {}, none, "There is no route")),
    text: () => (none.checked ? "no solution" : wholeNumber(field.value).text),
    problem: () => wholeNumber(field.value).problem,
  };
}

/** @returns {Input} */
function decimalInput() {
  // A phone's keypad for decimals may lack the minus sign.
  const field = el("input", { ...TYPED, inputmode: "text", class: "number", "aria-label": "Your answer" });
  const typed = () => decimalNumber(field.value);
  return { node: field, text: () => typed().text, problem: () => typed().problem };
}

/** @param {WorkshopQuestion} question @param {WorkshopPuzzle | undefined} puzzle @param {number} typed @returns {Input} */
export function inputFor({ id, form, moves }, puzzle, typed) {
  if (form.input === "number") return numberInput(form.orNoRoute);
  if (form.input === "decimal") return decimalInput();
  if (form.input === "yes-or-no")
    return pickInput(id, false, [
      ["yes", "Yes"],
      ["no", "No"],
    ]);
  if (form.input === "choice")
    return pickInput(
      id,
      form.several,
      form.choices.map((text, at) => [String.fromCharCode(97 + at), text]),
    );
  if (puzzle && form.input === "tiles") {
    const tiles = tilesAmong(puzzle.start).map(String);
    return pickInput(
      id,
      true,
      [...tiles, "none"].map((tile) => [tile, tile]),
    );
  }
  if (puzzle && form.input === "board") {
    const grid = gridInput(puzzle, "Your board");
    return { node: [gridHelp(), grid.node], text: grid.text, problem: () => boardProblem([grid]) };
  }
  if (puzzle && form.input === "boards") {
    const list = boardList(puzzle, typed, {});
    return { ...list, text: () => [...new Set(list.text().split("\n"))].join("\n") };
  }
  if (puzzle && form.input === "order")
    return boardList(puzzle, typed, { isOrdered: true, length: form.first });
  if (puzzle && form.input === "open-list")
    return boardList(puzzle, typed, { isOrdered: form.isSorted, figures: form.figures });
  if (puzzle && moves && form.input === "table") return tableInput(puzzle, moves);
  const area = el("textarea", { rows: 7, class: "controls", "aria-label": "Your answer" });
  // A text area would cut off a long answer on paper, so a copy is printed in its place.
  const printed = el("pre", { class: "printed" });
  addEventListener("beforeprint", () => (printed.textContent = area.value));
  return { node: [area, printed], text: () => area.value.trim() };
}
