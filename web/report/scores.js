// How the class did: the spread of scores, and each question.
import { barChart } from "../common/bars.js";
import { count, el, figures, formatNumber, quiet, table } from "../common/dom.js";
import { asBoards } from "./answer.js";
import { isWaiting } from "./results.js";
import { studentLink } from "./student.js";

const BANDS = 10;

/** Only final totals count. @param {Results} results */
export function scoresSection({ run, counted }) {
  const scores = counted
    .filter(({ pending }) => pending === 0)
    .map(({ score }) => score)
    .sort((a, b) => a - b);
  const top = run.max || (scores.at(-1) ?? 0) || 1;
  const bands = Array.from({ length: BANDS }, () => 0);
  // Points have at most four decimals. Scaling them to whole numbers avoids rounding errors, which could put
  // a score of exactly 70% in the band below.
  for (const score of scores)
    bands[Math.min(BANDS - 1, Math.floor((Math.round(score * 1e4) * BANDS) / Math.round(top * 1e4)))]++;
  const bars = bands.map((value, at) => {
    const range = at === BANDS - 1 ? "90% and up" : `${at * 10}% to under ${at * 10 + 10}%`;
    return {
      tick: at === BANDS - 1 ? "90%+" : `${at * 10}–${at * 10 + 9}%`,
      spoken: `${range}: ${count(value, "student")}`,
      value,
    };
  });
  const middle = (scores.length - 1) / 2;
  const median = (scores[Math.floor(middle)] + scores[Math.ceil(middle)]) / 2;
  const waiting = counted.length - scores.length;
  return el(
    "section",
    { id: "scores" },
    el("h2", {}, "Scores"),
    el(
      "div",
      { class: "card whole" },
      scores.length > 0 && [
        figures([
          ["Mean", run.mean === null ? "none yet" : `${run.mean} of ${run.max}`],
          ["Median", formatNumber(Math.round(median * 100) / 100)],
          ["Lowest", scores[0]],
          ["Highest", scores.at(-1)],
        ]),
        barChart("Students by share of the maximum", Math.max(...bands), bars),
      ],
      (waiting > 0 || scores.length === 0) &&
        quiet(
          scores.length > 0
            ? `This leaves out ${count(waiting, "student")} with points that wait for a person.`
            : "No total is final yet.",
        ),
    ),
  );
}

/**
 * Shows an answer in a table cell, as a few small boards or as shortened text.
 * @param {string} text @param {ReportQuestion} question
 */
function shortAnswer(text, question) {
  return asBoards(text, question, 4) ?? el("code", {}, text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** @param {ReportView} view @param {ReportQuestion} question @param {number} at */
function questionRow(view, question, at) {
  const { id, max, extra, mean, right, mistakes } = question;
  const { answers, counted, students } = view.marks.results;
  const unmarked = counted.filter((student) => isWaiting(answers[student.answers[at]]));
  const meter = el("span", { class: "meter", style: `--share:${max > 0 ? (100 * (mean ?? 0)) / max : 0}%` });
  const common = mistakes.map(({ read, count: times, student }) => {
    const link = studentLink(view, students[student], question, `${formatNumber(times)}×`);
    link.ariaLabel = `${formatNumber(times)}×: see an example`;
    return el("li", {}, link, shortAnswer(read, question));
  });
  return el(
    "tr",
    {},
    el(
      "th",
      { scope: "row", title: question.prompt },
      id,
      extra && el("small", {}, " extra"),
      question.isVoid && el("small", {}, " void"),
    ),
    el(
      "td",
      { class: "mean" },
      mean !== null && [`${mean} of ${max}`, meter],
      unmarked.length > 0 && el("small", {}, `${formatNumber(unmarked.length)} still to mark`),
    ),
    el(
      "td",
      { "data-label": "Right" },
      right && (right.startsWith("|") ? el("small", {}, "a table") : shortAnswer(right, question)),
    ),
    el("td", { "data-label": "Wrong" }, common.length > 0 && el("ul", { class: "mistakes" }, common)),
  );
}

/** @param {ReportView} view */
export function questionsSection(view) {
  const rows = table(
    "Questions",
    ["Question", "Mean", "Right answer", "Most common wrong answers"],
    view.marks.results.run.questions.map((question, at) => questionRow(view, question, at)),
  );
  return el("section", { id: "questions" }, el("h2", {}, "Questions"), el("div", { class: "card" }, rows));
}
