// The class report, as a function of its data.
import { count, el, fill, pageHeader, quiet } from "../common/dom.js";
import { attentionSection, markingStart } from "./attention.js";
import { markingDialog } from "./marking.js";
import { Marks } from "./marks.js";
import { redraw, rememberFocus } from "./redraw.js";
import { adoptReleasedDrafts } from "./released-drafts.js";
import { Results } from "./results.js";
import { questionsSection, scoresSection } from "./scores.js";
import { studentDialog } from "./student.js";
import { studentsSection } from "./table.js";
import { unsavedBar } from "./unsaved.js";

/**
 * Ignores the second click of a double click if the first has put something else under the pointer, such as the next
 * student's button.
 * @param {HTMLElement} root
 */
function ignoreStrayClicks(root) {
  /** @type {EventTarget | null} */
  let first = null;
  /** @param {MouseEvent} event */
  function guard(event) {
    const target = event.target instanceof Element ? (event.target.closest("button") ?? event.target) : null;
    if (event.type === "mousedown" && event.detail < 2) first = target;
    if (event.detail < 2 || target === first || !(first instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  root.addEventListener("mousedown", guard, true);
  root.addEventListener("click", guard, true);
}

/** Opens every folded or paged list for printing, and restores them afterwards. @param {HTMLElement} root */
function unfoldForPrint(root) {
  const folded = [...root.querySelectorAll("details")].filter((part) => !part.open);
  const tellPagers = (/** @type {string} */ type) =>
    root.querySelectorAll(".pager").forEach((pager) => pager.dispatchEvent(new Event(type)));
  for (const part of folded) part.open = true;
  tellPagers("beforeprint");
  function restore() {
    for (const part of folded) part.open = false;
    tellPagers("afterprint");
  }
  addEventListener("afterprint", restore, { once: true });
}

/**
 * Makes `dialog` give the focus back even if what opened it has been drawn again meanwhile.
 * @template {unknown[]} A
 * @param {HTMLElement} root @param {HTMLDialogElement} dialog @param {(...args: A) => void} open
 */
function returningFocus(root, dialog, open) {
  return (/** @type {A} */ ...args) => {
    dialog.addEventListener("close", rememberFocus(root), { once: true });
    open(...args);
  };
}

/**
 * Draws the report in `root`. `update` shows newer results of the same class, and
 * keeps the reader's place: the open dialogs and lists, the search, the order and the focus.
 * @param {HTMLElement} root @param {ReportData} data @param {Drafts} drafts @param {ReportHost} host
 */
export function mountReport(root, data, drafts, host) {
  const marks = new Marks(new Results(data), drafts);
  adoptReleasedDrafts(marks);
  const marking = markingDialog(marks, host);
  const student = studentDialog(marks, host, {
    overrule: returningFocus(root, marking.node, marking.openApart),
    enter: returningFocus(root, marking.node, marking.openPaper),
  });
  /** @type {ReportView} */
  const view = {
    marks,
    openMarking: returningFocus(root, marking.node, marking.open),
    openStudent: returningFocus(root, student.node, student.open),
    remedyButton: host.remedyButton,
    firstShown: new Map(),
    search: "",
    order: null,
  };
  const [start, unsaved, page] = [markingStart(view, finishMarking), unsavedBar(view, host), el("div")];

  function drawPage() {
    const { run, students } = marks.results;
    const sections = [
      attentionSection(view, start.node),
      scoresSection(marks.results),
      questionsSection(view),
      studentsSection(view),
      ...(host.sets?.ofClass(marks.results) ?? []),
    ];
    if (host.apply) return fill(page, sections);
    const about = `${count(students.length, "student")}, graded by ${run.rubric.name}. This page shows right answers and everyone's work, so keep it to yourself.`;
    fill(
      page,
      pageHeader("Class report", run.rubric.title, sections, quiet(about)),
      el("main", { class: "page" }, sections),
    );
  }
  function showMarks() {
    for (const part of [start, unsaved, student, marking]) part.update();
  }
  function finishMarking() {
    showMarks();
    host.apply?.();
  }
  /** @param {ReportData} newer */
  function update(newer) {
    marks.use(new Results(newer));
    adoptReleasedDrafts(marks);
    redraw(page, drawPage);
    showMarks();
  }
  marking.node.addEventListener("close", finishMarking);
  drafts.addEventListener("change", unsaved.update, { signal: host.signal });
  drafts.addEventListener("elsewhere", showMarks, { signal: host.signal });
  addEventListener("beforeprint", () => unfoldForPrint(root), { signal: host.signal });
  ignoreStrayClicks(root);
  drawPage();
  root.classList.add("report");
  root.append(page, unsaved.node, student.node, marking.node);
  return { marks, update, finishedDrafts: () => marks.release("sent", marking.openSlots()) };
}
