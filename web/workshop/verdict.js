// Checks a typed answer for practice. It says "right" of just those answers that the grader gives full marks.
import { count } from "../common/dom.js";
import { boardText, meets } from "../common/puzzle.js";

/** @type {AnswerStatus} */
const RIGHT = { isDone: true, message: "That is right.", tone: "good" };
/** @type {AnswerStatus} */
const RIGHT_SO_FAR = { isDone: false, message: "Right so far, but there is more.", tone: "wait" };

/** @param {WorkshopQuestion} question @param {string} [fault] @returns {AnswerStatus} */
function notYet({ hint }, fault) {
  const message = ["Not yet.", fault, hint ?? "Think it over, and try again."].filter(Boolean).join(" ");
  return { isDone: false, message, tone: "bad" };
}

/**
 * Splits an answer into the parts that may come in any order.
 * @param {WorkshopQuestion} question @param {string} text
 */
export function partsOf({ form }, text) {
  return text.split(form.input === "tiles" ? ", " : "\n").sort();
}

/** @param {WorkshopQuestion} question @param {string} text @param {string} rightText @returns {AnswerStatus} */
function textVerdict(question, text, rightText) {
  const [given, right] = [partsOf(question, text), partsOf(question, rightText)];
  if (String(given) === String(right)) return RIGHT;
  if (text.includes("| - |"))
    return { isDone: false, message: "Give the moved tile of each step too.", tone: "" };
  return given.every((part) => right.includes(part)) ? RIGHT_SO_FAR : notYet(question);
}

/**
 * Parses `-1.5`, `1,5` or `1,500` as a whole number of tiny units, so that no digit is lost.
 * @param {string} text
 */
function exactly(text) {
  const isGrouped = /^[1-9]\d{0,2}(,\d{3})+$/.test(text);
  const [whole, decimals = ""] = isGrouped ? [text.replaceAll(",", "")] : text.split(/[.,]/);
  return BigInt(whole + decimals.padEnd(30, "0").slice(0, 30));
}

/**
 * @param {WorkshopQuestion} question @param {WorkshopPuzzle} puzzle @param {string[]} lines
 * @param {OrderGraph} graph @returns {AnswerStatus}
 */
function orderVerdict(question, { goal }, lines, { boards, states }) {
  // The goal is never expanded, but it may end the list. Boards after those that are asked for do not count.
  const last = lines[lines.length - 1].split(/[ /]+/).map((cell) => Number(cell) || 0);
  const first = question.form.input === "order" ? question.form.first : null;
  const order = (meets(last, goal) ? lines.slice(0, -1) : lines).slice(0, first ?? Infinity);
  let [state, checked] = [states[0], 0];
  while (state && checked < order.length) {
    const edge = state.next.find(([board]) => boards[board] === order[checked]);
    if (!edge) return notYet(question, `Board ${checked + 1} is not expanded next.`);
    [state, checked] = [states[edge[1]], checked + 1];
  }
  if (state) return state.isComplete ? RIGHT : RIGHT_SO_FAR;
  const message = `It is right as far as this page can tell, which is ${count(checked, "board")}. The ties allow too many orders after that, so only the grader checks the rest.`;
  return { isDone: order.length >= (first ?? 0), isUnchecked: true, message, tone: "wait" };
}

/**
 * @param {WorkshopQuestion} question @param {WorkshopPuzzle} puzzle @param {string[]} lines
 * @param {string} rightText @returns {AnswerStatus}
 */
function openListVerdict(question, { start, columns }, lines, rightText) {
  const parse = (/** @type {string} */ line) => line.split(/ (?=[a-z]=)/);
  const [given, right] = [lines.map(parse), rightText.split("\n").map(parse)];
  const missing = right.map(([board]) => board);
  // The start, copied out before the list, is no part of it.
  const showsStart =
    given.length > 1 && given[0][0] === boardText(start, columns) && !missing.includes(given[0][0]);
  for (const [at, [board, ...figures]] of [...given.entries()].slice(Number(showsStart))) {
    if (!missing.includes(board)) return notYet(question, `Board ${at + 1} does not belong on the list.`);
    missing.splice(missing.indexOf(board), 1);
    // A board that is on the list twice may have the figures of either copy.
    const copies = right.filter(([other]) => other === board).flat();
    const wrong = figures.find((figure) => !copies.includes(figure));
    if (wrong)
      return { isDone: false, message: `Not yet. ${wrong} is wrong for board ${at + 1}.`, tone: "bad" };
  }
  if (missing.length > 0) return RIGHT_SO_FAR;
  const isInOrder = given.slice(Number(showsStart)).every(([board], at) => board === right[at][0]);
  if (isInOrder || (question.form.input === "open-list" && !question.form.isSorted)) return RIGHT;
  const message = "These are the right boards, but not in the order in which they will be taken off.";
  return { isDone: false, message, tone: "wait" };
}

/**
 * @param {WorkshopQuestion} question @param {WorkshopPuzzle | undefined} puzzle @param {PracticeKey} key
 * @param {TypedAnswer} answer @returns {AnswerStatus}
 */
export function verdictOn(question, puzzle, key, { text, problem }) {
  if (problem || text === "")
    return { isDone: false, message: problem || "Give your answer first.", tone: "" };
  if (key.check === "range")
    return /\d/.test(text) && exactly(key.least) <= exactly(text) && exactly(text) <= exactly(key.most)
      ? RIGHT
      : notYet(question);
  if (key.check === "orders" && puzzle) return orderVerdict(question, puzzle, text.split("\n"), key);
  if (key.check !== "text") throw new Error(`${question.id} has no typed answer`);
  if (question.form.input === "open-list" && puzzle)
    return openListVerdict(question, puzzle, text.split("\n"), key.text);
  return textVerdict(question, text, key.text);
}
