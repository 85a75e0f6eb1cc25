// Draws a message of the grader: feedback, a warning or an error.
import { boardOrCode, withBoards } from "./board.js";
import { el } from "./dom.js";

/**
 * @param {Message} message
 * @param {{ layout?: Layout, action?: (input: RemedyInput) => Child }} [page] `action` gives the control for a
 * remedy's input, if the page has one.
 * @returns {Child}
 */
export function messageView({ text, place, board, remedies = [] }, { layout, action } = {}) {
  const line = place?.file && place.quote ? `line ${place.quote.line}` : place?.part;
  const where = [place?.file, line].filter(Boolean).join(", ");
  const [before, fault, after] = place?.quote?.parts ?? [];
  return el(
    "div",
    { class: "message" },
    el(
      "p",
      {},
      where && !place?.quote && [el("bdi", {}, where), ": "],
      withBoards(text, layout),
      board && [" ", boardOrCode(board, layout)],
    ),
    place?.quote && el("pre", { class: "handed-in", title: where }, before, el("mark", {}, fault), after),
    remedies.map(({ words, input }) => el("p", {}, withBoards(words), input && [" ", action?.(input)])),
  );
}
