// The section in which a teacher sets the homework. Its parts are in editor/.
import { withBoards } from "../common/board.js";
import { button, count, download, el, enable, fill, linkButton } from "../common/dom.js";
import { EMPTY_HOMEWORK, addPuzzle, setPurpose } from "./editor/changes.js";
import { putBack } from "./editor/consequences.js";
import { chooser, drawn, group, onlyIf, partsFor, textControl, tick } from "./editor/controls.js";
import { EDITED_NAME, homeworkDraft } from "./editor/draft.js";
import { lessonCard, searchCards } from "./editor/other-tables.js";
import { ownStarts } from "./editor/own-starts.js";
import { puzzleCard } from "./editor/puzzle-card.js";
import { questionList } from "./editor/questions.js";
import { studentPreview } from "./editor/student-preview.js";
import { listed, namesOf, set } from "./editor/tables.js";
import { textBox } from "./editor/text-box.js";
import { EngineProblem } from "./engine.js";
import { field, selectOf } from "../common/forms.js";
import { handoutsCard } from "./handouts.js";
import { app } from "./page-data.js";
import { asChoice, filePicker } from "./pickers.js";

const EMPTY = { name: "empty", title: "An empty homework", text: EMPTY_HOMEWORK };

/** @param {TextFile} file @returns {Homework} */
export function unedited({ name, text }) {
  return { name, text, isEdited: false, isUnsaved: false };
}

/** Chooses what the homework begins as: a built-in one, or a file. @param {HomeworkDraft} draft */
function sources(draft) {
  const offered = [...app.builtIn, EMPTY];
  const options = offered.map(({ name, title }) => /** @type {[string, string]} */ ([name, title]));
  const builtIn = selectOf([["", "Your own"], ...options], { change: chooseBuiltIn });
  builtIn.options[0].hidden = true;
  const picker = filePicker(
    { label: "Rubric", hint: "Or open a homework that was saved, such as rubric.toml." },
    (files) => open(asChoice(files), false),
  );
  /** @type {ChosenFiles | null} */
  let opened = null;

  function mayReplace() {
    const question = "Your changes to the homework are not saved. Replace it all the same?";
    return !draft.view().homework.isUnsaved || confirm(question);
  }

  function chooseBuiltIn() {
    const chosen = offered.find(({ name }) => name === builtIn.value);
    const file = chosen === EMPTY ? { ...EMPTY, name: EDITED_NAME } : chosen;
    draft.replace(async () => {
      if (!file || !mayReplace()) return undefined;
      opened = null;
      return unedited(file);
    });
  }

  /** @param {ChosenFiles} files @param {boolean} isOptional Whether they may hold no rubric. */
  function open(files, isOptional) {
    const refusal = (/** @type {string} */ text) => new EngineProblem({ messages: [{ text }] });
    draft.replace(async () => {
      const { value: file } = await draft.editor.ask({ do: "readRubric", files });
      if (!file && isOptional) return undefined;
      if (!file) throw refusal(`${files.name} holds no homework. Choose a file whose name ends in .toml.`);
      const { value } = await draft.editor.ask({ do: "edit", text: file.text, edits: [] });
      if (value.tables?.copy === true)
        throw refusal(
          `${file.name} is a student’s copy, which lacks the answers. Open the file that you saved.`,
        );
      if (file.text !== draft.view().homework.text && !mayReplace()) return undefined;
      opened = { ...files, name: file.name, isFolder: false, files: [] };
      return unedited(file);
    });
  }

  /** @param {EditorView} view */
  function show({ homework }) {
    builtIn.value = offered.find(({ text }) => text === homework.text)?.name ?? "";
    picker.show(opened?.name === homework.name ? opened : null);
  }
  return { builtIn: field("Begin with", builtIn), picker: picker.node, show, open };
}

/** Warns while the homework no longer asks what students were given. @param {HomeworkDraft} draft @param {() => void} refocus */
function changedSince(draft, refocus) {
  const isChanged = (/** @type {EditorView} */ { homework: { givenOut }, tables }) =>
    Boolean(givenOut && tables && putBack(givenOut, tables).length > 0);
  const link = (/** @type {string} */ label, /** @type {() => void} */ action) =>
    linkButton(label, () => [refocus(), action()]);
  const warning = () =>
    el(
      "p",
      { class: "note wait" },
      "This is no longer what your students were given, so their answers would be marked wrong. ",
      link("Put it back", () => draft.change((now) => putBack(draft.view().homework.givenOut ?? now, now))),
      " or ",
      link("keep the change", () => draft.note({ givenOut: draft.view().tables })),
      ".",
    );
  return drawn(el("div", { role: "status" }), isChanged, (isShown) => isShown && warning());
}

