// Draws the control for a `Setting`, which is all that the editor knows of a kind of question.
import { button, el, linkButton } from "../../common/dom.js";
import { AS_TYPED, field } from "../../common/forms.js";
import { app } from "../page-data.js";
import { addSearch } from "./changes.js";
import {
  choiceControl,
  chooser,
  flagControl,
  numberControl,
  numberIn,
  partsFor,
  showIn,
  someOfControl,
  textControl,
} from "./controls.js";
import { movesControl } from "./moves.js";
import { listOf, namesOf, set, valueAt } from "./tables.js";

/** The value of "A new search". No name is a line break. */
const NEW = "\n";

/** @param {number} at */
function letter(at) {
  return String.fromCharCode(97 + at);
}

/** Returns the letters of the right choices, which a rubric may give by their texts. @param {TomlTable} question */
function rightLetters({ choices, answer }) {
  const texts = listOf(choices).map(String);
  return listOf(answer)
    .map(String)
    .map((it) => (texts.includes(it) ? letter(texts.indexOf(it)) : it.toLowerCase()));
}

/** The right choices stay right when others are reworded or removed. @param {HomeworkDraft} draft @param {RubricPath} table @returns {EditorPart} */
function choicesControl(draft, table) {
  const choicesIn = (/** @type {RubricTables | null} */ tables) =>
    listOf(valueAt(tables, [...table, "choices"]));
  /** @param {(choices: { text: string, isRight: boolean }[]) => void} alter @param {HTMLElement} [box] */
  function change(alter, box) {
    draft.change((tables) => {
      const right = rightLetters(valueAt(tables, table));
      const choices = choicesIn(tables).map((text, at) => ({ text, isRight: right.includes(letter(at)) }));
      alter(choices);
      const answer = choices.flatMap(({ isRight }, at) => (isRight ? [letter(at)] : []));
      return [
        set(
          [...table, "choices"],
          choices.map(({ text }) => text),
        ),
        set([...table, "answer"], answer),
      ];
    }, box);
  }
  const add = button("Add a choice", () =>
    change((all) => all.push({ text: `Choice ${all.length + 1}`, isRight: false })),
  );

  /** @param {string} name @param {number} at @returns {EditorPart} */
  function row(name, at) {
    const box = el("input");
    box.addEventListener("input", () => {
      const text = box.value;
      change((all) => (all[at].text = text), box);
    });
    function remove() {
      add.focus();
      change((all) => all.splice(at, 1));
    }
    const removal = linkButton("Remove", remove, { "aria-label": `Remove choice ${name}` });
    const node = el("div", { class: "choice" }, field(`Choice ${name}`, box), removal);
    return { node, show: ({ tables }) => showIn(box, choicesIn(tables)[at]) };
  }
  const rows = partsFor(el("div"), ({ tables }) => choicesIn(tables).map((_, at) => letter(at)), row);
  return { node: el("div", { class: "whole-row" }, rows.node, add), show: rows.show };
}

/** A range takes the place of the one right answer. @param {HomeworkDraft} draft @param {RubricPath} path @param {string} label @returns {EditorPart} */
function rangeControl(draft, path, label) {
  const boxes = [0, 1].map(() => el("input", { inputmode: "decimal", ...AS_TYPED }));
  for (const box of boxes)
    box.addEventListener("input", () => {
      const ends = boxes.map(({ value }) => numberIn(value) ?? "");
      const range = ends.join("") === "" ? null : ends;
      draft.change(() => [set(path, range), set([...path.slice(0, -1), "answer"], null)], box);
    });
  const ends = el("div", { class: "fields" }, field("From", boxes[0]), field("To", boxes[1]));
  return {
    node: el("fieldset", { class: "whole-row" }, el("legend", {}, label), ends),
    show: ({ tables }) => boxes.forEach((box, at) => showIn(box, valueAt(tables, [...path, at]))),
  };
}

/** @param {HomeworkDraft} draft @param {RubricPath} path @param {Setting} setting */
function searchControl(draft, path, { label, initial }) {
  /** @param {EditorView} view @returns {[string, string][]} */
  const options = ({ tables }) => [
    ...(initial ? [] : /** @type {[string, string][]} */ ([["", "None"]])),
    ...namesOf(tables, "searches").map((name) => /** @type {[string, string]} */ ([name, name])),
    [NEW, "A new search"],
  ];
  const choose = (/** @type {string} */ chosen) =>
    draft.change((tables) => {
      const { name, edit } = addSearch(tables, app.searchSettings);
      return chosen === NEW ? [edit, set(path, name)] : [set(path, chosen || null)];
    });
  return chooser(label, options, ({ tables }) => valueAt(tables, path), choose);
}

/** @param {HomeworkDraft} draft @param {RubricPath} table @param {Setting} setting @returns {EditorPart} */
export function settingControl(draft, table, setting) {
  const { key, label, value } = setting;
  const path = [...table, key];
  switch (value.is) {
    case "flag":
      return flagControl(draft, path, label);
    case "number":
      return numberControl(draft, path, label);
    case "range":
      return rangeControl(draft, path, label);
    case "text":
      return textControl(draft, path, label, { attributes: AS_TYPED });
    case "oneOf":
      return choiceControl(draft, path, label, [["", "Not set"], ...value.options]);
    case "someOf":
      return someOfControl(draft, path, label, () => value.options);
    case "moves":
      return movesControl(draft, path, label);
    case "search":
      return searchControl(draft, path, setting);
    case "choices":
      return choicesControl(draft, table);
    case "rightChoices": {
      /** @param {RubricTables | null} tables @returns {[string, string][]} */
      const letters = (tables) =>
        listOf(valueAt(tables, [...table, "choices"])).map((_, at) => [letter(at), letter(at)]);
      return someOfControl(draft, path, label, letters, (tables) =>
        rightLetters(Object(valueAt(tables, table))),
      );
    }
  }
}
