// Where the page takes each input that a remedy may ask for. The others are the command line's alone.
import { linkButton } from "../common/dom.js";

const GRADE = ["#grade", "Go to “2. Grade”"];

/** The element and the button's words. @type {Partial<Record<RemedyInput, string[]>>} */
const PLACES = {
  assignment: GRADE,
  column: GRADE,
  dates: GRADE,
  groups: GRADE,
  marks: GRADE,
  match: GRADE,
  readColumn: GRADE,
  readColumns: GRADE,
  roster: GRADE,
  rosterColumn: GRADE,
  sheet: GRADE,
  rubric: ["#homework", "Go to “1. Set the homework”"],
};

/** Returns a button that leads to the input's controls, and opens them if they are folded. @param {RemedyInput} input */
export function remedyButton(input) {
  const [selector, words] = PLACES[input] ?? [];
  const section = selector ? document.querySelector(selector) : null;
  if (!section?.clientHeight) return null;
  function show() {
    const control = section?.querySelector(`[data-input~="${input}"]`) ?? section;
    for (let part = control; part; part = part.parentElement)
      if (part instanceof HTMLDetailsElement) part.open = true;
    control?.scrollIntoView();
    /** @type {HTMLElement | null | undefined} */ (control?.querySelector("select, input, button"))?.focus();
  }
  return linkButton(words, show);
}
