// The downloads that a teacher gives to students.
import { withBoards } from "../common/board.js";
import { button, download, el, linkButton, quiet } from "../common/dom.js";
import { activity } from "./activity.js";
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

/** @param {Preview} preview */
function isSeeded({ puzzles }) {
  return puzzles.some(({ seed }) => seed !== null);
}

/** @param {HomeworkDraft} draft @param {() => void} takeNames Takes in the names that were just typed. @param {HomeworkHost} host */
export function handoutsCard(draft, takeNames, { roster: rosterSource, fileName }) {
  const engine = draft.solver;
  const work = activity(engine);
  const plain = button("Download the handout", () => downloadHandout("handout.zip"), { class: "primary" });
  /** The text that the last message is about. */
  let shownText = "";

  /** @param {keyof typeof HANDOUTS} kind */
  async function downloadHandout(kind) {
    takeNames();
    const { homework, tables, preview } = await draft.settled();
    const { roster, choices } = rosterSource.current();
    const only = kind.endsWith(".html") ? kind : null;
    const isForEach =
      kind === "handouts.zip" || isSeeded(preview) || (kind === "worksheet.html" && Boolean(roster));
    if (isForEach && !roster) {
      const choose = linkButton("choose a list", rosterSource.browse);
      return work.show(
        ["This needs your students. Type their names above, or ", choose, ". Then try again."],
        "wait",
      );
    }
    const write = async () => {
      const request = {
        rubric: homework,
        roster: isForEach ? roster : null,
        choices,
        key: kind === "key.zip",
      };
      const { value: notes, file } = await engine.ask({ do: "handout", only, ...request });
      const name = fileName(kind);
      download(name, file);
      if (kind !== "key.zip" && kind !== "tiles.html") draft.note({ givenOut: tables });
      const save = homework.isUnsaved ? ["Save the homework too. You need it to grade the answers."] : [];
      return withBoards(
        [`${only ? "Open" : "Unpack"} ${name}. ${HANDOUTS[kind]}`, ...save, ...notes].join("\n"),
      );
    };
    work.perform("Making the handout", write, (answers) => {
      rosterSource.choose(answers);
      downloadHandout(kind);
    });
  }

  async function downloadPage() {
    const { homework, tables, preview } = await draft.settled();
    work.perform("Making the page", async () => {
      const { value } = await engine.ask({ do: "studentsRubric", rubric: homework });
      download("check.html", studentsPage(value, preview.title));
      draft.note({ givenOut: tables });
      return "Give students check.html, or put it on your course’s site.";
    });
  }

  const node = el(
    "div",
    { class: "card", hidden: true },
    el("h3", {}, "Give it to your students"),
    quiet("The handout is a page in which students play the puzzle and answer the questions."),
    el(
      "div",
      { class: "row" },
      plain,
      button("Download one for each student", () => downloadHandout("handouts.zip")),
      button("Download the answer key", () => downloadHandout("key.zip")),
    ),
    quiet("For work on paper. With a list of students, each gets a sheet with their name."),
    el(
      "div",
      { class: "row" },
      button("Download the worksheet", () => downloadHandout("worksheet.html")),
      button("Download tiles to cut out", () => downloadHandout("tiles.html")),
    ),
    quiet("You can also give them a copy of this page in which to check their work. ", NOT_FOR_TESTS),
    button("Download a page for checking", downloadPage),
    work.node,
  );

  /** @param {EditorView} view */
  function show({ homework, preview }) {
    node.hidden = preview.mistakes.length > 0 || preview.questions.length === 0;
    if (shownText !== homework.text) work.show(null);
    shownText = homework.text;
    plain.hidden = isSeeded(preview);
  }
  return { node, show };
}
