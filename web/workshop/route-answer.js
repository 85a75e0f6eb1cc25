// Decides what a route question's answer is, writes it for the sheet, and says how good it is.
import { count } from "../common/dom.js";
import { writtenRoute } from "../common/puzzle.js";
import { analyseRoute, goalReachedMessage, goalReachedSentence, partingMove } from "./analysis.js";
import { puzzleOf } from "./lesson.js";
import { figureLines, figuresStatus } from "./route-figures.js";
import { replayTyped } from "./typed-route.js";

/**
 * Returns each route question with the work on it.
 * @param {WorkshopData} lesson @param {StoredWork["plays"]} plays @returns {Route[]}
 */
export function routesOf(lesson, plays) {
  return lesson.questions.flatMap((question) => {
    const [form, puzzle, play] = [question.form, puzzleOf(lesson, question), plays[question.id]];
    if (form.input !== "route" || !puzzle) return [];
    const route = { lesson, question, form, puzzle, play, replay: replayTyped(play.typed, puzzle, form) };
    keepIfFinished(route);
    return [route];
  });
}

/** Whether the answer is that there is no route, by the tick or in a word. @param {Route} route */
function isClaim({ play }) {
  return play.claimsNone || /^(no solution|cutoff|failure|-1)$/i.test(play.typed.trim());
}

/** Whether the question's search finds no route within its limit. @param {WorkshopQuestion} question */
function isCutOff({ right }) {
  return right?.check === "route" && right.isCutOff;
}

/** @param {Route} route */
export function hasTyped({ play }) {
  return play.typed.trim() !== "";
}

/**
 * Keeps the moves on the board as the finished route, if they reach the goal and are no worse than the last.
 * Where a search's own route is asked for, a shorter one is no better.
 * @param {Route} route
 */
export function keepIfFinished({ form, puzzle, play }) {
  const price = (/** @type {Slide[]} */ slides) =>
    slides.length > (form.maxMoves ?? Infinity) ? Infinity : analyseRoute(puzzle, slides).cost;
  const isWorse = play.finished && (form.isSearched || price(play.slides) > price(play.finished));
  if (analyseRoute(puzzle, play.slides).isMet && !isWorse) play.finished = play.slides;
}

/**
 * Returns the moves of the answer. A claim that there is no route has none, and neither has a text that the
 * page cannot replay.
 * @param {Route} route
 */
export function answeredSlides(route) {
  const { play, replay } = route;
  if (play.claimsNone) return undefined;
  if (hasTyped(route)) return replay?.fault ? undefined : replay?.slides;
  return play.finished ?? play.slides;
}

/**
 * Returns the moves of the answer, if they reach the goal.
 * @param {Route} route
 */
export function finishedSlides(route) {
  const slides = answeredSlides(route);
  return slides && analyseRoute(route.puzzle, slides).isMet ? slides : undefined;
}

/** @param {Route} route @param {Slide[]} slides */
function writtenSlides({ form, puzzle }, slides) {
  const { boards, isMet } = analyseRoute(puzzle, slides);
  if (slides.length === 0) return isMet ? "no moves" : "";
  return writtenRoute(boards, slides, puzzle.columns, form.writing);
}

/**
 * Returns the answer as it goes on the sheet.
 * @param {Route} route
 */
export function routeText(route) {
  const { play } = route;
  if (play.claimsNone) return "no solution";
  const moves = hasTyped(route) ? play.typed.trimEnd() : writtenSlides(route, play.finished ?? play.slides);
  const finished = finishedSlides(route);
  return [moves, ...(finished ? figureLines(route, finished) : [])].join("\n");
}

/** @param {Route} route @returns {AnswerStatus} */
function claimStatus({ lesson, question, form, puzzle }) {
  const claim = form.isLimited ? "the search finds no route within its limit" : "no route reaches the goal";
  if (!lesson.isPractice) return { isDone: true, message: `Your answer is that ${claim}.`, tone: "" };
  if (isCutOff(question)) return { isDone: true, message: `Right: ${claim}.`, tone: "good" };
  if (puzzle.optimum === null)
    return { isDone: true, message: "Right: no route reaches the goal.", tone: "good" };
  return { isDone: false, message: "The goal can be reached. Keep looking.", tone: "bad" };
}

/** @param {Route} route @returns {AnswerStatus} */
function unplayedStatus({ lesson, replay, isBeingEdited }) {
  if (replay?.fault) return { isDone: false, message: replay.fault, tone: "bad" };
  const advice = isBeingEdited
    ? "It will look at so long a text when you leave the box."
    : "It checks only a plain list of tiles or directions, or a board on each line.";
  const message = `Your text is saved as it stands, for the grader to read. This page has not checked it. ${advice}`;
  return { isDone: !lesson.isPractice, isUnchecked: true, message, tone: "" };
}

/**
 * Says how good a route to the goal is, apart from its figures.
 * @param {Route} route @param {Slide[]} slides @returns {AnswerStatus}
 */
function finishedStatus({ question, form, puzzle }, slides) {
  if (slides.length > (form.maxMoves ?? Infinity))
    return {
      isDone: false,
      message: `Your route works, but it may have at most ${form.maxMoves} moves.`,
      tone: "bad",
    };
  if (form.isSearched) {
    const [reached, right] = [
      goalReachedSentence(puzzle, slides),
      question.right?.check === "route" && question.right.searched,
    ];
    if (isCutOff(question))
      return {
        isDone: false,
        message: `${reached} But the search does not find it within its limit.`,
        tone: "bad",
      };
    if (!right) return { isDone: true, isUnchecked: true, message: reached, tone: "" };
    const parting = partingMove(slides, right);
    if (parting === undefined)
      return { isDone: true, message: `${reached} That is the route that the search finds.`, tone: "good" };
    const message = `${reached} But the search finds another route: they part at move ${parting}.`;
    return { isDone: false, message, tone: "bad" };
  }
  const isLonger = analyseRoute(puzzle, slides).cost > (puzzle.optimum ?? Infinity);
  const advice = isLonger && form.paysShortest ? " Only the best route earns all the points." : "";
  return {
    isDone: true,
    message: goalReachedMessage(puzzle, slides) + advice,
    tone: isLonger ? "wait" : "good",
  };
}

/** @param {Route} route @returns {AnswerStatus} */
export function routeStatus(route) {
  const slides = answeredSlides(route);
  if (!slides) return isClaim(route) ? claimStatus(route) : unplayedStatus(route);
  if (!finishedSlides(route)) {
    const message =
      slides.length === 0
        ? "Play this on your board, or type the moves."
        : `Your route has ${count(slides.length, "move")}, and does not end on the goal yet.`;
    return { isDone: false, message, tone: "" };
  }
  const moves = finishedStatus(route, slides);
  const figures = moves.isDone && figuresStatus(route, slides);
  if (!figures) return moves;
  return {
    ...figures,
    isUnchecked: moves.isUnchecked || figures.isUnchecked,
    message: `${moves.message} ${figures.message}`,
    tone: figures.tone === "good" ? moves.tone : figures.tone,
  };
}
