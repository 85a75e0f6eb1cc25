// Lays out the workshop.
import { boardOrCode } from "../common/board.js";
import { button, el, masthead } from "../common/dom.js";
import { checkpoint } from "./checkpoint.js";
import { workedExample } from "./example.js";
import { finishSection, nameRow, saveSheet } from "./finish.js";
import { glance } from "./glance.js";
import { lesson } from "./lesson.js";
import { otherPairs } from "./pairs.js";
import { ownBoard } from "./routes.js";
import { layerSearch } from "./search.js";
import { watchWork } from "./work.js";

/** @param {Exhibit} exhibit */
function exhibitOf(exhibit) {
  switch (exhibit.show) {
    case "puzzle":
      return glance(exhibit.puzzles.map((at) => lesson.puzzles[at]));
    case "board":
      return ownBoard(lesson.puzzles[exhibit.puzzle]);
    case "example":
      return workedExample(lesson.puzzles[exhibit.puzzle], exhibit.slides);
    case "search":
      return layerSearch(lesson.puzzles[exhibit.puzzle], exhibit);
    case "pairs":
      return otherPairs(exhibit.pairs, exhibit.puzzle);
    case "absent":
      return el(
        "p",
        { class: "note" },
        `This page goes without ${exhibit.what}: the puzzle is too large, or there is nothing to show.`,
      );
  }
}

/** @param {string} html The instructor's Markdown, with any markup of its own already escaped. */
function prose(html) {
  const node = el("div", { class: "prose" });
  node.innerHTML = html;
  for (const code of node.querySelectorAll("code"))
    code.replaceWith(boardOrCode(code.textContent, lesson.puzzles[0]));
  return node;
}

/** @param {Checkpoint[]} all */
function progressBar(all) {
  const needed = all.filter(({ question }) => !question.extra);
  const [meter, words] = [
    el("progress", { max: needed.length, "aria-label": "Checkpoints done" }),
    el("span"),
  ];
  const saved = el("span", { class: "quiet", role: "status" });
  watchWork(() => {
    meter.value = needed.filter(({ isDone }) => isDone()).length;
    words.textContent = `${meter.value} of ${needed.length}`;
    saved.textContent = "";
  });
  const save = button("Save answers", () => (saved.textContent = `Saved as ${saveSheet(all)}`), {
    class: "primary",
  });
  return el(
    "aside",
    { class: "progress controls", "aria-label": "Progress" },
    el("div", { class: "page row" }, meter, words, saved, save),
  );
}

/** @type {Checkpoint[]} */
const allCheckpoints = [];
const sections = lesson.sections.map(({ title, html, exhibit, questions }, at) => {
  const own = questions.map((question) => checkpoint(lesson.questions[question]));
  allCheckpoints.push(...own);
  return el(
    "section",
    { id: `part-${at + 1}` },
    el("h2", {}, title),
    prose(html),
    exhibit && exhibitOf(exhibit),
    el(
      "div",
      { class: "checkpoints" },
      own.map(({ node }) => node),
    ),
  );
});
sections.push(finishSection(allCheckpoints));
document.body.append(
  progressBar(allCheckpoints),
  masthead(lesson.isPractice ? "Workshop" : "Assessment", lesson.title, sections, nameRow()),
  el("main", { class: "page" }, sections),
);
