// The controls that show and change one key of the rubric.
import { withBoards } from "../../common/board.js";
import { el, fill, linkButton } from "../../common/dom.js";
import { AS_TYPED, checkbox, field, optionsOf, selectOf } from "../../common/forms.js";
import { checkName } from "./consequences.js";
import { beginsWith, listOf, set, valueAt } from "./tables.js";

/** @typedef {[value: string, text: string][]} Options */
/** @typedef {Options | ((view: EditorView) => Options)} SomeOptions */

/** A part that never changes. @param {HTMLElement} node @returns {EditorPart} */
export function fixed(node) {
  return { node, show() {} };
}

/** Joins parts into one. @param {HTMLElement} node @param {EditorPart[]} parts @returns {EditorPart} */
export function group(node, parts) {
  node.append(...parts.map((part) => part.node));
  return { node, show: (view) => parts.forEach((part) => part.show(view)) };
}

/** @param {(view: EditorView) => unknown} isWanted @param {EditorPart} part @returns {EditorPart} */
export function onlyIf(isWanted, { node, show }) {
  return { node, show: (view) => void ((node.hidden = !isWanted(view)) || show(view)) };
}

/**
 * Shows a part for each key. A part lasts as long as its key.
 * @param {HTMLElement} node @param {(view: EditorView) => string[]} keysOf @param {(key: string, at: number) => EditorPart} make
 * @returns {EditorPart}
 */
export function partsFor(node, keysOf, make) {
  /** @type {Map<string, EditorPart>} */
  let parts = new Map();
  /** @param {EditorView} view */
  function show(view) {
    const keys = keysOf(view);
    for (const [key, part] of parts) if (!keys.includes(key)) part.node.remove();
    parts = new Map(keys.map((key, at) => [key, parts.get(key) ?? make(key, at)]));
    [...parts.values()].forEach((part, at) => {
      if (node.children[at] !== part.node) node.insertBefore(part.node, node.children[at] ?? null);
      part.show(view);
    });
  }
  return { node, show };
}

/** Draws its content again only when `facts` change. @template T @param {HTMLElement} node @param {(view: EditorView) => T} facts @param {(facts: T) => Child} draw @returns {EditorPart} */
export function drawn(node, facts, draw) {
  let shown = "";
  /** @param {EditorView} view */
  function show(view) {
    const now = facts(view);
    if (shown !== (shown = JSON.stringify([now]))) fill(node, draw(now));
  }
  return { node, show };
}

/** Leaves a box alone while it is typed in. @param {HTMLInputElement | HTMLTextAreaElement} box @param {unknown} value */
export function showIn(box, value) {
  if (document.activeElement !== box) box.value = String(value ?? "");
}

/** Returns a typed number. Other text stays text, so that the engine says what is wrong. @param {string} text */
export function numberIn(text) {
  // `1,000` may be one or a thousand.
  const plain = text.trim().replace(/^(-?\d+),(\d\d?)$/, "$1.$2");
  return /^-?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : plain || null;
}

/**
 * @param {HomeworkDraft} draft @param {RubricPath} path @param {Child} label
 * @param {{ lines?: number, attributes?: Attributes, edits?: (text: string) => RubricEdit[] }} [options]
 * @returns {EditorPart}
 */
export function textControl(draft, path, label, { lines, attributes, edits } = {}) {
  const box = lines ? el("textarea", { rows: lines, ...attributes }) : el("input", attributes);
  box.addEventListener("input", () => {
    const text = box.value;
    draft.change(() => edits?.(text) ?? [set(path, text.trim() ? text : null)], box);
  });
  return { node: field(label, box), show: ({ tables }) => showIn(box, valueAt(tables, path)) };
}

/** @param {HomeworkDraft} draft @param {RubricPath} path @param {Child} label */
export function numberControl(draft, path, label) {
  const edits = (/** @type {string} */ text) => [set(path, numberIn(text))];
  return textControl(draft, path, label, { attributes: { inputmode: "decimal", ...AS_TYPED }, edits });
}

/** @param {Child} label @param {(view: EditorView) => unknown} isOn @param {(isOn: boolean) => void} onChange @returns {EditorPart} */
export function tick(label, isOn, onChange) {
  const { node, input } = checkbox(label, onChange);
  return { node, show: (view) => void (input.checked = Boolean(isOn(view))) };
}

