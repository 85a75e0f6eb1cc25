// The table and the plots of a set of boards, for one student and for the class.
import { count, el, formatNumber, quiet, table } from "../common/dom.js";
import { groupBy } from "../common/group-by.js";
import { plot } from "./plot.js";

/** The largest class in which each student gets a line. */
const MOST_LINES = 30;
const FIGURE = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
/** @type {Record<string, string>} */
const COUNTS = { answer: "Count given", queue: "Size of the queue" };

/** @typedef {{ title: string, of(row: OptimumRow): number | null | undefined, top?: number, mayBeLog?: boolean }} Measure */
/** The rows of some students, by optimum. @typedef {[optimum: number | null, rows: OptimumRow[]][]} Groups */

/** Returns the measures that some row has. @param {ReportQuestion} question @param {OptimumRow[]} rows */
function measuresOf({ costsTile }, rows) {
  const counts = [...new Set(rows.flatMap((row) => Object.keys(row.counts)))].sort();
  /** @type {Measure[]} */
  const all = [
    { title: "Solved (%)", of: (row) => (100 * row.solved) / row.boards, top: 100 },
    { title: costsTile ? "Excess cost" : "Excess moves", of: (row) => row.excess },
    { title: "Time (seconds)", of: (row) => row.seconds, mayBeLog: true },
    ...counts.map((name) => ({
      title: COUNTS[name] ?? `Nodes ${name}`,
      of: (/** @type {OptimumRow} */ row) => row.counts[name],
      mayBeLog: true,
    })),
  ];
  return all.filter((measure) => meanOf(measure, rows) !== null);
}

/** @param {Measure} measure @param {OptimumRow[]} rows */
function meanOf(measure, rows) {
  const values = rows.flatMap((row) => measure.of(row) ?? []);
  return values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : null;
}

/** @param {ReportSet[]} sets @returns {Groups} */
function byOptimum(sets) {
  const rows = sets.flatMap((set) => set.rows);
  return [...groupBy(rows, (row) => row.optimum)].sort(([a], [b]) => (a ?? Infinity) - (b ?? Infinity));
}

/** @param {Measure} measure @param {Groups} groups @returns {import("./plot.js").Line} */
function lineOf(measure, groups) {
  return groups.flatMap(([optimum, rows]) => {
    const mean = meanOf(measure, rows);
    return optimum === null || mean === null ? [] : [[optimum, mean]];
  });
}

/** @param {ReportSet[]} sets */
function endingsOf(sets) {
  const endings = sets.flatMap((set) => set.endings);
  const each = [...groupBy(endings, ([name]) => name)].map(
    ([name, same]) => `${formatNumber(same.reduce((sum, [, runs]) => sum + runs, 0))} ${name}`,
  );
  return each.length > 0 && quiet(`Runs: ${each.join(", ")}.`);
}

/**
 * Shows the mean of `sets`, over a faint line for each of the `others`.
 * @param {ReportQuestion} question @param {ReportSet[]} sets @param {Groups[]} others @param {string} legend
 */
function setView(question, sets, others, legend) {
  const groups = byOptimum(sets);
  const measures = measuresOf(
    question,
    groups.flatMap(([, rows]) => rows),
  );
  const plots = measures.flatMap((measure) => {
    const [main, faint] = [lineOf(measure, groups), others.map((other) => lineOf(measure, other))];
    return main.length > 1 ? plot(measure, main, faint) : [];
  });
  const cell = (/** @type {number | null} */ mean) =>
    el("td", {}, mean === null ? "–" : mean < 100 ? FIGURE.format(mean) : formatNumber(Math.round(mean)));
  const rows = groups.map(([optimum, same]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, optimum ?? "none found"),
      cell(same[0].boards),
      measures.map((measure) => cell(meanOf(measure, same))),
    ),
  );
  const headings = ["Fewest moves", "Boards", ...measures.map(({ title }) => title)];
  return el(
    "div",
    { class: "set" },
    endingsOf(sets),
    plots.length > 0 && [el("div", { class: "plots" }, plots), quiet(legend)],
    rows.length > 0 && table(`${question.id} by optimum`, headings, rows),
  );
}

/** @param {Results} results @param {ReportQuestion} question */
function setsOf({ run, answers, counted }, question) {
  const at = run.questions.indexOf(question);
  return counted.flatMap((student) => answers[student.answers[at]].set ?? []);
}

/** @param {Results} results @param {ReportQuestion} question */
function classCard(results, question) {
  const sets = setsOf(results, question);
  const marked = sets.filter(({ rows }) => rows.length > 0);
  const each = marked.length > 1 && marked.length <= MOST_LINES ? marked.map((set) => byOptimum([set])) : [];
  return el(
    "details",
    { class: "card", open: true, "data-key": `set ${question.id}` },
    el("summary", {}, el("b", {}, question.id)),
    quiet(
      marked.length > 0
        ? `The means of ${count(marked.length, "student")} with results.`
        : "No student has results on these boards yet.",
      marked.length > 0 && question.source === "program" && " Only the runs that finish have a time.",
    ),
    setView(question, sets, each, each.length > 0 ? "Each faint line is a student." : ""),
  );
}

/** @type {SetViews} */
export const setViews = {
  ofClass(results) {
    const cards = results.run.questions.filter(({ source }) => source).map((it) => classCard(results, it));
    return cards.length > 0 ? [el("section", { id: "sets" }, el("h2", {}, "By optimum"), cards)] : [];
  },
  ofStudent(results, { question, answer: { set } }) {
    const legend = "The faint line is the mean of the class.";
    return set && setView(question, [set], [byOptimum(setsOf(results, question))], legend);
  },
};
