// The forms in which a teacher says whose work it is, and changes how the class's files were read.
import { button, el, fill } from "../common/dom.js";
import { field, optionsOf, selectOf } from "../common/forms.js";

/** The value of a choice that is not made. No id or heading is a line break. */
const UNCHOSEN = "\n";
/** With more options than this in a form, each list is filled only when it is used. */
const MOST_OPTIONS = 10_000;

/** @typedef {(answers: ChoiceAnswer[]) => void} OnAdjust */

/**
 * Draws choices that may each be left unmade, and a button that applies the others.
 * @param {ProblemChoice[]} choices @param {string} unchosen @param {string} action @param {OnAdjust} onAdjust
 */
function optionalChoices(choices, unchosen, action, onAdjust) {
  const selects = choices.map(({ options }) => {
    const select = selectOf([[UNCHOSEN, unchosen]]);
    const addOptions = () => select.length === 1 && select.append(...optionsOf(options));
    for (const event of ["pointerdown", "focus"]) select.addEventListener(event, addOptions);
    if (choices.length * options.length < MOST_OPTIONS) addOptions();
    return select;
  });
  const apply = () =>
    onAdjust(
      choices.flatMap((choice, at) => (selects[at].value === UNCHOSEN ? [] : [[choice, selects[at].value]])),
    );
  const fields = choices.map(({ label }, at) => field(el("bdi", {}, label), selects[at]));
  return [el("div", { class: "choice-grid" }, fields), button(action, apply)];
}

/** @param {ClassView} view @returns {[string, string][]} */
function ownerOptions({ owners }) {
  return [...owners, ["", "Nobody in this class"]];
}

/** @param {ClassView} view @param {[string, string][]} unmatched @param {OnAdjust} onAdjust */
function unmatchedForm(view, unmatched, onAdjust) {
  const options = ownerOptions(view);
  const choices = unmatched.map(([key, label]) => ({ field: "matches", key, label, options }));
  return [
    el("h3", {}, "Whose work is this?"),
    el(
      "p",
      { class: "note wait" },
      "It is marked, but it counts for nobody on your list until you say whose it is.",
    ),
    optionalChoices(choices, "Choose…", "Give it to these students", onAdjust),
  ];
}

/** @param {ClassView} view @param {OnAdjust} onAdjust */
function reassignForm(view, onAdjust) {
  const handedIn = view.report.students.filter(
    ({ status }) => status === "submitted" || status === "unmatched",
  );
  const works = new Set(handedIn.map(({ id, work }) => work ?? id));
  const [work, owner] = [Array.from(works, (id) => [id, id]), ownerOptions(view)].map((options) =>
    selectOf([[UNCHOSEN, "Choose…"], .../** @type {[string, string][]} */ (options)]),
  );
  function give() {
    const open = [work, owner].find(({ value }) => value === UNCHOSEN);
    if (open) open.focus();
    else onAdjust([[{ field: "matches", key: work.value }, owner.value]]);
  }
  return [
    el("div", { class: "choice-grid" }, field("The work of", work), field("belongs to", owner)),
    button("Give it to this student", give),
  ];
}

/** @param {OnAdjust} onAdjust */
export function adjustmentForms(onAdjust) {
  const node = el("div", { class: "adjustments" });
  let drawn = "";

  /** Choices that are half made stay while the rest is the same. @param {ClassView} view @param {ClassChoices} made */
  function show(view, made) {
    const { owners, adjustments } = view;
    const unmatched = view.unmatched.filter(([work]) => made.matches[work]?.[0] !== "");
    const works = view.report.students.map(({ work }) => work);
    const lists = JSON.stringify([made, works, unmatched, owners, adjustments]);
    if (lists === drawn) return;
    drawn = lists;
    const more = [
      adjustments.length > 0 && optionalChoices(adjustments, "As it is now", "Read them this way", onAdjust),
      owners.length > 0 && reassignForm(view, onAdjust),
    ];
    fill(
      node,
      unmatched.length > 0 && el("div", { "data-input": "match" }, unmatchedForm(view, unmatched, onAdjust)),
      more.some(Boolean) &&
        el(
          "details",
          { "data-input": "match column dates readColumn readColumns" },
          el("summary", {}, "Change how the files are read"),
          more,
        ),
    );
  }
  return { node, show };
}
