// A question on the page: its prompt, its input and, for practice, its verdict.
import { withBoards } from "../common/board.js";
import { count, el, quiet, statusLine } from "../common/dom.js";
import { givenFacts } from "./given.js";
import { inputFor } from "./inputs.js";
import { puzzleOf } from "./lesson.js";
import { routeControls } from "./route-controls.js";
import { partsOf, verdictOn } from "./verdict.js";

/** @param {HTMLInputElement | HTMLTextAreaElement} control */
function isTickBox(control) {
  return control.type === "checkbox" || control.type === "radio";
}

/** @param {Workshop} workshop @param {WorkshopQuestion} question @param {HTMLFormElement} form @returns {AnswerControls} */
function typedControls({ lesson, work }, question, form) {
  const [entry, puzzle] = [work.entries[question.id], puzzleOf(lesson, question)];
  const [input, status] = [inputFor(question, puzzle, entry.values.length), statusLine()];
  const box = el("div", {}, input.node);
  const controls = () => [
    .../** @type {NodeListOf<HTMLInputElement>} */ (box.querySelectorAll("input, textarea")),
  ];
  controls().forEach((control, at) => {
    if (isTickBox(control)) control.checked = entry.values[at] === control.value;
    else control.value = entry.values[at] ?? "";
  });

  const { right } = question;
  /** @returns {AnswerStatus} */
  function standing() {
    const [text, problem] = [input.text(), input.problem?.() ?? false];
    if (!right)
      return { isDone: text !== "" && !problem, isUnchecked: true, message: problem || "", tone: "" };
    if (!entry.isChecked) return { isDone: false, message: "", tone: "" };
    if (right.check === "text") input.markRows?.(partsOf(question, right.text));
    return verdictOn(question, puzzle, right, { text, problem });
  }
  let now = standing();
  status.show(now.message, now.tone);
  for (const type of ["input", "submit"]) {
    form.addEventListener(type, () => {
      entry.values = controls().map((control) =>
        isTickBox(control) && !control.checked ? "" : control.value,
      );
      entry.isChecked = type === "submit";
      now = standing();
      status.show(now.message, now.tone);
      work.changed();
    });
  }
  const check = right && el("button", { class: "check controls" }, "Check");
  const byHand = question.form.input === "text" && quiet("A person will read and mark this answer.");
  return {
    body: [el("div", { class: "answering" }, box, check), byHand, status.node],
    text: input.text,
    status: () => now,
  };
}

/** @param {Workshop} workshop @param {WorkshopQuestion} question @returns {Checkpoint} */
export function checkpoint(workshop, question) {
  const { lesson, work, routes } = workshop;
  const id = `checkpoint-${question.id}`;
  const node = el("form", {
    id,
    class: "card checkpoint",
    autocomplete: "off",
    "aria-labelledby": `${id}:title`,
  });
  node.addEventListener("submit", (event) => event.preventDefault());
  const route = routes.all.find((other) => other.question === question);
  const { body, text, status } = route
    ? routeControls(workshop, route)
    : typedControls(workshop, question, node);
  const badge = el("span");
  work.watch(() => {
    const { isDone, isUnchecked } = status();
    const isRight = isDone && lesson.isPractice && !isUnchecked;
    badge.className = isRight ? "badge good" : "badge";
    badge.textContent = isRight ? "✓ Done" : isDone ? "Answered" : route && isUnchecked ? "Not checked" : "";
  });
  const worth = el("small", {}, count(question.points, question.extra ? "extra point" : "point"));
  // The title shows the id and not a number, because sheets and feedback name a question by its id.
  const title = el(
    "h3",
    { id: `${id}:title`, class: "eyebrow" },
    "Checkpoint",
    el("small", {}, ` ${question.id}`),
  );
  const prompt = el("p", { class: "prompt" }, withBoards(question.prompt, puzzleOf(lesson, question)));
  node.classList.toggle(
    "broad",
    ["route", "table", "text", "each-board", "boards", "order", "open-list"].includes(question.form.input),
  );
  node.classList.toggle("whole", question.form.input !== "table");
  node.append(
    el("div", { class: "row spread" }, title, el("span", { class: "row" }, badge, worth)),
    prompt,
    el("div", {}, givenFacts(lesson, question), body),
  );
  return { question, node, text, status };
}
