// The student's work, kept in this browser.
import { followOtherTabs, recall, remember } from "../common/dom.js";
import { boardsOf, isLegal } from "../common/puzzle.js";
import { lesson, puzzleOf } from "./lesson.js";

// Pages opened from disk share one store. A reworded page still finds its work.
const WORK_KEY = JSON.stringify([
  "workshop",
  lesson.title,
  lesson.isPractice,
  lesson.owner?.id,
  lesson.puzzles[0]?.start,
]);
const kept = recall(WORK_KEY);
/** @type {(() => void)[]} */
const watchers = [];
followOtherTabs(WORK_KEY);

export const work = {
  name: typeof kept.name === "string" ? kept.name : (lesson.owner?.name ?? ""),
  // Writing the work back here could undo what another tab has just written.
  isKept: remember("workshop", {}),
};

/** Calls `watcher` now, and after every change. @param {() => void} watcher */
export function watchWork(watcher) {
  watchers.push(watcher);
  watcher();
}

export function workChanged() {
  kept.name = work.name;
  work.isKept = remember(WORK_KEY, kept);
  for (const watcher of watchers) watcher();
}

export function startAfresh() {
  remember(WORK_KEY, {});
  history.scrollRestoration = "manual";
  history.replaceState(null, "", location.href.split("#")[0]);
  location.reload();
}

/** An answer is kept only for the question that it was given to. @param {Question} question */
function slotOf(question) {
  return JSON.stringify([
    question.id,
    question.form.input,
    puzzleOf(question)?.start,
    question.given,
    question.form.input === "choice" && question.form.choices,
  ]);
}

/** @param {Question} question @returns {Entry} */
export function entryOf(question) {
  const { values, isChecked } = Object(kept[slotOf(question)]);
  return (kept[slotOf(question)] = {
    values: Array.isArray(values) ? values.map(String) : [],
    isChecked: isChecked === true,
  });
}

/** @returns {Play} */
export function newPlay() {
  return { slides: [], undone: [], claimsNone: false };
}

/** @param {unknown} slides @param {Puzzle} puzzle */
function isSound(slides, { start, columns }) {
  if (!Array.isArray(slides) || !slides.every((slide) => Array.isArray(slide))) return false;
  const boards = boardsOf(start, /** @type {Slide[]} */ (slides));
  return slides.every((slide, at) => isLegal(boards[at], columns, /** @type {Slide} */ (slide)));
}

/** @param {Question} question @param {Puzzle} puzzle @returns {Play} */
export function playOf(question, puzzle) {
  const { slides, undone, claimsNone, finished } = Object(kept[slotOf(question)]);
  const all = Array.isArray(slides) && Array.isArray(undone) && [...slides, ...[...undone].reverse()];
  const play = {
    slides,
    undone,
    claimsNone: claimsNone === true,
    finished: isSound(finished, puzzle) ? finished : undefined,
  };
  return (kept[slotOf(question)] = isSound(all, puzzle) ? play : newPlay());
}
