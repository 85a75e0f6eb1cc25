// The comments that were given on a question, offered for use again.
import { announceChange, button, el, fill } from "../common/dom.js";
import { queuedCases } from "./queue.js";
import { matcher, searchable } from "./search.js";

const MOST_OFFERED = 4;

/** Returns the comments on a question's answers, the commonest first. @param {Marks} marks @param {ReportQuestion} question */
function usedComments(marks, question) {
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const marked of queuedCases(marks).filter((other) => other.question.id === question.id)) {
    const comment = marks.markOf(marked).comment.trim();
    if (comment) uses.set(comment, (uses.get(comment) ?? 0) + 1);
  }
  return [...uses].sort((a, b) => b[1] - a[1]).map(([text]) => ({ text, words: searchable(text) }));
}

/**
 * Returns buttons that put an earlier comment into `field`. What is typed there narrows them down.
 * @param {Marks} marks @param {ReportQuestion} question @param {HTMLTextAreaElement} field
 */
export function commentChoices(marks, question, field) {
  const node = el("div", { class: "row comments controls", role: "group", "aria-label": "Earlier comments" });
  const used = usedComments(marks, question);
  /** @param {string} text */
  function use(text) {
    field.value = text;
    field.focus();
    announceChange(field);
  }
  function narrow() {
    const matches = matcher(field.value);
    const fitting = used.filter(({ text, words }) => text !== field.value.trim() && matches(words));
    node.hidden = fitting.length === 0;
    fill(
      node,
      el("small", {}, "Use again:"),
      fitting.slice(0, MOST_OFFERED).map(({ text }) => button(text, () => use(text), { title: text })),
      fitting.length > MOST_OFFERED && el("small", {}, "Type a word to find others."),
    );
  }
  field.addEventListener("input", narrow);
  narrow();
  return node;
}
