// One task of the marking queue: an answer, or all the answers on a student's paper, photos and PDFs.
import { withBoards } from "../common/board.js";
import { button, count, el, fill, formatList, quiet } from "../common/dom.js";
import { allText, answerBody, verdictBadge } from "./answer.js";
import { markFields } from "./mark-fields.js";
import { fullName, takesReading } from "./results.js";
import { scansView } from "./scans.js";

const MOST_NAMES = 8;
const HOW_TO_ENTER =
  "Type each answer as it is written, and the grader marks it. Enter goes on, Shift+Enter begins a new line, and - stands for no answer.";
const HOW_TO_TURN = " Page Down and Page Up move the photo.";

/** @param {Case[]} cases */
function namesOf(cases) {
  const students = [...new Set(cases.map(({ student }) => student))];
  const names = students.slice(0, MOST_NAMES).map(fullName);
  if (students.length > MOST_NAMES) names.push(count(students.length - MOST_NAMES, "other"));
  return formatList(names);
}

/**
 * Describes the part of a task at `at`. What the task's heading or the part before has said is left out.
 * @param {Results} results @param {MarkingTask} task @param {number} at @param {boolean} isPaper
 */
function partBody(results, task, at, isPaper) {
  const cases = task[at];
  const [first] = cases;
  const isNamed = !isPaper || namesOf(cases) !== namesOf(task.flat());
  const heading = el(
    isPaper ? "h4" : "h3",
    {},
    isNamed && [el("bdi", {}, namesOf(cases)), ": "],
    isPaper && `${results.run.questions.indexOf(first.question) + 1}. `,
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
    !isPaper && first.answer.text === "" && !first.answer.doubtful && allText(results.casesOf(first.student)),
  ];
}

/**
 * Returns the work to read, and what belongs at the dialog's top and foot. `done` is called when the marker has
 * finished with the last of the task's fields. A paper has its fields beside its questions.
 * @param {Marks} marks @param {MarkingTask} task @param {ReportHost} host @param {StatusLine} status
 * @param {() => void} done @param {boolean} isOnPaper Whether it is a paper although there may be no photo of it.
 */
export function taskView(marks, task, host, status, done, isOnPaper) {
  const { scans } = task[0][0].student;
  const isPaper = isOnPaper || Boolean(scans);
  /** The parts that the marker has finished with, whose marks may count. @type {Set<number>} */
  const finished = new Set();
  const parts = task.map((cases, at) => ({
    body: el("div", {}, partBody(marks.results, task, at, isPaper)),
    fields: markFields(marks, cases, status, () => goOn(at), host.apply && (() => finish(at))),
  }));
  const cards = parts.map(({ body, fields }, at) => {
    fields.node.addEventListener("input", () => finished.delete(at));
    return el(
      "div",
      { class: "card", role: "group", "aria-label": task[at][0].question.id },
      body,
      fields.history,
      isPaper && fields.node,
      fields.player,
    );
  });
  /** @param {number} at */
  function finish(at) {
    finished.add(at);
    host.apply?.();
  }
  /** @param {number} at */
  function goOn(at) {
    const isLast = at + 1 === parts.length;
    // The marker sees the verdict on the last reading before leaving.
    const stays =
      host.apply && !finished.has(at) && marks.draftOf(task[at][0]) && parts[at].fields.hasNewReading();
    if (isLast && !stays) return done();
    finish(at);
    if (!isLast) begin(at + 1);
  }
  /** @param {number} at */
  function begin(at) {
    parts[at].fields.begin(isPaper);
    if (at > 0) cards[at].scrollIntoView({ block: "nearest" });
    reveal();
  }
  /** Brings the focused field into view, since a verdict above it may have pushed it out. */
  function reveal() {
    const focused = document.activeElement;
    if (cards.some((card) => card.contains(focused)))
      focused?.closest(".field")?.scrollIntoView({ block: "nearest" });
  }
  function fillEmpty() {
    parts.forEach(({ fields }, at) => {
      const [first] = task[at];
      if (fields.points.value === "" && !marks.isMarked(first) && marks.conflictOf(first).length === 0)
        fields.give(first.question.max);
    });
  }
  /** Shows the same answers as they are now, and leaves the fields in place. @param {MarkingTask} current */
  function update(current) {
    parts.forEach(({ body, fields }, at) => {
      const [[now], [before]] = [current[at], task[at]];
      if (JSON.stringify(now.answer) !== JSON.stringify(before.answer))
        fill(body, partBody(marks.results, current, at, isPaper));
      if (now.answer.reading && now.answer.reading !== before.answer.reading)
        status.show([
          `${now.question.id}: `,
          verdictBadge(now),
          " ",
          withBoards(now.answer.reasons[0]?.text ?? ""),
        ]);
      fields.show(current[at]);
    });
    task = current;
    reveal();
  }
  const rest =
    parts.length > 1 && button("Give full points where there are none", fillEmpty, { class: "controls" });
  const photos = scans && scansView(scans, host);
  /** Turns the photos' pages without leaving the field. @param {KeyboardEvent} event */
  function turnPage(event) {
    const sign = { PageUp: -1, PageDown: 1 }[event.key];
    if (!photos || !sign) return;
    event.preventDefault();
    photos.scrollBy(0, (sign * photos.clientHeight) / 2);
  }
  const how = [task.some(([{ question }]) => takesReading(question)) && HOW_TO_ENTER, photos && HOW_TO_TURN];
  const paper = el("div", {}, isPaper && quiet(how), cards, rest);
  paper.addEventListener("keydown", turnPage);
  return {
    top: isPaper && el("h3", {}, el("bdi", {}, namesOf(task.flat())), `: ${count(parts.length, "answer")}`),
    node: photos ? el("div", { class: "scanned" }, photos, paper) : paper,
    foot: !isPaper && parts[0].fields.node,
    begin: () => begin(0),
    check: () => parts.every(({ fields }) => fields.check()),
    openSlots: () => task.flatMap((cases, at) => (finished.has(at) ? [] : cases.map(({ slot }) => slot))),
    reveal,
    update,
  };
}
