// One task of the marking queue: an answer, or all the answers in a student's photos and PDFs.
import { button, count, el, fill, formatList } from "../common/dom.js";
import { answerBody, verdictBadge } from "./answer.js";
import { markFields } from "./mark-fields.js";
import { fullName } from "./results.js";
import { scansView } from "./scans.js";

const MOST_NAMES = 8;

/** @param {Case[]} cases */
function namesOf(cases) {
  const students = [...new Set(cases.map(({ student }) => student))];
  const names = students.slice(0, MOST_NAMES).map(fullName);
  if (students.length > MOST_NAMES) names.push(count(students.length - MOST_NAMES, "other"));
  return formatList(names);
}

/**
 * Describes the part of a task at `at`. What the task's heading or the part before has said is left out.
 * @param {MarkingTask} task @param {number} at
 */
function partBody(task, at) {
  const cases = task[at];
  const [first] = cases;
  const isScanned = Boolean(first.student.scans);
  const isNamed = !isScanned || namesOf(cases) !== namesOf(task.flat());
  const heading = el(
    isScanned ? "h4" : "h3",
    {},
    isNamed && [el("bdi", {}, namesOf(cases)), ": "],
    first.question.id,
  );
  const isSaid = at > 0 && task[at - 1][0].answer.marking?.why === first.answer.marking?.why;
  return [
    el("div", { class: "row spread" }, heading, verdictBadge(first)),
    cases.length > 1 &&
      isNamed &&
      el(
        "p",
        { class: "note" },
        `These ${count(cases.length, "student")} gave the same answer, and all get this mark.`,
      ),
    answerBody(first, { hasRightAnswer: true, hasReason: !isSaid }),
  ];
}

/**
 * Returns the work to read, and the fields that belong at the dialog's foot. `done` is called when the marker
 * has finished with the last of the task's fields.
 * @param {Marks} marks @param {MarkingTask} task @param {ReportHost} host @param {StatusLine} status @param {() => void} done
 */
export function taskView(marks, task, host, status, done) {
  const { scans } = task[0][0].student;
  const parts = task.map((cases, at) => ({
    body: el("div", {}, partBody(task, at)),
    fields: markFields(marks, cases, status, () => (at + 1 < parts.length ? begin(at + 1) : done())),
  }));
  const cards = parts.map(({ body, fields }, at) =>
    el(
      "div",
      { class: "card", role: "group", "aria-label": task[at][0].question.id },
      body,
      fields.history,
      scans && fields.node,
    ),
  );
  /** @param {number} at */
  function begin(at) {
    parts[at].fields.points.focus({ preventScroll: true });
    parts[at].fields.points.select();
    if (at > 0) cards[at].scrollIntoView({ block: "nearest" });
  }
  function fillEmpty() {
    parts.forEach(({ fields }, at) => {
      if (fields.points.value === "" && marks.conflictOf(task[at][0]).length === 0)
        fields.give(task[at][0].question.max);
    });
  }
  /** Shows the same answers as they are now, and leaves the fields in place. @param {MarkingTask} current */
  function update(current) {
    parts.forEach(({ body, fields }, at) => {
      if (JSON.stringify(current[at][0].answer) !== JSON.stringify(task[at][0].answer))
        fill(body, partBody(current, at));
      fields.show(current[at]);
    });
    task = current;
  }
  const rest =
    parts.length > 1 && button("Give full points where there are none", fillEmpty, { class: "controls" });
  return {
    node: scans
      ? [
          el("h3", {}, el("bdi", {}, namesOf(task.flat())), `: ${count(parts.length, "answer")}`),
          el("div", { class: "scanned" }, scansView(scans, host), el("div", {}, cards, rest)),
        ]
      : cards,
    foot: !scans && parts[0].fields.node,
    begin: () => begin(0),
    check: () => parts.every(({ fields }) => fields.check()),
    update,
  };
}
