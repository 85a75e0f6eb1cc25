// The fields in which one mark is typed, for one answer or for several identical ones.
import { announceChange, button, el, fill } from "../common/dom.js";
import { field } from "../common/forms.js";
import { commentChoices } from "./comments.js";
import { markHistory } from "./mark-history.js";
import { readingField } from "./reading-field.js";
import { isWaiting, takesReading } from "./results.js";
import { NOT_KEPT } from "./unsaved.js";

/**
 * `done` is called when the marker has finished with these fields. `judge` has the reading marked at once, where
 * the page can do that.
 * @param {Marks} marks @param {Case[]} cases @param {StatusLine} status @param {() => void} done @param {() => void} [judge]
 */
export function markFields(marks, cases, status, done, judge) {
  const { question, answer } = cases[0];
  const reading = takesReading(question) ? readingField(cases[0]) : null;
  const agreeButton = button("", agree, { class: "controls", "aria-keyshortcuts": "G" });
  const points = el("input", { type: "text", inputmode: "decimal", autocomplete: "off", size: 6 });
  const comment = el("textarea", { rows: 2 });
  const history = el("div", { class: "mark-history" });
  /** The grader's points, unless they are for other words than the reading that is typed. */
  function proposed() {
    const now = cases[0].answer;
    if (marks.draftOf(cases[0]) && hasNewReading()) return null;
    return isWaiting(now) ? now.proposal : now.automaticScore;
  }
  function hasNewReading() {
    return marks.markOf(cases[0]).reading !== (cases[0].answer.reading ?? "");
  }
  function showBeside() {
    fill(history, markHistory(marks, cases[0]));
    const label = [`The grader is right: ${proposed()} `, el("kbd", { "aria-hidden": "true" }, "G")];
    fill(agreeButton, label);
    agreeButton.hidden = proposed() === null;
  }

  /** Shows the mark as it is stored. @param {Case[]} [current] The same answers, from newer results. */
  function show(current = cases) {
    cases = current;
    const mark = marks.markOf(cases[0]);
    // A field that means the same is left alone, so that `4.` can go on to become `4.5`.
    const typed = points.value.trim().replace(",", ".");
    const isSameNumber = typed !== "" && mark.points !== "" && Number(typed) === Number(mark.points);
    if (points.value !== mark.points && !isSameNumber) points.value = mark.points;
    if (comment.value.trim() !== mark.comment.trim()) comment.value = mark.comment;
    reading?.show(mark.reading);
    showBeside();
  }
  function keep() {
    const read = reading?.value() ?? marks.markOf(cases[0]).reading;
    const mark = { points: points.value, comment: comment.value, reading: read };
    marks.keep(
      cases.map((marked) => [marked, mark]),
      node,
    );
    points.ariaInvalid = null;
    showBeside();
    status.show(!marks.drafts.isStored(cases[0].slot) && NOT_KEPT, "wait");
  }
  /** @param {number} number */
  function give(number) {
    points.value = String(number);
    announceChange(points);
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
  /** Confirms the grader's points. */
  function agree() {
    const score = proposed();
    if (score !== null) (give(score), done());
  }
  /** Gives the focus to the reading if the grader has nothing to go on, and else to the points. @param {boolean} isPaper */
  function begin(isPaper) {
    const mark = marks.markOf(cases[0]);
    const isUnread =
      answer.verdict === "unreadable" || mark.reading !== "" || (isPaper && answer.text === "");
    const first = reading && isUnread && mark.points === "" ? reading.input : points;
    first.focus({ preventScroll: true });
    first.setSelectionRange(first === points ? 0 : first.value.length, first.value.length);
  }
  /** @param {KeyboardEvent} event */
  function onEnter(event) {
    if (event.key !== "Enter" || event.isComposing || (event.shiftKey && event.target !== points)) return;
    event.preventDefault();
    if (check()) done();
  }
  points.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== "g" || event.ctrlKey || event.metaKey || event.altKey) return;
    // A comment that is begun in the wrong field must not wipe out the points that were just typed.
    if (points.selectionStart !== 0 || points.selectionEnd !== points.value.length || proposed() === null)
      return;
    event.preventDefault();
    if (!event.repeat) agree();
  });
  points.addEventListener("keydown", onEnter);
  reading?.input.addEventListener("keydown", onEnter);
  show();
  const node = el(
    "div",
    { class: "mark-fields", input: keep },
    reading &&
      el(
        "div",
        { class: "row reading" },
        reading.node,
        // Enter does the same, so Tab goes straight to the points.
        judge
          ? button("Mark this", judge, { class: "controls", tabindex: -1 })
          : el("small", {}, "The next run marks it."),
      ),
    el("div", { class: "row points" }, field(`Points, of ${question.max}`, points), agreeButton),
    field("Comment for the student", comment),
    commentChoices(marks, question, comment),
  );
  return { node, history, player: reading?.player, points, show, check, give, begin, hasNewReading };
}
