// A box for text of any length. A browser's own box takes a long time over each key once it holds megabytes.
import { el, formatNumber } from "../common/dom.js";

/** Of a longer text, the box holds only the end. */
const MOST_SHOWN = 400_000;
const END_SHOWN = 2000;

/**
 * Makes a box that calls `onChange` with its whole text. `show` gives it another text.
 * @param {Attributes} attributes @param {(text: string) => void} onChange
 */
export function textBox(attributes, onChange) {
  const [box, note] = [el("textarea", attributes), el("p", { class: "quiet", hidden: true })];
  /** The text is `head`, and then what the box holds. */
  let [text, head] = ["", ""];

  /** @param {string} start */
  function setHead(start) {
    head = start;
    note.hidden = !head;
    note.textContent = `The box shows only the end of your text. The ${formatNumber(head.length)} characters before it are saved too. Select all to replace them.`;
  }

  /** @param {string} whole */
  function put(whole) {
    text = whole;
    setHead(text.length > MOST_SHOWN ? text.slice(0, -END_SHOWN) : "");
    box.value = text.slice(head.length);
  }

  box.addEventListener("beforeinput", (event) => {
    const { value, selectionStart: from, selectionEnd: to } = box;
    if (from === 0 && to === value.length && !event.inputType.startsWith("history")) setHead("");
    if (!event.cancelable || !event.data || event.data.length <= MOST_SHOWN) return;
    event.preventDefault();
    put(head + value.slice(0, from) + event.data.replace(/\r\n?/g, "\n") + value.slice(to));
    onChange(text);
  });
  box.addEventListener("input", () => {
    text = head + box.value;
    if (box.value.length > MOST_SHOWN || (head && !box.value)) put(text);
    onChange(text);
  });
  return { node: [box, note], show: (/** @type {string} */ other) => other !== text && put(other) };
}
