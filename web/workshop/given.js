// What a question gives the student: its boards and its moves.
import { captioned } from "../common/board.js";
import { el, linkButton } from "../common/dom.js";
import { boardText } from "../common/puzzle.js";
import { puzzleOf } from "./lesson.js";

/**
 * Shows the start as text, with a button that copies it.
 * @param {WorkshopPuzzle} puzzle
 */
export function startToCopy({ start, columns }) {
  const [text, news] = [el("code", {}, boardText(start, columns)), el("span", { "aria-live": "polite" })];
  const copy = () => {
    getSelection()?.selectAllChildren(text);
    // `navigator.clipboard` is missing on a course site without HTTPS.
    news.textContent = document.execCommand("copy") ? " Copied." : " Copy the selected text.";
  };
  return el("p", { class: "quiet controls to-copy" }, text, linkButton("Copy the start", copy), news);
}

/**
 * Shows the question's start, goal and moves, where the prompt does not show them itself.
 * @param {WorkshopData} lesson @param {WorkshopQuestion} question
 */
export function givenFacts(lesson, question) {
  const puzzle = puzzleOf(lesson, question);
  if (!puzzle) return null;
  // If the lesson draws the first puzzle, a question is taken to be about it.
  const isKnown =
    question.puzzle === 0 &&
    lesson.sections.some(({ widget }) => widget?.show === "puzzle" && widget.puzzles.includes(0));
  const boards = Object.entries({ Start: puzzle.start, Goal: puzzle.goal })
    .filter(([, board]) => !isKnown && !question.prompt.includes(`\`${boardText(board, puzzle.columns)}\``))
    .map(([caption, board]) => captioned(caption, board, puzzle));
  return [
    boards.length > 0 && el("div", { class: "gallery" }, boards),
    question.unstatedMoves &&
      el("p", {}, "The tiles that slide: ", el("b", { class: "given" }, question.unstatedMoves)),
  ];
}
