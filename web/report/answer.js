// One answer: its mark, its feedback, and the text as handed in.
import { boardOrCode, withBoards } from "../common/board.js";
import { el, quiet } from "../common/dom.js";
import { messageView } from "../common/message.js";
import { replayView } from "./replay.js";
import { isWaiting, layoutOf, toneOf } from "./results.js";

/** The reason why every essay is in review. It goes without saying. */
export const FREE_TEXT = "free text";

/** @param {Case} shown */
export function verdictBadge({ question, answer }) {
  const waiting = answer.proposal === null ? "worth" : `waits, proposed ${answer.proposal} of`;
  const points = `${isWaiting(answer) ? waiting : `${answer.score} of`} ${question.max}`;
  return el(
    "span",
    { class: `badge ${toneOf(answer)}` },
    `${question.isVoid ? "void" : answer.verdict}, ${points}`,
  );
}

/**
 * Removes the `>` that the workshop puts before each line of an essay.
 * @param {string} essay
 */
function unquoted(essay) {
  const lines = essay.split("\n");
  return lines.length > 1 && lines.every((line) => /^ *>/.test(line)) ? essay.replace(/^ *> ?/gm, "") : essay;
}

/**
 * Draws an answer as small boards, if it is at most `most` boards and nothing else.
 * @param {string} text @param {ReportQuestion} question @param {number} most
 */
export function asBoards(text, question, most) {
  const parts = text.split(/\n|, /).map((part) => boardOrCode(part, layoutOf(question)));
  const fits = parts.length <= most && parts.every((part) => part.matches(".mini"));
  return fits ? el("span", { class: "row" }, parts) : undefined;
}

/** @param {Case} shown */
function rightAnswer({ question, answer }) {
  const isOwn = answer.prompt !== undefined;
  const right = isOwn ? answer.right : question.right;
  if (!right) return null;
  return el(
    "div",
    { class: "note good right-answer" },
    isOwn ? "On this student’s puzzle, a right answer is " : "A right answer is ",
    asBoards(right, question, 12) ?? el(right.includes("\n") ? "pre" : "code", {}, right),
  );
}

/** @param {string} text @param {ReportQuestion} question */
function handedIn(text, { isEssay }) {
  return el(
    "pre",
    { class: `handed-in ${isEssay ? "essay" : ""}`, dir: "auto" },
    isEssay ? unquoted(text) : text,
  );
}

/** Shows all the text that a student handed in, since a missing answer may be in it. @param {Case[]} cases */
export function allText(cases) {
  const texts = cases.flatMap(({ question, answer: { text, doubtful } }) =>
    text ? [{ question, text, place: question.id }] : doubtful ? [{ question, ...doubtful }] : [],
  );
  return texts
    .filter(({ text }, at) => texts.findIndex((other) => other.text === text) === at)
    .map(({ question, text, place }) => [
      el("p", { class: "label" }, "Also handed in: ", el("bdi", {}, place)),
      handedIn(text, question),
    ]);
}

/**
 * @param {Case} shown
 * @param {{ hasRightAnswer?: boolean, hasReason?: boolean }} [parts] Whether to show the right answer even if it
 * is the whole class's, and whether to say why the answer is in review.
 */
export function answerBody(shown, { hasRightAnswer = false, hasReason = true } = {}) {
  const { student, question, answer } = shown;
  const [layout, why] = [layoutOf(question), answer.marking?.why];
  // Until a person marks an essay or a photo, its feedback says only that one will.
  const isUnread = answer.verdict === "pending" && (question.isEssay || answer.text === "");
  const place = answer.place !== null && `${answer.afterFile ? student.file : ""}${answer.place}`;
  const origin = question.source === "program" ? "Output or error text of " : "Handed in: ";
  return [
    el("p", { class: "quiet prompt" }, withBoards(answer.prompt ?? question.prompt, layout)),
    (hasRightAnswer || answer.right) && rightAnswer(shown),
    hasReason && why && why !== FREE_TEXT && el("p", { class: "note wait" }, withBoards(`To review: ${why}`)),
    place && answer.text && el("p", { class: "label" }, origin, el("bdi", {}, place)),
    answer.text && handedIn(answer.text, question),
    answer.doubtful && [
      el("p", { class: "label" }, "Perhaps meant as the answer: ", el("bdi", {}, answer.doubtful.place)),
      handedIn(answer.doubtful.text, question),
    ],
    answer.reading && [
      el("p", { class: "label" }, "As a person read it:"),
      handedIn(answer.reading, question),
    ],
    answer.read !== null &&
      answer.read !== (answer.reading ?? answer.text) &&
      quiet("Read as ", answer.isDescribed ? answer.read : el("code", {}, answer.read)),
    answer.aside && quiet(withBoards(`Not marked: ${answer.aside}`)),
    answer.reasons.length > 0 &&
      !isUnread && [
        el("p", { class: "label" }, "Feedback"),
        answer.reasons.map((note) => messageView(note, { layout })),
      ],
    answer.replay && layout && replayView(answer.replay, layout),
  ];
}
