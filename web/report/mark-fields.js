// The fields in which one mark is typed, for one answer or for several identical ones.
import { button, el, fill } from "../common/dom.js";
import { commentChoices } from "./comments.js";
import { markHistory } from "./mark-history.js";
import { isWaiting } from "./results.js";
import { NOT_KEPT } from "./unsaved.js";

/**
 * `done` is called when the marker has finished with these fields.
 * @param {Marks} marks @param {Case[]} cases @param {StatusLine} status @param {() => void} done
 */
export function markFields(marks, cases, status, done) {
  const { question, answer } = cases[0];
  const proposed = isWaiting(answer) ? answer.proposal : answer.automaticScore;
  const points = el("input", { type: "text", inputmode: "decimal", autocomplete: "off", size: 6 });
  const comment = el("textarea", { rows: 2 });
  const history = el("div", { class: "mark-history" });

  /** Shows the mark as it is stored. @param {Case[]} [current] The same answers, from newer results. */
  function show(current = cases) {
    cases = current;
    const mark = marks.markOf(cases[0]);
    // A field that means the same is left alone, so that `4.` can go on to become `4.5`.
    const typed = points.value.trim().replace(",", ".");
    const isSameNumber = typed !== "" && mark.points !== "" && Number(typed) === Number(mark.points);
    if (points.value !== mark.points && !isSameNumber) points.value = mark.points;
    if (comment.value.trim() !== mark.comment.trim()) comment.value = mark.comment;
    fill(history, markHistory(marks, cases[0]));
  }
  function keep() {
    const mark = { points: points.value, comment: comment.value };
    marks.keep(
      cases.map((marked) => [marked, mark]),
      node,
    );
    points.ariaInvalid = null;
    fill(history, markHistory(marks, cases[0]));
    status.show(!marks.drafts.isStored(cases[0].slot) && NOT_KEPT, "wait");
  }
  /** @param {number} number */
  function give(number) {
    points.value = String(number);
    points.dispatchEvent(new Event("input", { bubbles: true }));
  }
  /** Returns whether the points are valid or empty. If not, it says what is wrong. */
  function check() {
    if (marks.pointsOf(cases[0]) !== null) return true;
    points.ariaInvalid = "true";
    points.focus();
    status.show(
      `Give a number from 0 to ${question.max} with at most four decimals, or leave the points empty.`,
      "bad",
    );
    status.node.scrollIntoView({ block: "nearest" });
    return false;
  }
  /** Returns the button that confirms the grader's points. The key G does the same. @param {number} score */
  function agreeButton(score) {
    const agree = () => (give(score), done());
    points.addEventListener("keydown", (event) => {
      if (event.key.toLowerCase() !== "g" || event.ctrlKey || event.metaKey || event.altKey) return;
      // A comment that is begun in the wrong field must not wipe out the points that were just typed.
      if (points.selectionStart !== 0 || points.selectionEnd !== points.value.length) return;
      event.preventDefault();
      if (!event.repeat) agree();
    });
    const label = [`The grader is right: ${score} `, el("kbd", { "aria-hidden": "true" }, "G")];
    return button(label, agree, { class: "controls", "aria-keyshortcuts": "G" });
  }
  points.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (check()) done();
  });
  show();
  const node = el(
    "div",
    { class: "mark-fields", input: keep },
    el(
      "div",
      { class: "row" },
      el("label", { class: "field" }, `Points, of ${question.max}`, points),
      proposed !== null && agreeButton(proposed),
    ),
    el("label", { class: "field" }, "Comment for the student", comment),
    commentChoices(marks, question, comment),
  );
  return { node, history, points, show, check, give };
}
