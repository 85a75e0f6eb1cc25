// One of the rubric's searches, shown one node at a time with its open list.
import { miniBoard, stepper } from "../common/board.js";
import { count, el, fill, formatNumber, quiet, statusLine } from "../common/dom.js";
import { meets } from "../common/puzzle.js";

/** @param {WorkshopPuzzle} puzzle @param {StepsWidget} search */
export function searchSteps(puzzle, { title, conventions, figures: names, nodes, steps, ending }) {
  const [takenBox, openBox, status] = [el("div"), el("div"), statusLine()];
  const last = steps.length - 1;

  /** @param {number} at @param {string} [className] */
  function drawNode(at, className = "") {
    const { board, values } = nodes[at];
    return [
      miniBoard(board, puzzle, `${className} ${meets(board, puzzle.goal) ? "met" : ""}`),
      el(
        "span",
        { class: "node-figures" },
        names.map((name, figure) => el("span", {}, `${name}=${values[figure]} `)),
      ),
    ];
  }

  /** @param {number} step */
  function show(step) {
    const { taken, bound, open, openLength } = steps[step];
    fill(
      takenBox,
      el("h3", {}, "The node taken"),
      taken ? el("div", { class: "node taken" }, drawNode(taken[0], "large")) : quiet("None yet."),
    );
    const items = open.map(([node, isNew]) =>
      el("li", { class: `node ${isNew ? "new" : ""}` }, drawNode(node), isNew && el("b", {}, "new")),
    );
    fill(
      openBox,
      el("h3", {}, `The open list: ${count(openLength, "node")}`, openLength > 1 && ", the next one first"),
      items.length > 0 && el("ol", { class: "open-list" }, items),
      openLength > open.length && quiet(`And ${formatNumber(openLength - open.length)} more.`),
    );
    const sentences = [
      taken
        ? `Step ${step}: a node is taken off the open list. ${taken[1]}`
        : "The start waits on the open list.",
      bound !== null && `The bound of this pass is ${bound}.`,
      step === last && ending,
    ];
    status.show(sentences.filter(Boolean).join(" "));
  }

  const buttons = stepper(last, show, ["First", "Back", "Next node", "Last"]);
  buttons.go(0);
  return el(
    "div",
    { class: "card search-steps", role: "group", "aria-label": `The steps of ${title}` },
    quiet(conventions),
    buttons.node,
    status.node,
    el("div", { class: "split" }, takenBox, openBox),
  );
}
