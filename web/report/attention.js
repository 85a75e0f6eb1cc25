// The "Needs you" section: warnings, answers to review and missing work.
import { withBoards } from "../common/board.js";
import { button, count, el, fill, formatNumber, linkButton } from "../common/dom.js";
import { messageView } from "../common/message.js";
import { FREE_TEXT } from "./answer.js";
import { paged } from "./paged.js";
import { queuedCases } from "./queue.js";
import { fullName } from "./results.js";
import { studentLink } from "./student.js";

/**
 * @template T
 * @param {ReportView} view @param {string} title @param {Tone} tone
 * @param {T[]} items @param {(item: T, view: ReportView) => Child} draw
 */
function attentionList(view, title, tone, items, draw) {
  if (items.length === 0) return null;
  const list = el("ul");
  const pages = paged(view, title, list, 10, (/** @type {T} */ item) => el("li", {}, draw(item, view)));
  pages.show(items);
  const summary = el(
    "summary",
    {},
    el("b", {}, title),
    " ",
    el("span", { class: `badge ${tone}` }, formatNumber(items.length)),
  );
  return el("details", { open: tone !== "", "data-key": title }, summary, list, pages.node);
}

/** @param {Case} waiting @param {ReportView} view */
function markingLink(waiting, view) {
  return linkButton(el("bdi", {}, fullName(waiting.student)), () => view.openMarking(waiting));
}

/** @param {Case} waiting @param {ReportView} view */
function reviewItem(waiting, view) {
  const [{ question }, why] = [waiting, waiting.answer.marking?.why];
  return [markingLink(waiting, view), `, ${question.id}`, why !== FREE_TEXT && withBoards(`: ${why}`)];
}

/** @param {Case} waiting One of the student's answers. @param {ReportView} view */
function scanItem(waiting, view) {
  const { scans = [], pending } = waiting.student;
  return [markingLink(waiting, view), `: ${count(scans.length, "file")}, worth ${count(pending, "point")}`];
}

/** @param {Results} results @param {ReportStudent} student */
function missingOf({ run, answers }, student) {
  return run.questions.filter(
    ({ extra }, at) => !extra && answers[student.answers[at]].verdict === "missing",
  );
}

/** @param {ReportStudent} student @param {ReportView} view */
function missingItem(student, view) {
  const { results } = view.marks;
  const ids = missingOf(results, student).map(({ id }) => id);
  const isAll = ids.length === results.run.questions.filter(({ extra }) => !extra).length;
  return [
    studentLink(view, student),
    `: ${isAll ? "no answer was found" : ids.length > 4 ? count(ids.length, "question") : ids.join(", ")}`,
  ];
}

/**
 * Describes a change of mark. An empty mark is one that its run does not have.
 * @param {string} was @param {string} is
 */
function changeText(was, is) {
  if (!was) return `new, ${is}`;
  if (!is) return `gone, was ${was}`;
  return `${was} → ${is}`;
}

/** @param {Change} change @param {ReportView} view */
function changeItem({ student: id, before, after, questions }, view) {
  const student = view.marks.results.studentWithId(id);
  const each = questions.map(([name, was, is]) => `${name} ${changeText(was, is)}`);
  return [
    student ? studentLink(view, student) : id,
    `: ${changeText(before, after)}`,
    each.length > 0 && ` (${each.join("; ")})`,
  ];
}

/** @param {{ slot: string, draft: Draft }} stray @param {ReportView} view */
function strayItem({ slot, draft: { student, question, points, comment } }, { marks }) {
  const words = el("bdi", {}, `${student}, ${question}: ${[points, comment].filter(Boolean).join(", ")}`);
  function discard() {
    marks.drafts.reload();
    marks.drafts.store({ [slot]: null });
    fill(item, el("s", {}, words));
  }
  const item = el("span", {}, words, " ", button("Discard", discard, { class: "link controls" }));
  return item;
}

/**
 * Returns the buttons that open the queue and accept the proposals, with a tally, and a function that counts again.
 * @param {ReportView} view @param {() => void} onMarked
 */
export function markingStart(view, onMarked) {
  const [{ marks }, words] = [view, el("span")];
  let accepting = {};
  const open = button("Mark answers", () => view.openMarking(), { class: "primary" });
  /** @param {() => void} change */
  function press(change) {
    change();
    open.focus({ preventScroll: true });
    onMarked();
  }
  const accept = button("", () => press(() => marks.keep(marks.proposals(), (accepting = {}))));
  const undo = button("Undo accepting", () => press(() => marks.undo()));
  const node = el("div", { class: "row controls start" }, open, accept, undo, words);
  function update() {
    const [cases, proposed] = [queuedCases(marks), marks.proposals().length];
    const marked = cases.filter((one) => marks.isMarked(one)).length;
    fill(words, `${formatNumber(marked)} of ${count(cases.length, "answer")} marked`);
    fill(accept, `Accept all proposals (${formatNumber(proposed)})`);
    [node.hidden, accept.hidden] = [cases.length === 0, proposed === 0];
    undo.hidden = marks.lastStep !== accepting;
  }
  update();
  return { node, update };
}

/**
 * Returns which list an answer that waits for review belongs in.
 * @param {Case} waiting
 */
function kindOf({ student, question, answer }) {
  if (student.scans && answer.verdict === "pending" && answer.text === "" && question.source !== "program")
    return "scan";
  if (answer.verdict === "unreadable") return "unreadable";
  if (answer.marking?.why === FREE_TEXT) return "essay";
  return "doubt";
}

/** @param {ReportView} view @param {HTMLElement} start What `markingStart` made. */
export function attentionSection(view, start) {
  const { run, counted, reviewCases } = view.marks.results;
  const waiting = reviewCases.filter(({ answer }) => answer.marking?.why);
  const ofKind = (/** @type {ReturnType<typeof kindOf>} */ kind) =>
    waiting.filter((one) => kindOf(one) === kind);
  const firstScanned = new Map(
    ofKind("scan")
      .reverse()
      .map((one) => [one.student, one]),
  );
  const strays = view.marks.held().filter(({ marked }) => !marked);
  const lists = [
    attentionList(view, "Warnings", "bad", run.warnings, (warning) =>
      messageView(warning, { action: view.remedyButton }),
    ),
    attentionList(view, "Marks in this browser for work that has changed", "wait", strays, strayItem),
    attentionList(view, "Answers to review", "wait", ofKind("doubt"), reviewItem),
    attentionList(view, "Unreadable answers", "bad", ofKind("unreadable"), reviewItem),
    attentionList(view, "Photos and PDFs to mark", "wait", [...firstScanned.values()].reverse(), scanItem),
    attentionList(view, "Written answers to mark", "", ofKind("essay"), reviewItem),
    attentionList(
      view,
      "Students with missing work",
      "",
      counted.filter((student) => missingOf(view.marks.results, student).length > 0),
      missingItem,
    ),
    attentionList(view, "Changed marks", "", run.changes, changeItem),
    attentionList(view, "Puzzles that students share", "", run.shared, ({ puzzle, start, students: ids }) =>
      withBoards(`${puzzle}, from \`${start}\`: ${ids.join(", ")}`),
    ),
    attentionList(view, "Unused files", "", run.unused, ({ path, reason }) => [
      el("code", {}, el("bdi", {}, path)),
      withBoards(` ${reason}`),
    ]),
  ];
  return el(
    "section",
    { id: "attention" },
    el("h2", {}, "Needs you"),
    el(
      "div",
      { class: "card attention" },
      start,
      lists.some(Boolean) ? lists : el("p", {}, "Nothing. Every answer is marked."),
    ),
  );
}
