// All of one student's work, in a dialog.
import { withBoards } from "../common/board.js";
import { button, el, figures, fill, linkButton, quiet } from "../common/dom.js";
import { answerBody, verdictBadge } from "./answer.js";
import { redraw } from "./redraw.js";
import { fullName, isWaiting, tagsOf } from "./results.js";
import { scansView } from "./scans.js";

/** Returns a badge for a mark that was typed in this browser and is not in the score yet. @param {Marks} marks @param {Case} shown */
function typedBadge(marks, shown) {
  if (!marks.draftOf(shown) || !marks.isMarked(shown)) return null;
  return el("span", { class: "badge" }, `${marks.pointsOf(shown) || "marked"} after regrading`);
}

/** @param {Marks} marks @param {Case} shown @param {(marked: Case) => void} overrule @param {SetViews} [sets] */
function answerFold(marks, shown, overrule, sets) {
  const { question, answer } = shown;
  const open =
    Boolean(answer.replay || answer.marking || answer.set) ||
    !["correct", "missing"].includes(answer.verdict);
  const label = isWaiting(answer) ? "Mark this answer" : "Change this mark";
  return el(
    "details",
    { class: "answer", open, "data-key": `answer ${question.id}` },
    el("summary", {}, el("b", {}, question.id), " ", verdictBadge(shown), typedBadge(marks, shown)),
    answerBody(shown),
    !question.isVoid &&
      el(
        "div",
        { class: "row controls" },
        button(label, () => overrule(shown)),
        typedBadge(marks, shown),
      ),
    sets?.ofStudent(marks.results, shown),
  );
}

/** @param {ReportStudent} student @param {ReportRun} run */
function studentFacts(student, run) {
  const { email, submitted, group, work } = student;
  const facts = [
    ...tagsOf(student),
    email,
    submitted && `handed in ${submitted}`,
    group && `group: ${group}`,
    work && `under the id ${work}`,
  ].filter(Boolean);
  return [
    figures([
      ["Score", student.status === "excused" ? "excused" : `${student.score} of ${run.max}`],
      student.pending > 0 && ["Pending", student.pending],
    ]),
    facts.length > 0 && quiet(facts.join(" · ")),
    student.notes.map((note) => el("p", { class: "note" }, withBoards(note))),
  ];
}

/**
 * @param {Marks} marks @param {ReportHost} host
 * @param {{ overrule(marked: Case): void, enter(student: ReportStudent): void }} actions They let the reader change one
 * mark, and enter a whole paper.
 */
export function studentDialog(marks, host, { overrule, enter }) {
  let shownId = "";
  const name = el("h2", { id: "student-name" });
  const [facts, scans, folds] = [el("div"), el("div"), el("div", { class: "card answers" })];
  const node = el(
    "dialog",
    { "aria-labelledby": "student-name" },
    el(
      "div",
      { class: "row spread top" },
      name,
      button("Close", () => node.close(), { class: "controls close" }),
    ),
    facts,
    el("div", { class: "row controls" }, button("Enter answers from paper", enterPaper)),
    scans,
    folds,
  );

  function enterPaper() {
    const student = marks.results.studentWithId(shownId);
    if (student) enter(student);
  }
  /** @param {ReportStudent} student */
  function draw(student) {
    name.textContent = fullName(student);
    fill(facts, studentFacts(student, marks.results.run));
    fill(
      folds,
      marks.results.casesOf(student).map((shown) => answerFold(marks, shown, overrule, host.sets)),
    );
  }
  /** @param {ReportStudent} student @param {ReportQuestion} [focus] The question to begin at. */
  function open(student, focus) {
    shownId = student.id;
    draw(student);
    const summary = el("summary", {}, el("b", {}, "Photos and PDFs"));
    fill(
      scans,
      student.scans &&
        el("details", { class: "card", open: !focus }, summary, scansView(student.scans, host)),
    );
    node.showModal();
    node.scrollTop = 0;
    const first = focus && folds.children[marks.results.run.questions.indexOf(focus)];
    first?.setAttribute("open", "");
    first?.querySelector("summary")?.focus();
    first?.scrollIntoView();
  }
  function update() {
    const student = node.open && marks.results.studentWithId(shownId);
    if (student) redraw(folds, () => draw(student));
    else node.close();
  }
  return { node, open, update };
}

/** @param {ReportView} view @param {ReportStudent} student @param {ReportQuestion} [question] @param {Child} [label] */
export function studentLink(view, student, question, label = el("bdi", {}, fullName(student))) {
  return linkButton(label, () => view.openStudent(student, question));
}