/** @param {HomeworkDraft} draft @param {RubricPath} path @param {Child} label */
export function flagControl(draft, path, label) {
  const isOn = (/** @type {EditorView} */ { tables }) => valueAt(tables, path) === true;
  return tick(label, isOn, (flag) => draft.change(() => [set(path, flag || null)]));
}

/**
 * A value that is not among the options is shown as one more.
 * @param {Child} label @param {SomeOptions} options @param {(view: EditorView) => unknown} valueOf @param {(value: string) => void} onChoose
 * @returns {EditorPart}
 */
export function chooser(label, options, valueOf, onChoose) {
  const select = selectOf([], { change: () => onChoose(select.value) });
  /** @param {EditorView} view @returns {Options} */
  function optionsIn(view) {
    const [all, value] = [Array.isArray(options) ? options : options(view), String(valueOf(view) ?? "")];
    return all.some(([other]) => other === value) ? all : [[value, value], ...all];
  }
  const list = drawn(select, optionsIn, optionsOf);
  /** @param {EditorView} view */
  function show(view) {
    list.show(view);
    select.value = String(valueOf(view) ?? "");
  }
  return { node: field(label, select), show };
}

/** The empty value takes the key out. @param {HomeworkDraft} draft @param {RubricPath} path @param {Child} label @param {SomeOptions} options */
export function choiceControl(draft, path, label, options) {
  const valueOf = (/** @type {EditorView} */ { tables }) => valueAt(tables, path);
  return chooser(label, options, valueOf, (value) => draft.change(() => [set(path, value || null)]));
}

/**
 * @param {HomeworkDraft} draft @param {RubricPath} path @param {string} label @param {(tables: RubricTables | null) => Options} options
 * @param {(tables: RubricTables | null) => string[]} [chosen] @returns {EditorPart}
 */
export function someOfControl(
  draft,
  path,
  label,
  options,
  chosen = (tables) => listOf(valueAt(tables, path)),
) {
  /** @param {string} key */
  function box(key) {
    const [value, text] = JSON.parse(key);
    const toggle = (/** @type {boolean} */ isOn) =>
      draft.change((tables) => {
        const values = options(tables).map(([other]) => other);
        return [
          set(
            path,
            values.filter((other) => (other === value ? isOn : chosen(tables).includes(other))),
          ),
        ];
      });
    return tick(text, ({ tables }) => chosen(tables).includes(value), toggle);
  }
  const keys = (/** @type {EditorView} */ { tables }) =>
    options(tables).map((option) => JSON.stringify(option));
  return group(el("fieldset", {}, el("legend", {}, label)), [
    partsFor(el("div", { class: "row" }), keys, box),
  ]);
}

/**
 * Shows the mistakes within one table. A key in a message is shown by its label.
 * @param {RubricPath} path @param {Pick<Setting, "key" | "label">[]} [settings]
 */
export function mistakesAt(path, settings = []) {
  const labelled = (/** @type {string} */ text) =>
    settings.reduce((all, { key, label }) => all.replaceAll(`\`${key}\``, `“${label}”`), text);
  const within = (/** @type {EditorView} */ { preview }) =>
    preview.mistakes
      .filter((it) => beginsWith(it.path, path))
      .map(({ message, help }) => `${message} ${help}`);
  return drawn(el("div", { role: "status" }), within, (texts) =>
    texts.map((text) => el("p", { class: "note bad" }, withBoards(labelled(text)))),
  );
}

/** Asks whether what was typed into a table still fits. @param {HomeworkDraft} draft @param {RubricPath} path @param {() => void} refocus */
export function stillFits(draft, path, refocus) {
  const nameIn = (/** @type {EditorView} */ { tables }) => checkName(Object(valueAt(tables, path)));
  function confirm() {
    const view = draft.view();
    draft.note({ toCheck: view.homework.toCheck?.filter((name) => name !== nameIn(view)) });
    refocus();
  }
  const words = "The homework has changed, and what was typed here does not follow it. Does it still fit? ";
  const node = el("p", { class: "note wait" }, words, linkButton("It fits", confirm));
  return onlyIf((view) => view.homework.toCheck?.includes(nameIn(view)), fixed(node));
}
