// A route question's part of its checkpoint: the box to type in, the claim of no route, and the verdict.
import { button, el, fill, quiet, statusLine } from "../common/dom.js";
import { startToCopy } from "./given.js";
import { finishedSlides, routeStatus, routeText } from "./route-answer.js";
import { figureFields } from "./route-figures.js";
import { textBox } from "./text-box.js";

/** A program's route may fill a hundred pages. */
const MOST_PRINTED_CHARACTERS = 3000;
const HOW_TO_WRITE = {
  tiles: "the tiles that slide, in order",
  moves: "each tile and the way that it goes",
  boards: "the board after each move",
};

/**
 * Makes the place for the figures that the question asks for. Their fields appear once the route is finished.
 * @param {Work} work @param {Route} route
 */
function figuresBox(work, route) {
  if (route.form.boardFigures.length + route.form.totals.length === 0) return null;
  const box = el("div", { class: "controls", role: "group", "aria-label": "The route's figures" });
  const waiting = "Fields for the figures appear here once the board can follow your route to the goal.";
  /** @type {Slide[] | undefined | null} */
  let drawn = null;
  work.watch(() => {
    const slides = finishedSlides(route);
    if (slides === drawn) return;
    drawn = slides;
    if (!slides) fill(box, quiet(waiting));
    else fill(box, !route.replay?.figures && figureFields(route, slides, work.changed));
  });
  return box;
}

/** @param {Workshop} workshop @param {Route} route @returns {AnswerControls} */
export function routeControls({ work, routes }, route) {
  const claimed = () => {
    route.play.claimsNone = claim.checked;
    work.changed();
  };
  const claim = el("input", { type: "checkbox", change: claimed });
  const id = `typed-${route.question.id}`;
  const blur = () => route.isBeingEdited && routes.type(route, route.play.typed);
  const box = textBox(
    { id, rows: 3, class: "typed-route", spellcheck: "false", autocapitalize: "off", blur },
    (text) => routes.type(route, text),
  );
  const [status, printed] = [statusLine(), el("pre", { class: "printed" })];
  let now = routeStatus(route);
  work.watch(() => {
    const { message, tone } = (now = routeStatus(route));
    claim.checked = route.play.claimsNone;
    box.show(route.play.typed);
    if (status.node.textContent !== message) status.show(message, tone);
  });
  addEventListener("beforeprint", () => {
    const text = routeText(route);
    printed.textContent =
      text.length > MOST_PRINTED_CHARACTERS ? `${text.slice(0, MOST_PRINTED_CHARACTERS)} …` : text;
  });
  const actions = el(
    "div",
    { class: "picks controls" },
    button("Go to the board", () => routes.goTo(route)),
    el("label", {}, claim, route.form.isLimited ? "The search finds no route" : "There is no route"),
  );
  const typing = el(
    "div",
    { class: "controls" },
    el("label", { class: "field", for: id }, "Type or paste your route"),
    box.node,
  );
  const onPaper = el(
    "p",
    { class: "quiet paper" },
    `Write ${HOW_TO_WRITE[route.form.writing]}, or “no solution”.`,
  );
  return {
    body: [
      startToCopy(route.puzzle),
      typing,
      figuresBox(work, route),
      el("div", { class: "controls" }, status.node),
      actions,
      onPaper,
      printed,
    ],
    text: () => routeText(route),
    status: () => now,
  };
}
