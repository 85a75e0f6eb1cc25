// The student's own routes, which share one board.
import { button, count, el, fill } from "../common/dom.js";
import { analyseRoute, goalReachedSentence, partingMove } from "./analysis.js";
import { player } from "./player.js";
import { hasTyped, keepIfFinished, routesOf } from "./route-answer.js";
import { newPlay } from "./stored.js";
import { replayTyped } from "./typed-route.js";
import { LONG_TEXT } from "./work.js";

/**
 * Returns what the answer is, if it is not the moves that the board shows.
 * @param {Route} route
 */
function otherAnswer(route) {
  const { claimsNone, isTypedShown, finished, slides } = route.play;
  if (claimsNone) return "that there is no route";
  if (hasTyped(route)) return !(isTypedShown && route.replay) && "the text that you typed";
  const isOther = finished && partingMove(finished, slides) !== undefined;
  return isOther && `the route of ${count(finished.length, "move")} that you finished earlier`;
}

/**
 * Says so if the moves on the board are not the answer. If they reach the goal, a button makes them the answer.
 * @param {Route} route @param {(route: Route) => void} onAdopted
 */
function otherAnswerNotice(route, onAdopted) {
  const [{ puzzle, play }, other] = [route, otherAnswer(route)];
  if (!other) return null;
  const adopt = () => {
    Object.assign(play, { finished: play.slides, typed: "", claimsNone: false });
    route.replay = undefined;
    onAdopted(route);
  };
  const isFinished = !(play.isTypedShown && route.replay) && analyseRoute(puzzle, play.slides).isMet;
  const label = hasTyped(route) ? "Use this route, and clear the text" : "Use this route instead";
  return el(
    "div",
    { class: "note wait row spread other-answer controls" },
    `Your answer is still ${other}.`,
    isFinished && button(label, adopt),
  );
}

/** @param {WorkshopData} lesson @param {Work} work @returns {OwnRoutes} */
export function ownRoutes(lesson, work) {
  const all = routesOf(lesson, work.plays);
  const choice = el(
    "select",
    { autocomplete: "off", change: () => choose(all[choice.selectedIndex]) },
    all.map(({ question }) => el("option", {}, question.id)),
  );
  const box = el("div");
  const shownRoute = () => all.find(({ question }) => question.id === work.record.playing) ?? all[0];

  function draw() {
    const route = shownRoute();
    const { puzzle, play } = route;
    // The typed moves take the place of the played ones only when the student plays on from them.
    const replay = play.isTypedShown ? route.replay : undefined;
    const shown = replay ? { ...newPlay(), slides: replay.slides } : play;
    const onChange = () => {
      Object.assign(play, { slides: shown.slides, undone: shown.undone, isTypedShown: false });
      keepIfFinished(route);
      work.changed();
    };
    const atGoal = route.form.isSearched ? goalReachedSentence : undefined;
    choice.selectedIndex = all.indexOf(route);
    fill(box, player(lesson, puzzle, shown, { onChange, atGoal, fault: replay?.fault }));
  }

  /** @param {Route} route */
  function choose(route) {
    work.record.playing = route.question.id;
    draw();
    work.changed();
  }

  /** @param {Route} route */
  function goTo(route) {
    choose(route);
    box.parentElement?.scrollIntoView();
    box.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {Route} route @param {string} text */
  function type(route, text) {
    route.isBeingEdited = text.length > LONG_TEXT && Math.abs(text.length - route.play.typed.length) === 1;
    route.replay = route.isBeingEdited ? undefined : replayTyped(text, route.puzzle, route.form);
    Object.assign(route.play, { typed: text, isTypedShown: true, claimsNone: false });
    choose(route);
  }

  /** @param {WorkshopPuzzle} puzzle */
  function board(puzzle) {
    const notice = el("div", { "aria-live": "polite" });
    if (all.length > 0) {
      draw();
      work.watch(() => {
        const next = otherAnswerNotice(shownRoute(), goTo);
        // A screen reader would repeat a notice that is put in again with every move.
        if (!next?.isEqualNode(notice.firstChild) || next.querySelector("button")) fill(notice, next);
      });
    } else fill(box, player(lesson, puzzle, newPlay()));
    const heading = el(
      "div",
      { class: "row spread heading" },
      el("h3", { id: "your-route" }, "Your route"),
      all.length > 1 && el("label", { class: "row" }, "Route for", choice),
    );
    return el("section", { class: "card whole", "aria-labelledby": "your-route" }, heading, box, notice);
  }
  return { all, goTo, type, board };
}
