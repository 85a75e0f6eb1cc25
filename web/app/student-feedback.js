// What a student is told about their work.
import { withBoards } from "../common/board.js";
import { count, el, formatNumber } from "../common/dom.js";
import { messageView } from "../common/message.js";
import { replayView } from "../report/replay.js";
import { TONES } from "../report/results.js";

export const CANNOT_RUN =
  "This page cannot run programs. To check yours, run `grade check` on Linux with your course’s rubric.toml.";

/** @type {Record<Verdict, string>} */
const VERDICT_WORDS = {
  correct: "Right",
  partial: "Partly right",
  wrong: "Not right yet",
  missing: "No answer",
  unreadable: "Could not be read",
  pending: "Your teacher marks this",
  undecided: "Your teacher marks this",
};

/** @param {CheckedAnswer} answer @param {boolean} isAlone Its question is in view already. @param {boolean} hasPoints */
function answerCard({ question, prompt, verdict, score, max, notes, layout, replay }, isAlone, hasPoints) {
  const isMarked = hasPoints && verdict !== "pending" && verdict !== "undecided";
  const badge = `${VERDICT_WORDS[verdict]}${isMarked ? `: ${score} of ${count(max, "point")}` : ""}`;
  return el(
    "div",
    { class: "card checked" },
    isAlone
      ? el("p", { class: `note verdict ${TONES[verdict]}` }, badge)
      : [
          el(
            "div",
            { class: "row spread" },
            el("h3", {}, question),
            el("span", { class: `badge ${TONES[verdict]}` }, badge),
          ),
          el("p", { class: "quiet prompt" }, withBoards(prompt, layout ?? undefined)),
        ],
    notes.map((note) => messageView(note, { layout: layout ?? undefined })),
    replay && layout && replayView(replay, layout),
  );
}

/** @param {CheckView} view @param {boolean} hasPoints Without a rubric, the points would not be the course's. */
export function feedbackView({ score, max, pending, answers, notRun, notes }, hasPoints) {
  const isAlone = answers.length === 1;
  const missing = isAlone ? [] : answers.filter(({ verdict }) => verdict === "missing");
  const total = `You have ${formatNumber(score)} of ${count(max, "point")}.`;
  return [
    el("h2", {}, "Feedback"),
    notRun.length > 0 &&
      el("p", { class: "note wait" }, `Not checked: ${notRun.join(", ")}. `, withBoards(CANNOT_RUN)),
    answers.length > 1 &&
      el(
        "p",
        { class: "note verdict" },
        total,
        pending > 0 && ` Your teacher marks ${formatNumber(pending)} more.`,
      ),
    notes.map((note) => el("div", { class: "note wait" }, messageView(note))),
    answers
      .filter((answer) => !missing.includes(answer))
      .map((answer) => answerCard(answer, isAlone, hasPoints)),
    missing.length > 0 &&
      el(
        "p",
        { class: "note" },
        `No answer was found for: ${missing.map(({ question }) => question).join(", ")}.`,
      ),
  ];
}
