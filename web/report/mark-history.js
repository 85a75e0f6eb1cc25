// The marks of an answer that its fields do not show: those that conflict, and those from before it changed.
import { el } from "../common/dom.js";
import { differingReadings } from "./marks.js";

/** @param {string} title @param {ReportMark[]} marks */
function markList(title, marks) {
  const item = (/** @type {ReportMark} */ { points, comment, reading, marker, place, answer, max }) =>
    el(
      "li",
      {},
      el("b", {}, points === null ? "No points" : [points, max !== null && ` of ${max}`]),
      marker && [" by ", el("bdi", {}, marker)],
      [" (", el("bdi", {}, place), ")"],
      comment && [": ", el("bdi", {}, comment)],
      reading && [
        el("p", { class: "label" }, "Read as:"),
        el("pre", { class: "earlier", dir: "auto" }, reading),
      ],
      answer && [
        el("p", { class: "label" }, "The answer then:"),
        el("pre", { class: "earlier", dir: "auto" }, answer),
      ],
    );
  return marks.length > 0 && el("div", { class: "note wait" }, title, el("ul", {}, marks.map(item)));
}

/** @param {Marks} marks @param {Case} marked */
export function markHistory(marks, marked) {
  const earlier = marked.answer.marking?.earlier.filter(
    ({ points, comment, reading }) => points !== null || comment || reading,
  );
  const subject = marks.pointsOf(marked) ? "Your points conflict with these." : "These marks conflict.";
  return [
    markList(`${subject} Points that you give now replace them.`, marks.conflictOf(marked)),
    markList("These readings differ. One that you give now replaces them.", differingReadings(marked)),
    markList("Given before the answer or its question changed:", earlier ?? []),
  ];
}
