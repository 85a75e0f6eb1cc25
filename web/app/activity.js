// Shows what the engine is doing: its progress, its problems, and the choices that it asks for.
import { button, el, fill, formatNumber, linkButton, statusLine } from "../common/dom.js";
import { messageView } from "../common/message.js";
import { Cancelled, EngineProblem } from "./engine.js";
import { field, selectOf } from "../common/forms.js";
import { remedyButton } from "./remedies.js";

/** @typedef {(answers: [ProblemChoice, string][]) => void} OnChoose */

/** @param {ProblemChoice[]} choices @param {OnChoose} onChoose */
function choicesForm(choices, onChoose) {
  // Only the choices for several columns come with a guess.
  const selects = choices.map(({ key, options }) =>
    key === null ? selectOf([["", "Choose…"], ...options], { required: true }) : selectOf(options),
  );
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onChoose(choices.map((choice, at) => [choice, selects[at].value]));
  };
  return el(
    "form",
    { submit },
    choices.map(({ label }, at) => field(label, selects[at])),
    el("button", { class: "primary" }, "Continue"),
  );
}

/** @param {import("./engine.js").Engine} engine */
export function activity(engine) {
  const [status, form, words] = [statusLine(), el("div"), el("span")];
  const bar = el("progress");
  const busy = el(
    "div",
    { class: "row busy", hidden: true },
    el("label", {}, words, bar),
    button("Cancel", () => engine.cancel()),
  );
  const node = el("div", { class: "activity", tabindex: -1 }, busy, status.node, form);
  let latest = 0;

  /** Shows a message, in place of whatever was there. @param {Child} text @param {Tone} [tone] */
  function show(text, tone) {
    if (node.contains(document.activeElement)) node.focus({ preventScroll: true });
    latest++;
    busy.hidden = true;
    fill(form);
    status.show(text, tone);
  }

  /** @param {unknown} error @param {() => void} again @param {OnChoose} [onChoose] */
  function showFailure(error, again, onChoose) {
    if (error instanceof Cancelled) return show(["Cancelled. ", linkButton("Try again", again)]);
    if (!(error instanceof EngineProblem)) {
      show("Something went wrong in this page. Your marks are kept. Reload it, and try again.", "bad");
      return reportError(error);
    }
    const isQuestion = onChoose && error.choices.length > 0;
    const messages = error.messages.map((message) => messageView(message, { action: remedyButton }));
    show(messages, isQuestion ? "wait" : "bad");
    if (isQuestion) fill(form, choicesForm(error.choices, onChoose));
  }

  /**
   * Does `work` behind a progress bar, and then shows what it returns, or why it failed. If the engine asks for
   * choices, `onChoose` gets the answers. Newer work takes the place of older.
   * @param {string} label @param {() => Promise<Child | void>} work @param {OnChoose} [onChoose]
   */
  async function perform(label, work, onChoose) {
    show(null);
    const own = latest;
    fill(words, `${label}…`);
    bar.removeAttribute("value");
    busy.hidden = false;
    engine.onProgress = (done, total) => {
      fill(words, `${label}: ${formatNumber(done)} of ${formatNumber(total)}`);
      bar.value = done / Math.max(total, 1);
    };
    try {
      const result = await work();
      if (own === latest) show(result ?? null, "good");
    } catch (error) {
      if (own === latest) showFailure(error, () => perform(label, work, onChoose), onChoose);
    }
  }
  return { node, show, perform, isBusy: () => !busy.hidden };
}
