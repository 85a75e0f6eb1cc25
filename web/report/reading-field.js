// The field in which a marker types what the student wrote, and the board on which they can play it instead.
import { slidingBoard } from "../common/board.js";
import { announceChange, button, count, el, fill } from "../common/dom.js";
import { field } from "../common/forms.js";
import { boardsOf, directionOf, legalSlides, writtenRoute } from "../common/puzzle.js";
import { layoutOf } from "./results.js";

const MOST_ROWS = 6;

/** Returns a fold with a board, if the question asks for a route. @param {Case} marked @param {(text: string) => void} onMove */
function player({ question, answer }, onMove) {
  const [layout, start] = [layoutOf(question), answer.start ?? question.start];
  if (!layout || !start) return null;
  /** @type {Slide[]} */
  const slides = [];
  const now = () => boardsOf(start, slides)[slides.length];
  const [tally, open] = [el("span", { class: "quiet", role: "status" }), el("div", { class: "row" })];
  /** @param {() => unknown} change */
  const play = (change) => {
    change();
    fill(open);
    view.show(now());
    fill(tally, count(slides.length, "move"));
    onMove(writtenRoute(boardsOf(start, slides), slides, layout.columns, question.writing));
  };
  const view = slidingBoard(start, layout, (cell) => {
    const ways = legalSlides(now(), layout.columns).filter(([from]) => from === cell);
    if (ways.length === 1) return play(() => slides.push(ways[0]));
    if (ways.length === 0)
      return fill(tally, "That tile cannot slide. If the student moved it, type that move.");
    const way = (/** @type {Slide} */ slide) =>
      button(`Slide it ${directionOf(slide, layout.columns)}`, () => play(() => slides.push(slide)));
    fill(open, ways.map(way));
  });
  const back = button("Take a move back", () => slides.length > 0 && play(() => slides.pop()));
  const node = el(
    "details",
    { class: "player controls", toggle: () => node.open && node.scrollIntoView({ block: "nearest" }) },
    el("summary", {}, "Play it on the board"),
    el("div", { class: "row" }, view.node, el("div", {}, open, back, el("p", {}, tally))),
  );
  return node;
}

/** @param {Case} marked */
export function readingField(marked) {
  const { verdict, text } = marked.answer;
  // An unreadable answer is there to be mended, unless it was cut short. As it stands, it is no reading.
  const draft = verdict === "unreadable" && !text.endsWith("…") ? text : "";
  const input = el("textarea", {
    rows: 1,
    spellcheck: "false",
    autocapitalize: "off",
    dir: "auto",
    input: fit,
  });
  const value = () => (input.value.trim() === draft.trim() ? "" : input.value.trim());

  function fit() {
    input.rows = Math.min(input.value.split("\n").length, MOST_ROWS);
  }
  /** @param {string} reading */
  function show(reading) {
    if (value() !== reading.trim()) input.value = reading || draft;
    fit();
  }
  /** @param {string} played */
  function put(played) {
    input.value = played;
    announceChange(input);
  }
  input.value = draft;
  const node = field(`What the student wrote${marked.question.source ? ", for all boards" : ""}`, input);
  return { node, input, player: player(marked, put), value, show };
}
