// A student's route, step by step, with its faulty move marked.
import { captioned, moveChip, slidingBoard, stepper } from "../common/board.js";
import { count, el, formatNumber, quiet, scrollWithin, statusLine } from "../common/dom.js";
import { boardsOf, directionOf } from "../common/puzzle.js";

/** @param {ReportReplay} replay @param {Layout} layout */
export function replayView({ outcome, moves, skipped, board, slides, fault, illegal }, layout) {
  const boards = boardsOf(board, slides);
  const [view, status] = [slidingBoard(board, layout), statusLine()];
  const chips = slides.map((slide, at) =>
    moveChip(skipped + at + 1, boards[at][slide[0]], slide, layout.columns),
  );
  if (illegal !== null) chips.push(el("li", {}, el("small", {}, skipped + slides.length + 1), illegal));
  const faultStep = fault === null ? null : fault - skipped;
  if (faultStep !== null) chips[faultStep - 1]?.classList.add("faulty");
  const list = el("ol", { class: "moves scroll", "aria-label": "Moves", tabindex: 0 }, chips);

  const steps = stepper(chips.length, (step) => {
    const [slide, before] = [slides[step - 1], boards[step - 1]];
    const number = `Move ${formatNumber(skipped + step)}`;
    view.show(boards[Math.min(step, slides.length)]);
    chips.forEach((chip, at) => (chip.ariaCurrent = at === step - 1 ? "step" : null));
    scrollWithin(list, chips[step - 1]);
    if (step === 0)
      return status.show(skipped === 0 ? "The start." : `The board after move ${formatNumber(skipped)}.`);
    if (!slide) {
      if (Number(illegal) > 0) view.tileAt(before.indexOf(Number(illegal)))?.classList.add("faulty");
      return status.show(`${number}, “${illegal}”, is illegal on this board.`, "bad");
    }
    const made = `${number}: tile ${before[slide[0]]} slides ${directionOf(slide, layout.columns)}.`;
    view.tileAt(slide[1])?.classList.add(step === faultStep ? "faulty" : "moved");
    if (step !== faultStep) return status.show(made);
    status.show(
      `${made} ${outcome === "goal-missed" ? "The route ends here, short of the goal." : "Here the route takes a longer way."}`,
      "bad",
    );
  });
  chips.forEach((chip, at) => chip.addEventListener("click", () => steps.go(at + 1)));
  steps.go(faultStep ?? 0);
  requestAnimationFrame(() => scrollWithin(list, list.querySelector("[aria-current]")));
  const part =
    chips.length < moves &&
    `Moves ${formatNumber(skipped + 1)} to ${formatNumber(skipped + chips.length)} of the ${count(moves, "move")} handed in.`;
  return el(
    "div",
    { class: "split replay", role: "group", "aria-label": "Replay" },
    el("div", {}, view.node, steps.node),
    el("div", {}, captioned("Goal", layout.goal, layout), status.node, list, part && quiet(part)),
  );
}
