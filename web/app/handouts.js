// The downloads that a teacher gives to students.
import { withBoards } from "../common/board.js";
import { button, download, el } from "../common/dom.js";
import { activity } from "./activity.js";
import { checkbox } from "./forms.js";
import { studentsPage } from "./page-data.js";

export const NOT_FOR_TESTS = "This page can work out every answer, so it is not for a closed test.";
/** The name of each download, and what to do with it. */
const HANDOUTS = {
  "handout.zip": "Give students workshop.html. They answer in it, and hand in the file that it saves.",
  "handouts.zip": "It has a folder for each student. Give each student their own workshop.html.",
  "key.zip": "The right answers are in worksheet.html and answers.txt. Keep them to yourself.",
  "worksheet.html": "Print it. If it has a sheet for each student, print on one side of the paper.",
  "tiles.html": "Print one for each student or table.",
};

/**
 * @param {import("./engine.js").Engine} engine
 * @param {() => Homework} current @param {(change: RubricChange) => void} onChange
 * @param {HomeworkHost} host
 */
export function handoutsCard(engine, current, onChange, { roster: rosterSource, fileName }) {
  const work = activity(engine);
  const practice = checkbox("It is for practice: the handout tells students the answers", (isPractice) =>
    onChange({ kind: "purpose", purpose: isPractice ? "practice" : "assessment" }),
  );
  const plain = button("Download the handout", () => downloadHandout("handout.zip"), { class: "primary" });
  let [title, isSeeded, wereMade] = ["", false, false];

  /** @param {keyof typeof HANDOUTS} kind */
  function downloadHandout(kind) {
    const { roster, choices } = rosterSource.current();
    const only = kind.endsWith(".html") ? kind : null;
    const isForEach = kind === "handouts.zip" || isSeeded || (kind === "worksheet.html" && Boolean(roster));
    if (isForEach && !roster) {
      const choose = button("Choose the list", rosterSource.browse, { class: "link" });
      return work.show(["This needs the list of your students. ", choose, ", and then try again."], "wait");
    }
    const write = async () => {
      const request = {
        rubric: current(),
        roster: isForEach ? roster : null,
        choices,
        key: kind === "key.zip",
      };
      const { value: notes, file } = await engine.ask({ do: "handout", only, ...request });
      const name = fileName(kind);
      download(name, file);
      wereMade ||= kind !== "key.zip" && kind !== "tiles.html";
      const save = current().isUnsaved ? ["Save the homework too. You need it to grade the answers."] : [];
      return withBoards(
        [`${only ? "Open" : "Unpack"} ${name}. ${HANDOUTS[kind]}`, ...save, ...notes].join("\n"),
      );
    };
    work.perform("Making the handout", write, (answers) => {
      rosterSource.choose(answers);
      downloadHandout(kind);
    });
  }

  function downloadPage() {
    work.perform("Making the page", async () => {
      const { value } = await engine.ask({ do: "studentsRubric", rubric: current() });
      download("check.html", studentsPage(value, title));
      return "Give students check.html, or put it on your course’s site.";
    });
  }

  const node = el(
    "div",
    { class: "card", hidden: true },
    el("h3", {}, "Give it to your students"),
    el(
      "p",
      { class: "quiet" },
      "The handout is a page in which students play the puzzle and answer the questions.",
    ),
    practice.node,
    el(
      "div",
      { class: "row" },
      plain,
      button("Download one for each student", () => downloadHandout("handouts.zip")),
      button("Download the answer key", () => downloadHandout("key.zip")),
    ),
    el(
      "p",
      { class: "quiet" },
      "For work on paper. With a list of students, each gets a sheet with their name.",
    ),
    el(
      "div",
      { class: "row" },
      button("Download the worksheet", () => downloadHandout("worksheet.html")),
      button("Download tiles to cut out", () => downloadHandout("tiles.html")),
    ),
    el(
      "p",
      { class: "quiet" },
      "You can also give them a copy of this page in which to check their work. ",
      NOT_FOR_TESTS,
    ),
    button("Download a page for checking", downloadPage),
    work.node,
  );

  /** @param {Preview} preview */
  function show(preview) {
    title = preview.title;
    node.hidden = preview.mistakes.length > 0;
    work.show(null);
    practice.input.checked = preview.isPractice;
    isSeeded = plain.hidden = preview.puzzles.some(({ seed }) => seed !== null);
  }
  return { node, show, wereMade: () => wereMade };
}
