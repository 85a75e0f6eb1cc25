// The controls that choose which answers the marking dialog goes through.
import { button, el, fill } from "../common/dom.js";
import { field } from "../common/forms.js";
import { WHOLE_QUEUE, queuedCases } from "./queue.js";

const MOST_SHARES = 20;

/** @param {HTMLSelectElement} select @param {(string | number)[][]} choices Each value and its text. @param {string | number} chosen */
function offer(select, choices, chosen) {
  fill(
    select,
    choices.map(([value, text]) => el("option", { value, selected: value === chosen }, text)),
  );
}

/** @param {number} last */
function choicesUpTo(last) {
  return Array.from({ length: last }, (_, at) => [at + 1, at + 1]);
}

/** @param {QueueFilter} filter */
function describeFilter({ question, state, search, share, shares }) {
  return [question, state, search && `“${search}”`, shares > 1 && `share ${share} of ${shares}`]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {Marks} marks
 * @param {{ filter: (filter: QueueFilter) => void, jump: (number: number) => void, begin: () => void }} on
 * What happens when the filter changes, when a number is given, and when Enter ends a search.
 */
export function queueControls(marks, on) {
  const [question, state, share, shares] = [0, 1, 2, 3].map(() => el("select", { change }));
  const search = el("input", { type: "search", input: change });
  const number = el("input", { type: "text", inputmode: "numeric", size: 5, autocomplete: "off" });
  const name = el("input", { type: "text", input: () => (marks.drafts.marker = name.value) });
  const active = el("span", { class: "badge wait" });

  function change() {
    on.filter({
      question: question.value,
      state: state.value,
      search: search.value,
      share: Math.min(Number(share.value), Number(shares.value)),
      shares: Number(shares.value),
    });
  }
  function jump() {
    const digits = number.value.replace(/\D/g, "");
    number.value = "";
    if (digits) on.jump(Number(digits));
  }
  /** @param {HTMLElement} input @param {() => void} action */
  function onEnter(input, action) {
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      // Otherwise the key would also submit the form that `action` gives the focus to.
      event.preventDefault();
      action();
    });
  }
  onEnter(search, on.begin);
  onEnter(number, jump);

  /** @param {QueueFilter} filter */
  function show(filter) {
    const ids = new Set([...queuedCases(marks).map((marked) => marked.question.id), filter.question]);
    ids.delete("");
    offer(question, [["", "All"], ...[...ids].map((id) => [id, id])], filter.question);
    offer(
      state,
      [
        ["", "All"],
        ["unmarked", "Unmarked"],
        ["marked", "Marked"],
      ],
      filter.state,
    );
    offer(shares, choicesUpTo(MOST_SHARES), filter.shares);
    offer(share, choicesUpTo(filter.shares), filter.share);
    if (search.value !== filter.search) search.value = filter.search;
    name.value = marks.drafts.marker;
    fill(active, describeFilter(filter));
  }
  const node = el(
    "details",
    { class: "queue controls" },
    el("summary", {}, "Filter, share and sign ", active),
    el(
      "div",
      { class: "row" },
      field("Question", question),
      field("Show", state),
      field("Find a student or words", search),
      el("span", { class: "row" }, field("Go to number", number), button("Go", jump)),
    ),
    el(
      "div",
      { class: "row" },
      field("Markers", shares),
      field("Your share", share),
      field("Your name", name),
      button("Show all", () => on.filter(WHOLE_QUEUE)),
    ),
  );
  return { node, show };
}
