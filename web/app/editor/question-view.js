// A question as a student sees it.
import { captioned, withBoards } from "../../common/board.js";
import { el, quiet } from "../../common/dom.js";
import { boardText, boardsOf } from "../../common/puzzle.js";

const MOST_DRAWN = 24;

/** Draws the boards of a set by number, or the first of them. @param {PuzzlePreview} puzzle @param {number} [most] */
export function setBoards(puzzle, most = MOST_DRAWN) {
  const boards = puzzle.starts ?? [];
  const drawn = boards.slice(0, most).map((board, at) => captioned(`Board ${at + 1}`, board, puzzle));
  return [
    el("div", { class: "gallery" }, drawn),
    boards.length > most && quiet(`and ${boards.length - most} more`),
  ];
}

/** Shows a question's prompt with its boards drawn, and how a set or a program answers it. @param {QuestionPreview} question @param {PuzzlePreview[]} puzzles */
export function drawnPrompt({ prompt, how, puzzle }, puzzles) {
  return withBoards(how ? `${prompt}\n${how}` : prompt, puzzle === null ? undefined : puzzles[puzzle]);
}

/** Shows the boards and the moves that a question needs, and its prompt leaves out. @param {QuestionPreview} question @param {PuzzlePreview[]} puzzles */
export function unstatedParts({ prompt, puzzle: at, start, moves }, puzzles) {
  const puzzle = puzzles[at ?? -1];
  if (!puzzle || puzzle.isHidden) return null;
  if (!start) return setBoards(puzzle, Infinity);
  const boards = Object.entries({ Start: start, Goal: puzzle.goal })
    .filter(([, board]) => !prompt.includes(`\`${boardText(board, puzzle.columns)}\``))
    .map(([caption, board]) => captioned(caption, board, puzzle));
  const passed = boardsOf(start, moves);
  const tiles = moves.map(([from], step) => passed[step][from]).join(" ");
  const words = prompt.split("`").filter((_, part) => part % 2 === 0);
  return [
    boards.length > 0 && el("div", { class: "gallery" }, boards),
    tiles &&
      !words.some((part) => part.includes(tiles)) &&
      el("p", {}, `The tiles that slide, in order: ${tiles}`),
    puzzle.goal.includes(null) && quiet("In a goal, a cell with ∗ may hold anything."),
  ];
}
