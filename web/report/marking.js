// The dialog in which a person goes through the queue of answers, overrules one mark, or enters a student's paper.
import {
  button,
  count,
  el,
  enable,
  fill,
  formatNumber,
  linkButton,
  loadStored,
  saveStored,
  statusLine,
} from "../common/dom.js";
import { queueControls } from "./queue-controls.js";
import { WHOLE_QUEUE, buildQueue, findTask, isTaskMarked } from "./queue.js";
import { redraw } from "./redraw.js";
import { taskView } from "./task.js";
import { saveMarks } from "./unsaved.js";

/** Returns the filter and the slot of the answer at which the marker last was. @param {string} key */
function loadPlace(key) {
  const stored = loadStored(key);
  /** @type {QueueFilter} */
  const filter = { ...WHOLE_QUEUE, ...Object(stored.filter), search: "" };
  return { filter, slot: String(stored.slot) };
}

/** @param {Marks} marks @param {ReportHost} host */
export function markingDialog(marks, host) {
  let filter = WHOLE_QUEUE;
  /** @type {MarkingTask[]} */
  let queue = [];
  /** The slots of the tasks that passed the filter when it was chosen. @type {Set<string>} */
  let listed = new Set();
  let at = 0;
  /** @type {MarkingTask} */
  let task = [];
  /** Whether the dialog is on one answer apart from the queue, in which the marker's place stays as it is. */
  let isApart = false;
  /** Whether that is all of one student's answers. */
  let isOnPaper = false;
  /** @type {ReturnType<typeof taskView> | undefined} */
  let shown;

  const status = statusLine();
  const title = el("h2", { id: "marking-title", "aria-live": "polite" });
  const [who, work, foot] = [el("div", { class: "who" }), el("div"), el("div")];
  const controls = queueControls(marks, {
    filter: (chosen) => (useFilter(chosen), showTask(resumeAt())),
    jump: (number) => moveTo(Math.max(1, Math.min(number, queue.length)) - 1),
    begin: () => shown?.begin(),
  });
  const back = button("Previous", () => moveTo(at - 1));
  const next = button("Next", () => moveTo(at + 1), { class: "primary" });
  const undo = button("Undo", undoMark);
  const close = () => shown?.check() !== false && node.close();
  const save = host.apply
    ? button("Done", close)
    : button("Save the marks file", () => status.show(...saveMarks(marks)));
  const top = el(
    "div",
    { class: "row spread top" },
    title,
    who,
    button("Close", close, { class: "controls close" }),
  );
  const marker = el(
    "div",
    { class: "marker" },
    foot,
    el("div", { class: "row spread controls" }, el("span", { class: "row" }, back, next, undo), save),
    status.node,
  );
  const node = el(
    "dialog",
    {
      class: "marking",
      "aria-labelledby": "marking-title",
      cancel: (event) => shown?.check() === false && event.preventDefault(),
    },
    top,
    controls.node,
    work,
    marker,
  );
  // The top and the foot stay in place, and the work must keep clear of them.
  const edges = new ResizeObserver(() => {
    node.style.setProperty("--top", `${top.offsetHeight}px`);
    node.style.setProperty("--foot", `${marker.offsetHeight}px`);
    shown?.reveal();
  });
  for (const edge of [top, marker]) edges.observe(edge);

  /** @param {QueueFilter} chosen */
  function useFilter(chosen) {
    [filter, queue, at] = [chosen, buildQueue(marks, chosen), 0];
    listed = new Set(filter.state ? queue.map(([[first]]) => first.slot) : []);
    controls.show(filter);
  }

  /**
   * Returns the index of the task to go on with: the next without a mark from `place` on, or else the first such task
   * that is in review, or else any. If all are marked, it is `place`.
   */
  function resumeAt(place = -1) {
    const unmarked = [...queue.keys()].filter((index) => !isTaskMarked(marks, queue[index]));
    const ahead = unmarked.find((index) => place >= 0 && index >= place);
    const waiting = unmarked.find((index) => queue[index].some(([{ answer }]) => answer.marking?.why));
    return ahead ?? waiting ?? unmarked[0] ?? Math.max(0, place);
  }

  function showPosition() {
    const position = `Answer ${formatNumber(at + 1)} of ${formatNumber(queue.length)}`;
    title.textContent = isApart
      ? isOnPaper
        ? "On paper"
        : "One mark"
      : queue.length > 0
        ? position
        : "No answers";
    controls.node.hidden = back.hidden = isApart;
    next.textContent = isApart ? "Done" : "Next";
    enable(back, at > 0);
    enable(undo, marks.lastStep !== undefined);
    enable(next, queue.length > 0);
  }

  /** @param {number} to An index into the queue. */
  function showTask(to) {
    [at, task] = [to, queue[to] ?? []];
    shown = queue[at] && taskView(marks, task, host, status, () => moveTo(at + 1), isOnPaper);
    fill(who, shown?.top);
    fill(work, shown?.node ?? el("p", { class: "note" }, "No answer passes the filter."));
    fill(foot, shown?.foot);
    status.show(null);
    showPosition();
    if (!isApart) saveStored(marks.drafts.keys.place, { filter, slot: task[0]?.[0].slot });
  }

  /** Shows a task from its top, ready for its points. @param {number} to */
  function beginTask(to) {
    showTask(to);
    if (!node.open) node.showModal();
    if (!shown) controls.node.open = true;
    node.scrollTop = 0;
    shown?.begin();
  }

  /** @param {number} to */
  function moveTo(to) {
    if (!shown?.check()) return;
    host.apply?.();
    if (to < queue.length) return beginTask(to);
    if (isApart) return node.close();
    const open = queue.filter((other) => !isTaskMarked(marks, other)).length;
    const first = linkButton("Go to the first of them", () => moveTo(resumeAt()));
    status.show([
      "That was the last. ",
      open > 0 ? [`${count(open, "answer")} without a mark. `, first] : !host.apply && "Now save.",
    ]);
    save.focus();
  }

  /** Undoes the last mark, and shows its answer. */
  function undoMark() {
    const undone = marks.undo();
    if (undone.length === 0) return showPosition();
    const found = findTask(queue, undone[0].slot);
    if (found >= 0) beginTask(found);
    else open(undone[0]);
    status.show(`Undone: ${count(undone.length, "mark")}.`);
    host.apply?.();
  }

  /** Opens the dialog on one answer alone. @param {Case} marked */
  function openApart(marked) {
    [isApart, isOnPaper, queue] = [true, false, [[[marked]]]];
    beginTask(0);
  }

  /** Opens the dialog on all of a student's answers, which they may have handed in on paper. @param {ReportStudent} student */
  function openPaper(student) {
    const cases = marks.results.casesOf(student).filter(({ question }) => !question.isVoid);
    [isApart, isOnPaper, queue] = [true, true, cases.length > 0 ? [cases.map((marked) => [marked])] : []];
    beginTask(0);
  }

  /** Opens the queue at an answer, or else where the marker left it. @param {Case} [marked] */
  function open(marked) {
    const place = loadPlace(marks.drafts.keys.place);
    isApart = isOnPaper = false;
    useFilter(place.filter);
    const found = findTask(queue, marked?.slot ?? place.slot);
    // Typing at once must not overwrite the mark that was given last.
    if (!marked) return beginTask(resumeAt(found));
    if (found >= 0) return beginTask(found);
    const whole = buildQueue(marks, WHOLE_QUEUE);
    [isApart, queue] = [true, [whole[findTask(whole, marked.slot)] ?? [[marked]]]];
    beginTask(0);
  }

  /** Shows newer results, or marks from another window. The task stays unless one of its answers changed. */
  function update() {
    if (!node.open) return;
    const current = task.map((part) => part.flatMap((marked) => marks.currentCase(marked) ?? []));
    const isSame = task.length > 0 && current.flat().length === task.flat().length;
    if (isApart && !isSame) return node.close();
    queue = isApart ? [current] : buildQueue(marks, filter, listed);
    const found = isSame ? findTask(queue, current[0][0].slot) : -1;
    if (found < 0) return showTask(Math.max(0, Math.min(at, queue.length - 1)));
    [at, task] = [found, current];
    redraw(node, () => shown?.update(current));
    showPosition();
  }
  node.addEventListener("input", () => enable(undo, marks.lastStep !== undefined));
  const openSlots = () => (node.open && shown?.openSlots()) || [];
  return { node, open, openApart, openPaper, update, openSlots };
}
