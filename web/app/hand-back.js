// The section in which the scores, the gradebook and all results are downloaded.
import { withBoards } from "../common/board.js";
import { button, count, download, el, fill, formatNumber, quiet } from "../common/dom.js";
import { invalidPoints } from "../report/unsaved.js";
import { activity } from "./activity.js";
import { NOT_KEPT } from "./class-list.js";
import { downloadName } from "./school-class.js";

const UNREVIEWED_LISTED = 200;

/** @param {ClassView["unreviewed"]} unreviewed */
function unreviewedList(unreviewed) {
  const more = unreviewed.length - UNREVIEWED_LISTED;
  const item = (/** @type {string[]} */ [student, question, why]) =>
    el("li", {}, el("b", {}, el("bdi", {}, student)), withBoards(`, ${question}: ${why}`));
  return el(
    "div",
    { class: "scroll unreviewed", role: "group", "aria-label": "Answers that wait", tabindex: 0 },
    el(
      "ul",
      {},
      unreviewed.slice(0, UNREVIEWED_LISTED).map(item),
      more > 0 && el("li", {}, `and ${formatNumber(more)} more`),
    ),
  );
}

/** A homework that may be in none of the teacher's files goes into the zip. @param {SchoolClass} entry @returns {TextFile[]} */
function homeworkFiles({ homework: { name, text, isEdited }, isCarriedOn }) {
  return isEdited || isCarriedOn ? [{ name: /\.toml$/i.test(name) ? name : "rubric.toml", text }] : [];
}

/** @param {import("./class-run.js").ClassRun} classRun @param {OpenClass} kept */
export function handBackSection(classRun, kept) {
  const { entry } = kept;
  const work = activity(classRun.engine);
  /** @type {ClassView | undefined} */
  let view;
  /** @type {Marks | undefined} */
  let marks;
  const [aboutGradebook, waiting] = [quiet(), el("div")];

  /** Returns a sentence about all that does not count yet, if there is any. */
  function whatWaits() {
    const number = view?.unreviewed.length ?? 0;
    const waits = `${count(number, "answer")} still ${number === 1 ? "waits" : "wait"} for you. Those students’ totals are not final, and their cells in a gradebook stay as they were.`;
    return [number > 0 && waits, marks && invalidPoints(marks)].filter(Boolean).join(" ");
  }

  /** @param {string} ending @param {Parameters<typeof classRun.file>[0]} [request] */
  function save(ending, request = { do: "output", name: ending }) {
    const name = downloadName(entry, ending);
    work.perform(`Making ${name}`, async () => {
      download(name, await classRun.file(request));
      if (!whatWaits()) return `Downloaded ${name}.`;
      work.show(`Downloaded ${name}, but it is not complete. ${whatWaits()}`, "wait");
    });
  }

  /** @param {string} label @param {string} about @param {() => void} action @param {Child[]} more */
  const item = (label, about, action, ...more) =>
    el("div", { class: "download" }, button(label, action), el("div", {}, el("p", {}, about), more));
  const gradebook = item(
    "Download the gradebook",
    "Your platform’s gradebook with the scores filled in, to import there.",
    () => view?.gradebook && save(view.gradebook.name),
    aboutGradebook,
  );
  const card = el(
    "div",
    { class: "card" },
    waiting,
    gradebook,
    item(
      "Download the scores",
      "A table of each student’s points, which opens in Excel or Google Sheets.",
      () => save("scores.csv"),
    ),
    item(
      "Download the feedback slips",
      "A slip for each student, to print and cut apart, or to save one by one.",
      () => save("feedback.html"),
    ),
    item(
      "Download results",
      "A zip of everything: the scores, a feedback file for each student, the report and your marks. Keep it, to carry on later.",
      () => save("results.zip", { do: "zip", extra: homeworkFiles(entry) }),
    ),
    work.node,
  );
  const notYet = quiet("Once a class is graded, its scores and feedback can be downloaded here.");

  /** @param {ClassView} newer @param {Marks} itsMarks */
  function show(newer, itsMarks) {
    [view, marks] = [newer, itsMarks];
    gradebook.hidden = !view.gradebook;
    fill(aboutGradebook, withBoards(view.gradebook?.summary ?? ""));
    const list =
      view.unreviewed.length > 0 &&
      el("details", {}, el("summary", {}, "See what waits"), unreviewedList(view.unreviewed));
    fill(
      waiting,
      whatWaits() !== "" && el("p", { class: "note wait" }, whatWaits()),
      list,
      kept.isAtRisk && el("p", { class: "note bad" }, NOT_KEPT),
    );
  }

  /** @param {boolean} isReady */
  function setReady(isReady) {
    [card.hidden, notYet.hidden] = [!isReady, isReady];
    work.show(null);
  }

  /** The next download tells of a failure that is not shown here. */
  function applyMarks() {
    if (!work.isBusy()) return work.perform("Applying the marks", () => classRun.settle());
    classRun.settle().catch(() => {});
  }
  const node = el("section", { id: "hand-back" }, el("h2", {}, "4. Hand back"), notYet, card);
  return { node, show, setReady, applyMarks };
}
