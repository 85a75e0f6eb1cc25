// Lays out the workshop.
import { boardOrCode } from "../common/board.js";
import { el, pageData, pageHeader } from "../common/dom.js";
import { checkpoint } from "./checkpoint.js";
import { workedExample } from "./example.js";
import { elsewhereSection, finishSection, nameRow, saveButton } from "./finish.js";
import { puzzleOverview } from "./overview.js";
import { otherPairs } from "./pairs.js";
import { ownRoutes } from "./routes.js";
import { layerSearch } from "./search.js";
import { searchSteps } from "./steps.js";
import { openWork } from "./work.js";

const NOT_KEPT =
  "Your work is not being kept: this browser's storage is full or turned off. Save your answers before you leave.";

/** @param {Workshop} workshop @param {Widget} widget */
function drawWidget({ lesson, routes }, widget) {
  switch (widget.show) {
    case "puzzle":
      return puzzleOverview(widget.puzzles.map((at) => lesson.puzzles[at]));
    case "board":
      return routes.board(lesson.puzzles[widget.puzzle]);
    case "example":
      return workedExample(lesson.puzzles[widget.puzzle], widget.slides);
    case "search":
      return layerSearch(lesson.puzzles[widget.puzzle], widget);
    case "steps":
      return searchSteps(lesson.puzzles[widget.puzzle], widget);
    case "pairs":
      return otherPairs(lesson, widget.pairs, widget.puzzle);
    case "absent":
      return el(
        "p",
        { class: "note" },
        `This page goes without ${widget.what}: the puzzle is too large, or there is nothing to show.`,
      );
  }
}

/**
 * @param {WorkshopData} lesson
 * @param {string} html The instructor's Markdown as HTML. Rust has escaped any raw HTML in it.
 */
function prose(lesson, html) {
  const node = el("div", { class: "prose" });
  node.innerHTML = html;
  for (const code of node.querySelectorAll("code"))
    code.replaceWith(boardOrCode(code.textContent, lesson.puzzles[0]));
  return node;
}

/**
 * Makes the bar that stays at the top of the window, with the `warning` in it.
 * @param {Workshop} workshop @param {Checkpoint[]} all @param {HTMLElement} warning
 */
function progressBar(workshop, all, warning) {
  const needed = all.filter(({ question }) => !question.extra);
  const meter = el("progress", { max: needed.length, "aria-label": "Checkpoints done" });
  const [words, save] = [el("span"), saveButton(workshop, all, "Save answers")];
  workshop.work.watch(() => {
    meter.value = needed.filter(({ status }) => status().isDone).length;
    words.textContent = `${meter.value} of ${needed.length}`;
  });
  return el(
    "aside",
    { class: "progress controls", "aria-label": "Progress" },
    el("div", { class: "page row" }, meter, words, save.node),
    el("div", { class: "page" }, warning, save.status),
  );
}

/** @param {WorkshopData} lesson */
function workshopPage(lesson) {
  const warning = el("p", { class: "note bad", role: "alert" });
  const work = openWork(lesson, (isKept) => {
    // A screen reader would repeat a warning that is put in again with every key.
    if (isKept === warning.hasChildNodes()) warning.textContent = isKept ? "" : NOT_KEPT;
  });
  const workshop = { lesson, work, routes: ownRoutes(lesson, work) };
  const checkpoints = lesson.sections.map(({ questions }) =>
    questions.map((at) => checkpoint(workshop, lesson.questions[at])),
  );
  const sections = lesson.sections.map(({ title, html, widget }, at) =>
    el(
      "section",
      { id: `part-${at + 1}` },
      el("h2", {}, title),
      prose(lesson, html),
      widget && drawWidget(workshop, widget),
      el(
        "div",
        { class: "checkpoints" },
        checkpoints[at].map(({ node }) => node),
      ),
    ),
  );
  const hasSheet = lesson.questions.length > 0 || lesson.elsewhere.length === 0;
  if (lesson.elsewhere.length > 0) sections.push(elsewhereSection(lesson));
  if (hasSheet) sections.push(finishSection(workshop, checkpoints.flat()));
  return [
    ...(hasSheet ? [progressBar(workshop, checkpoints.flat(), warning)] : []),
    pageHeader(
      lesson.isPractice ? "Workshop" : "Assessment",
      lesson.title,
      sections,
      hasSheet && nameRow(workshop),
    ),
    el("main", { class: "page" }, sections),
  ];
}

document.body.append(...workshopPage(/** @type {WorkshopData} */ (pageData())));
