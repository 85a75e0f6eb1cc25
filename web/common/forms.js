// Lists to choose from, and labelled inputs.
import { el } from "../common/dom.js";

/** The attributes of a box for boards, moves and names, which a browser must not correct. */
export const AS_TYPED = {
  spellcheck: "false",
  autocapitalize: "off",
  autocomplete: "off",
  autocorrect: "off",
};

/** @param {[value: string, text: string][]} options */
export function optionsOf(options) {
  return options.map(([value, text]) => el("option", { value }, text));
}

/** @param {[value: string, text: string][]} options @param {Attributes} [attributes] */
export function selectOf(options, attributes = {}) {
  return el("select", attributes, optionsOf(options));
}

/** @param {Child} label @param {HTMLElement} input */
export function field(label, input) {
  return el("label", { class: "field" }, label, input);
}

/** @param {Child} label @param {(isChecked: boolean) => void} [onChange] */
export function checkbox(label, onChange) {
  const input = el("input", { type: "checkbox", change: () => onChange?.(input.checked) });
  return { node: el("label", { class: "check" }, input, el("span", {}, label)), input };
}
