// The lesson that the page was written with.
import { pageData } from "../common/dom.js";

export const lesson = /** @type {Lesson} */ (pageData());

/** @param {Question} question @returns {Puzzle | undefined} */
export function puzzleOf(question) {
  return question.puzzle === null ? undefined : lesson.puzzles[question.puzzle];
}
