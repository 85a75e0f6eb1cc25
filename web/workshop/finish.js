// The end of the workshop: saving the sheet, the certificate, and starting afresh.
import { miniBoard, withBoards } from "../common/board.js";
import { button, count, download, el, fill, quiet, statusLine } from "../common/dom.js";
import { analyseRoute } from "./analysis.js";
import { answeredSlides } from "./route-answer.js";
import { otherWork, sheetName, sheetText } from "./sheet.js";

/**
 * Makes a button that downloads the sheet, and a line that says so until the work changes.
 * @param {Workshop} workshop @param {Checkpoint[]} checkpoints @param {string} label
 */
export function saveButton({ lesson, work }, checkpoints, label) {
  const status = statusLine();
  work.watch(() => status.show(""));
  function save() {
    const { name } = work.record;
    const [file, hasName] = [sheetName(lesson, name), Boolean(name.trim() || lesson.owner)];
    download(file, sheetText(lesson, name, checkpoints));
    const advice = hasName ? ". Hand in that file." : ", with no name. Give your name, and save again.";
    const words = [`Saved as ${file}${advice}`, ...otherWork(lesson)];
    status.show(words.join(" "), hasName && words.length === 1 ? "good" : "wait");
  }
  return { node: button(label, save, { class: "primary" }), status: status.node };
}

/** @param {Workshop} workshop */
function certificate({ lesson, work, routes }) {
  const [route] = routes.all;
  const slides = routes.all.length === 1 && !route.question.extra && answeredSlides(route);
  const played = slides && analyseRoute(route.puzzle, slides);
  const best = played && played.cost === route.puzzle.optimum ? ", which nobody can beat" : "";
  return el(
    "div",
    { class: "certificate" },
    el("h3", { class: "eyebrow" }, "Certificate"),
    el("p", { class: "holder" }, work.record.name),
    el("p", {}, "has completed"),
    el("p", { class: "course" }, lesson.title),
    played && [
      miniBoard(played.board, route.puzzle, "large"),
      el("p", {}, `with a route of ${count(played.tiles.length, "move")}${best}`),
    ],
    quiet(new Date().toLocaleDateString("en-GB", { dateStyle: "long" })),
  );
}

/** @param {Workshop} workshop */
function printCertificate(workshop) {
  const sheet = el("div", { id: "only-certificate" }, certificate(workshop));
  document.body.append(sheet);
  addEventListener("afterprint", () => sheet.remove(), { once: true });
  print();
}

/** @param {Work} work */
function afreshDialog(work) {
  const dialog = el(
    "dialog",
    { class: "ask", "aria-labelledby": "afresh" },
    el("h2", { id: "afresh" }, "Start afresh?"),
    el(
      "p",
      {},
      "This clears the name and every answer, here and in the other workshops that this browser has kept. Save the answers first if they are still needed.",
    ),
    quiet(
      "Sheets that were saved stay among the downloads. Firefox keeps each file's work apart, and every browser keeps each website's apart: start afresh in those workshops too.",
    ),
    el(
      "div",
      { class: "row controls" },
      button("Keep the work", () => dialog.close()),
      button("Clear everything", work.startAfresh, { class: "primary" }),
    ),
  );
  return dialog;
}

/**
 * Makes the row at the top of the page that asks for the student's name.
 * @param {Workshop} workshop
 */
export function nameRow({ lesson, work }) {
  const named = () => {
    work.record.name = field.value;
    work.changed();
  };
  const field = el("input", {
    id: "name",
    type: "text",
    maxlength: 80,
    autocomplete: "off",
    value: work.record.name,
    input: named,
    // A personal handout is graded as its owner's work, so the name cannot be changed.
    readonly: Boolean(lesson.owner?.name),
  });
  const dialog = afreshDialog(work);
  const afresh = button("Start afresh", () => dialog.showModal(), { class: "controls" });
  return [el("div", { class: "row name" }, el("label", { for: "name" }, "Your name"), field, afresh), dialog];
}

/**
 * Lists the checkpoints that are still open. After the last one, practice gives a certificate. An assessment
 * gives none, since the page does not know whether its answers are right.
 * @param {Workshop} workshop @param {Checkpoint[]} checkpoints
 */
function reward(workshop, checkpoints) {
  const { lesson, work } = workshop;
  const open = checkpoints.flatMap(({ question, node, status }) => {
    if (question.extra || status().isDone) return [];
    const isUnchecked = question.form.input === "route" && status().isUnchecked;
    return el(
      "li",
      {},
      el("a", { href: `#${node.id}` }, question.id),
      isUnchecked && " (answered, but not checked)",
    );
  });
  if (open.length > 0) {
    const heading = lesson.isPractice
      ? "Your certificate appears here once these checkpoints are done:"
      : "These checkpoints have no whole answer yet:";
    return [el("p", {}, heading), el("ul", { class: "contents" }, open)];
  }
  if (!lesson.isPractice)
    return el("p", {}, "Every checkpoint has an answer. They are marked after you hand in.");
  if (work.record.name.trim() === "")
    return el(
      "p",
      {},
      "All done. ",
      el("a", { href: "#name" }, "Give your name"),
      " to get your certificate.",
    );
  return [
    certificate(workshop),
    el(
      "div",
      { class: "controls" },
      button("Print the certificate", () => printCertificate(workshop)),
    ),
  ];
}

/** Shows the questions that files or a program answer. @param {WorkshopData} lesson */
export function elsewhereSection({ elsewhere }) {
  const card = (/** @type {string[]} */ [id, asked]) =>
    el("div", { class: "card whole" }, el("h3", {}, id), el("p", { class: "prompt" }, withBoards(asked)));
  return el(
    "section",
    { id: "elsewhere" },
    el("h2", {}, "Questions that need your own files"),
    el("p", { class: "note wait" }, "These count towards your mark, but cannot be answered in this page."),
    elsewhere.map(card),
  );
}

/** @param {Workshop} workshop @param {Checkpoint[]} checkpoints */
export function finishSection(workshop, checkpoints) {
  const [box, save] = [
    el("div", { class: "reward" }),
    saveButton(workshop, checkpoints, "Download the sheet"),
  ];
  workshop.work.watch(() => fill(box, reward(workshop, checkpoints)));
  return el(
    "section",
    { id: "finish" },
    el("h2", {}, "Hand in"),
    el(
      "p",
      { class: "prose" },
      "Nothing leaves this page by itself. Download your sheet of answers, finished or not, and hand it in.",
    ),
    otherWork(workshop.lesson).map((words) => el("p", { class: "note wait" }, words)),
    el("div", { class: "controls" }, save.node),
    save.status,
    box,
  );
}
