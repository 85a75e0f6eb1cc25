// The section in which a teacher sets the homework.
import { button, download, el, enable, statusLine } from "../common/dom.js";
import { activity } from "./activity.js";
import { field, selectOf } from "./forms.js";
import { app } from "./page-data.js";
import { rubricEditor } from "./editor.js";
import { Engine, EngineProblem } from "./engine.js";
import { handoutsCard } from "./handouts.js";
import { homeworkPreview } from "./homework-preview.js";
import { asChoice, filePicker } from "./pickers.js";

const TYPING_PAUSE = 300;
/** What a built-in rubric is called once it is edited. */
const EDITED_NAME = "rubric.toml";

/** @param {TextFile} file @returns {Homework} */
export function unedited({ name, text }) {
  return { name, text, isEdited: false, isUnsaved: false };
}

/** @param {HomeworkHost} host @returns {HomeworkEditor} */
export function homeworkSection(host) {
  const { onChange } = host;
  const engine = new Engine(host.signal);
  const work = activity(engine);
  let homework = host.homework;
  /** The changes that wait for the engine. @type {(() => Promise<void> | void)[]} */
  const steps = [];
  let facts = { title: "", questions: "", puzzles: "" };
  let [isWorking, typingTimer] = [false, 0];

  const builtIn = selectOf(
    [
      ["", "Your own"],
      ...app.builtIn.map(({ name, title }) => /** @type {[string, string]} */ ([name, title])),
    ],
    { change: chooseBuiltIn },
  );
  builtIn.options[0].hidden = true;
  const picker = filePicker(
    { label: "Rubric", hint: "Or open a homework that was saved, such as rubric.toml." },
    (files) => open(asChoice(files), false),
  );
  const title = el("input", { class: "title", change: () => change({ kind: "title", title: title.value }) });
  const preview = homeworkPreview(change, () => refresh(true));
  const editor = rubricEditor((text) => {
    earlier.length = 0;
    setText(text);
    onChange(null);
    clearTimeout(typingTimer);
    typingTimer = setTimeout(refresh, TYPING_PAUSE);
  });
  const handouts = handoutsCard(engine, () => homework, change, host);
  /** The homework before each change that was not typed. The text box undoes typing itself. @type {Homework[]} */
  const earlier = [];
  const undo = button("Undo", () =>
    enqueue(() => {
      keep(earlier.pop() ?? homework);
      editor.show(homework.text, []);
    }),
  );
  /** The text that students answered, once a start has been changed since. @type {string | undefined} */
  let givenOut;
  const changedSince = statusLine();
  const unsaved = el("span", { class: "quiet" });

  /** @param {Homework} next */
  function keep(next) {
    homework = next;
    const isChanged = givenOut !== undefined && givenOut !== next.text;
    const warning =
      "You have changed a start. Students who answered the earlier one would now be marked wrong. ";
    const putBack = () => enqueue(() => setText(givenOut ?? homework.text));
    changedSince.show(isChanged && [warning, button("Put it back", putBack, { class: "link" })], "wait");
    enable(undo, earlier.length > 0);
    builtIn.value = app.builtIn.find(({ name }) => name === next.name)?.name ?? "";
    host.keep(homework);
    unsaved.textContent = homework.isUnsaved ? "Your changes are not saved in a file yet." : "";
  }

  /** @param {string} text */
  function setText(text) {
    keep({ name: builtIn.value ? EDITED_NAME : homework.name, text, isEdited: true, isUnsaved: true });
  }

  /** Takes the waiting steps, and shows the homework once it has stopped changing. */
  async function settle(prove = false) {
    for (;;) {
      while (steps.length > 0) await steps.shift()?.();
      const rubric = homework;
      const { value } = await engine.ask({ do: "preview", rubric, prove });
      if (steps.length > 0 || rubric.text !== homework.text) continue;
      if (value.mistakes.length === 0 && document.activeElement !== title) title.value = value.title;
      const puzzles = JSON.stringify(value.puzzles.map(({ start, goal, seed }) => [start, goal, seed]));
      facts = { title: value.title, questions: String(value.questions.map(({ id }) => id)), puzzles };
      editor.show(homework.text, value.mistakes);
      preview.show(value);
      return handouts.show(value);
    }
  }

  function refresh(prove = false) {
    if (isWorking) return;
    work.perform("Solving the puzzles", async () => {
      isWorking = true;
      try {
        await settle(prove);
      } finally {
        [isWorking, steps.length] = [false, 0];
        onChange({ ...homework, ...facts });
      }
    });
  }

  /** @param {() => Promise<void> | void} step */
  function enqueue(step) {
    onChange(null);
    steps.push(step);
    refresh();
  }

  /** @param {RubricChange} change */
  function change(change) {
    enqueue(async () => {
      const { value } = await engine.ask({ do: "edit", text: homework.text, change });
      if ((change.kind === "start" || change.kind === "seed") && (host.wasAnswered() || handouts.wereMade()))
        givenOut ??= homework.text;
      earlier.push(homework);
      setText(value);
      editor.show(homework.text, []);
    });
  }

  function mayReplace() {
    return (
      !homework.isUnsaved || confirm("Your changes to the homework are not saved. Replace it all the same?")
    );
  }

  /** @param {TextFile} file @param {ChosenFiles | null} chosen */
  function replace(file, chosen) {
    [earlier.length, givenOut] = [0, undefined];
    keep(unedited(file));
    picker.show(chosen);
    title.value = "";
    preview.clear();
    editor.show(homework.text, []);
  }

  function chooseBuiltIn() {
    const chosen = app.builtIn.find(({ name }) => name === builtIn.value);
    if (chosen && mayReplace()) enqueue(() => replace(chosen, null));
    else keep(homework);
  }

  /** @param {ChosenFiles} files @param {boolean} isOptional Whether they may hold no rubric. */
  function open(files, isOptional) {
    enqueue(async () => {
      const { value: file } = await engine.ask({ do: "readRubric", files });
      const message = `${files.name} holds no homework. Choose a file whose name ends in .toml.`;
      if (!file && !isOptional) throw new EngineProblem({ messages: [{ text: message }] });
      if (file && (file.text === homework.text || mayReplace()))
        replace(file, { ...files, name: file.name, isFolder: false, files: [] });
    });
  }

  function save() {
    download(builtIn.value ? EDITED_NAME : homework.name, homework.text);
    keep({ ...homework, isUnsaved: false });
  }

  keep(homework);
  editor.show(homework.text, []);
  refresh();
  const node = el(
    "section",
    { id: "homework" },
    el("h2", {}, "1. Set the homework"),
    el(
      "div",
      { class: "card" },
      el(
        "div",
        { class: "pair" },
        el("div", {}, field("Begin with", builtIn), field("Title", title)),
        picker.node,
      ),
      work.node,
      preview.node,
      changedSince.node,
      editor.node,
      el("div", { class: "row controls" }, button("Save the homework", save), undo, unsaved),
    ),
    handouts.node,
  );
  return { node, open };
}
