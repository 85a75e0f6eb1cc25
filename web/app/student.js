// The student's view: check a route or a whole answer sheet.
import { withBoards } from "../common/board.js";
import { button, el, fill, quiet } from "../common/dom.js";
import { activity } from "./activity.js";
import { drawnPrompt, unstatedParts } from "./editor/question-view.js";
import { AS_TYPED, field, selectOf } from "../common/forms.js";
import { app } from "./page-data.js";
import { Engine, EngineProblem } from "./engine.js";
import { NOT_FOR_TESTS } from "./handouts.js";
import { filePicker, looseFiles } from "./pickers.js";
import { CANNOT_RUN, feedbackView } from "./student-feedback.js";

/** The fields for a puzzle that a student types. */
function boardFields() {
  const [start, goal] = [el("textarea", { rows: 3, ...AS_TYPED }), el("textarea", { rows: 3, ...AS_TYPED })];
  const directions = selectOf([
    ["blank", "the blank goes left"],
    ["tile", "a tile goes left"],
  ]);
  const node = el(
    "div",
    {},
    quiet(
      "Type one row on each line, with spaces between the tiles, and 0 or _ for the blank. Leave the goal empty if the tiles must end in order, with the blank last.",
    ),
    el("div", { class: "boards" }, field("Start", start), field("Goal", goal)),
    field("In my route, “left” means that", directions),
  );
  return { node, values: () => ({ start: start.value, goal: goal.value, directions: directions.value }) };
}

/** Shows a rubric's questions, for the student to choose one. @param {(isRoute: boolean) => void} onChoose */
function questionChooser(onChoose) {
  const [node, prompt, puzzleBox] = [el("div"), el("p", { class: "prompt" }), el("div")];
  let select = selectOf([]);

  /** @param {Preview | null} preview */
  function show(preview) {
    const questions = preview?.questions ?? [];
    const options = questions.map(({ id }) => /** @type {[string, string]} */ ([id, id]));
    select = selectOf([...options, ["", "all of them"]], { change: showPrompt });
    select.value = questions.find(({ isRoute }) => isRoute)?.id ?? "";
    function showPrompt() {
      const question = questions.find(({ id }) => id === select.value);
      const howToLabel =
        "Put each question’s name and a colon before its answer, or choose the file that you will hand in.";
      fill(prompt, question && preview ? drawnPrompt(question, preview.puzzles) : howToLabel);
      fill(puzzleBox, question && preview && unstatedParts(question, preview.puzzles));
      onChoose(!preview || (question?.isRoute === true && !question.how));
    }
    const note =
      questions.some((it) => it.isAboutProgram) && el("p", { class: "note wait" }, withBoards(CANNOT_RUN));
    fill(node, preview && [note, questions.length > 1 && field("Question", select), prompt, puzzleBox]);
    showPrompt();
  }
  return { node, show, chosen: () => select.value || null };
}

export function studentView() {
  const engine = new Engine();
  const [opening, checking] = [activity(engine), activity(engine)];
  /** @type {TextFile | null} */
  let rubric = null;
  const heading = el("h1", {}, "Check your route");
  const board = boardFields();
  const [text, textLabel] = [el("textarea", { rows: 4, ...AS_TYPED }), el("span")];
  const result = el("section", { id: "feedback", tabindex: -1, hidden: true });
  // Feedback is about the board that it was given for.
  board.node.addEventListener("input", () => (result.hidden = true));
  const aboutRoutes = quiet(
    "A route can be the tiles that you slide, the directions, or each board in turn.",
  );
  const questions = questionChooser((isRoute) => {
    result.hidden = true;
    aboutRoutes.hidden = !isRoute;
    fill(textLabel, isRoute ? "Type or paste your route" : "Type or paste your answer");
  });
  const rubricPicker = filePicker(
    {
      label: "Rubric",
      hint: "If your teacher gave you rubric.toml, open it. If not, type the board.",
      onRemove: () => use(null, null),
    },
    (files) =>
      open(
        async () => (await engine.ask({ do: "readRubric", files: looseFiles(files) })).value,
        looseFiles(files),
      ),
  );
  const workPicker = filePicker(
    { label: "Your file", hint: "Or check the file that you will hand in.", isMultiple: true },
    (files) => check(files, null),
  );

  /** @param {TextFile | null} file @param {Preview | null} preview @param {ChosenFiles | null} [chosen] */
  function use(file, preview, chosen = null) {
    rubric = file;
    rubricPicker.show(chosen);
    board.node.hidden = file !== null;
    fill(heading, preview?.title ?? "Check your route");
    questions.show(preview);
  }

  /** @param {() => Promise<TextFile | null>} read @param {ChosenFiles | null} chosen */
  function open(read, chosen) {
    opening.perform("Opening the homework", async () => {
      const file = await read();
      const preview = file && (await engine.ask({ do: "preview", rubric: file, prove: false })).value;
      const message =
        "That is not a homework that can be read. Choose the rubric.toml that your teacher gave you.";
      if (!preview || preview.mistakes.length > 0) throw new EngineProblem({ messages: [{ text: message }] });
      use(file, preview, chosen);
    });
  }

  /** @param {ChosenFile[]} files Without any, the typed text is checked. @param {string | null} question */
  function check(files, question) {
    result.hidden = true;
    workPicker.show(files.length > 0 ? looseFiles(files) : null);
    if (!rubric && !board.values().start.trim())
      return checking.show("First type the start of your puzzle, above.", "wait");
    if (files.length === 0 && !text.value.trim())
      return checking.show("First type your answer, or choose a file.", "wait");
    const ask = async () => {
      const { value } = await engine.ask({
        do: "check",
        rubric,
        ...board.values(),
        text: text.value,
        files,
        question,
      });
      fill(result, feedbackView(value, rubric !== null));
      result.hidden = false;
      result.focus({ preventScroll: true });
      result.scrollIntoView();
    };
    checking.perform("Checking", ask, ([[, chosen]]) => check(files, chosen));
  }

  const { studentsRubric } = app;
  use(null, null);
  board.node.hidden = studentsRubric !== null;
  if (studentsRubric === null) engine.start();
  else open(async () => ({ name: "rubric.toml", text: studentsRubric }), null);
  const header = el(
    "header",
    { class: "masthead page" },
    el("p", { class: "eyebrow" }, "For students"),
    heading,
    quiet("See what the grader says before you hand in. Nothing is sent or kept. ", NOT_FOR_TESTS),
    studentsRubric === null && el("p", {}, el("a", { href: "#teacher" }, "I am a teacher")),
  );
  const puzzle = el(
    "div",
    { class: "card" },
    studentsRubric === null && rubricPicker.node,
    opening.node,
    board.node,
    questions.node,
  );
  const answer = el(
    "div",
    { class: "card" },
    field(textLabel, text),
    aboutRoutes,
    el(
      "p",
      {},
      button("Check", () => check([], questions.chosen()), { class: "primary" }),
    ),
    checking.node,
    workPicker.node,
  );
  const main = el(
    "main",
    { class: "page" },
    el("section", {}, el("h2", {}, "Your puzzle"), puzzle),
    el("section", {}, el("h2", {}, "Your answer"), answer),
    result,
  );
  return el("div", { class: "for-students" }, header, main);
}
