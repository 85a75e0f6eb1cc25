// The figures that a route question asks for beside the route: their fields, their text and their check.
import { miniBoard } from "../common/board.js";
import { el } from "../common/dom.js";
import { analyseRoute } from "./analysis.js";
import { digitsField } from "./grid.js";
import { distanceIn } from "./lesson.js";

/** A longer route has no field beside each board. */
export const MOST_FIGURED_MOVES = 200;

/**
 * One figure that is asked for. It is stored under `key`, so that it is not carried over to another board.
 * @typedef {{ name: string, step: number, key: string, label: string }} AskedFigure
 */

/** @param {Route} route @param {Slide[]} slides */
function askedFigures({ form, puzzle }, slides) {
  const { boards, cost } = analyseRoute(puzzle, slides);
  const totals = form.totals.map((name) => ({
    name,
    step: slides.length,
    key: `${name} ${slides.length} ${cost}`,
    label: `The route's ${name}`,
  }));
  const ofBoards = (slides.length > MOST_FIGURED_MOVES ? [] : boards).flatMap((board, step) =>
    form.boardFigures.map((name) => ({
      name,
      step,
      key: `${name} ${step} ${board}`,
      label: `${name} ${step === 0 ? "of the start" : `after move ${step}`}`,
    })),
  );
  return { totals, ofBoards };
}

/** @param {RouteForm} form @param {Slide[]} slides */
function isTooLong(form, slides) {
  return form.boardFigures.length > 0 && slides.length > MOST_FIGURED_MOVES;
}

/**
 * Makes a field for each figure of a finished route.
 * @param {Route} route @param {Slide[]} slides @param {() => void} onChange
 */
export function figureFields(route, slides, onChange) {
  const [{ puzzle, play }, { totals, ofBoards }] = [route, askedFigures(route, slides)];
  const field = (/** @type {AskedFigure} */ { name, key, label }) => {
    const input = digitsField(label);
    input.value = play.figures[key] ?? "";
    input.addEventListener("input", () => {
      play.figures[key] = input.value;
      onChange();
    });
    return el("span", { class: "step" }, `${name} =`, input);
  };
  const item = (/** @type {Board} */ board, /** @type {number} */ step) =>
    el(
      "li",
      { class: "node" },
      el("small", {}, step === 0 ? "Start" : `Move ${step}`),
      miniBoard(board, puzzle),
      ofBoards.filter((figure) => figure.step === step).map(field),
    );
  return [
    ofBoards.length > 0 && el("ol", { class: "open-list" }, analyseRoute(puzzle, slides).boards.map(item)),
    totals.length > 0 && el("div", { class: "row totals" }, totals.map(field)),
  ];
}

/**
 * Returns the lines that follow a finished route on the sheet, such as `h=2 h=1 h=0` and `Found with cost 2`.
 * A text that has figures of its own gets none.
 * @param {Route} route @param {Slide[]} slides
 */
export function figureLines(route, slides) {
  if (route.replay?.figures) return [];
  const { totals, ofBoards } = askedFigures(route, slides);
  const valueOf = (/** @type {AskedFigure} */ { key }) => route.play.figures[key];
  const series = route.form.boardFigures.flatMap((name) => {
    const values = ofBoards.filter((figure) => figure.name === name && valueOf(figure)).map(valueOf);
    return values.length > 0 ? values.map((value) => `${name}=${value}`).join(" ") : [];
  });
  const stated = totals.filter(valueOf).map((figure) => `${figure.name} ${valueOf(figure)}`);
  return stated.length > 0 ? [...series, `Found with ${stated.join(" and ")}`] : series;
}

/**
 * Returns a figure's true value, or `undefined` if the page does not know it.
 * @param {Route} route @param {Slide[]} slides @param {string} name @param {number} step
 * @returns {number | undefined}
 */
function trueFigure(route, slides, name, step) {
  const [{ right, heuristicTable }, { lesson, puzzle }] = [route.question, route];
  if (right?.check !== "route") return undefined;
  const { boards, tiles } = analyseRoute(puzzle, slides);
  if (name === "h")
    return heuristicTable === undefined ? undefined : (distanceIn(lesson, heuristicTable, boards[step]) ?? 0);
  if (name !== "f") return name !== "depth" && puzzle.costsTile ? sum(tiles.slice(0, step)) : step;
  const terms = right.fTerms.map((term) => trueFigure(route, slides, term, step));
  return terms.every((term) => term !== undefined) ? sum(terms) : undefined;
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * Says how the figures of a finished route stand. Returns `undefined` if none are asked for.
 * @param {Route} route @param {Slide[]} slides @returns {AnswerStatus | undefined}
 */
export function figuresStatus(route, slides) {
  if (isTooLong(route.form, slides)) {
    const message =
      "The route is too long for a field beside each board. Paste it into the box with its figures.";
    return { isDone: false, message, tone: "wait" };
  }
  const { totals, ofBoards } = askedFigures(route, slides);
  const inText = route.replay?.figures;
  // The grader lets a text leave out the start's figures.
  const isNeeded = (/** @type {AskedFigure} */ { name, step }) =>
    !inText || step > 0 || `${name} 0` in inText;
  const figures = [...ofBoards.filter(isNeeded), ...totals].map(({ name, step, key, label }) => ({
    label,
    given: inText ? inText[`${name} ${step}`] : route.play.figures[key],
    truth: trueFigure(route, slides, name, step),
  }));
  if (figures.length === 0) return undefined;
  const missing = figures.find(({ given }) => !given);
  if (missing) {
    const message = inText
      ? `Your text lacks a figure: “${missing.label}”.`
      : "Now give each of its figures.";
    return { isDone: false, message, tone: "wait" };
  }
  const wrong = figures.find(({ given, truth }) => truth !== undefined && Number(given) !== truth);
  if (wrong)
    return { isDone: false, message: `This figure is not right yet: “${wrong.label}”.`, tone: "bad" };
  return figures.every(({ truth }) => truth !== undefined)
    ? { isDone: true, message: "Its figures are right.", tone: "good" }
    : { isDone: true, isUnchecked: true, message: "Its figures are left for the grader to check.", tone: "" };
}