/** The buttons that stay in view while the homework does. @param {HomeworkDraft} draft @param {() => void} preview @returns {EditorPart} */
function bar(draft, preview) {
  async function save() {
    const { homework } = await draft.settled();
    download(
      app.builtIn.some(({ name }) => name === homework.name) ? EDITED_NAME : homework.name,
      homework.text,
    );
    draft.note({ isUnsaved: false });
  }
  const [undo, redo] = [button("Undo", draft.undo), button("Redo", draft.redo)];
  const state = el("span", { class: "quiet", role: "status" });
  const warning = changedSince(draft, () => undo.focus());
  const buttons = el(
    "div",
    { class: "row" },
    undo,
    redo,
    button("Preview", preview),
    button(["Save", el("span", {}, " the homework")], save, { "aria-label": "Save the homework" }),
    state,
  );

  /** @param {EditorView} view */
  function show(view) {
    const { length } = view.preview.mistakes;
    const isEmpty = view.tables && listed(view.tables, "questions").length === 0;
    const mistakes = isEmpty ? "Add a question." : `The homework has ${count(length, "mistake")}.`;
    const words = length > 0 ? mistakes : view.homework.isUnsaved ? "Not saved in a file yet." : "";
    if (state.textContent !== words) fill(state, words);
    enable(undo, draft.history.past.length > 0);
    enable(redo, draft.history.future.length > 0);
    warning.show(view);
  }
  return { node: el("div", { class: "editor-bar" }, draft.node, warning.node, buttons), show };
}

/** @param {HomeworkHost} host @returns {HomeworkEditor} */
export function homeworkSection(host) {
  const draft = homeworkDraft(host, show);
  const [source, starts, preview] = [sources(draft), ownStarts(draft, host), studentPreview(draft)];
  const handouts = handoutsCard(draft, starts.flush, host);
  const title = textControl(draft, ["title"], "Title");
  const top = el("div", { class: "pair" }, el("div", {}, source.builtIn, title.node), source.picker);
  const isToml = (/** @type {EditorView} */ { tables }) => tables;

  const purpose = tick(
    "It is for practice: the handout tells students the answers",
    ({ tables }) => tables?.purpose === "practice",
    (isPractice) => draft.change((tables) => setPurpose(tables, isPractice)),
  );
  const disclosure = chooser(
    "Feedback tells students",
    [
      ["marks", "Only their marks"],
      ["faults", "Where they went wrong"],
      ["answers", "The right answers too"],
    ],
    ({ tables }) => tables?.disclosure ?? "faults",
    (level) => draft.change(() => [set(["disclosure"], level)]),
  );
  const warnings = drawn(
    el("div", { role: "status" }),
    (view) => view.preview.warnings,
    (all) => all.map((warning) => el("p", { class: "note wait" }, withBoards(warning))),
  );
  const another = button("Add a puzzle", () => draft.change((tables) => addPuzzle(tables, app.kinds)));
  const puzzles = partsFor(
    el("div"),
    ({ tables }) => namesOf(tables, "puzzles"),
    (name) => puzzleCard(draft, name, () => another.focus()),
  );
  const cards = group(el("div"), [
    { node: el("div", {}, puzzles.node, el("p", {}, another)), show: puzzles.show },
    group(el("div", { class: "card" }), [questionList(draft)]),
    searchCards(draft),
    warnings,
    lessonCard(draft),
    starts,
  ]);
  const editor = group(el("div"), [
    group(el("div", { class: "card" }, top), [onlyIf(isToml, group(el("div"), [purpose, disclosure]))]),
    onlyIf(isToml, cards),
    textBox(draft),
    bar(draft, preview.open),
  ]);

  /** @param {EditorView} view */
  function show(view) {
    editor.node.classList.toggle("stale", !view.isFresh);
    for (const part of [source, title, editor, handouts]) part.show(view);
  }
  const heading = el("h2", {}, "1. Set the homework");
  const node = el("section", { id: "homework" }, heading, editor.node, handouts.node, preview.node);
  return { node, open: source.open, recount: () => starts.show(draft.view()) };
}
