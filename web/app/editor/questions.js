// The list of the homework's questions, of which one is open.
import { button, count, el, fill, quiet } from "../../common/dom.js";
import { app } from "../page-data.js";
import { addQuestion, copyQuestion, moveQuestion, removeQuestion } from "./changes.js";
import { partsFor } from "./controls.js";
import { questionCard } from "./question-card.js";
import { listed } from "./tables.js";

const COMMON_KINDS = 8;

/** @param {HomeworkDraft} draft @returns {EditorPart} */
export function questionList(draft) {
  let openAt = -1;
  /** What gets the focus once the cards are drawn: a card's place and its button, and the rubric until then. @type {[number, string, RubricTables] | null} */
  let wanted = null;
  /** Whether a card is about to change its place, so that another click would hit the wrong one. */
  let isMoving = false;
  const heading = el("h3");

  /** @param {MakeEdits} make @param {number} place Where the card then is. @param {string} action Its button that gets the focus. */
  function rearrange(make, place, action, staysOpen = true) {
    if (isMoving) return;
    isMoving = true;
    draft.change((tables) => {
      [openAt, wanted, isMoving] = [staysOpen ? place : -1, [place, action, tables], false];
      return make(tables);
    });
  }

  /** @param {string} key @param {number} at */
  function card(key, at) {
    return questionCard(draft, at, JSON.parse(key)[1], {
      isOpen: () => openAt === at,
      toggle() {
        openAt = openAt === at ? -1 : at;
        show(draft.view());
        cards.node.children[at].scrollIntoView({ block: "nearest" });
      },
      up: () => rearrange((tables) => moveQuestion(tables, at, at - 1), at - 1, "up"),
      down: () => rearrange((tables) => moveQuestion(tables, at, at + 1), at + 1, "down"),
      copy: () => rearrange((tables) => copyQuestion(tables, at), at + 1, "toggle"),
      remove: () => rearrange((tables) => removeQuestion(tables, at), at, "toggle", false),
    });
  }
  const keys = (/** @type {EditorView} */ { tables }) =>
    listed(tables, "questions").map(({ kind }, at) => JSON.stringify([at, String(kind)]));
  const cards = partsFor(el("ol", { class: "questions" }), keys, card);

  /** @param {KindCard} kind */
  function kindButton(kind) {
    return button(kind.title, () => {
      adder.open = false;
      const last = cards.node.children.length;
      rearrange((tables) => addQuestion(tables, kind, app.searchSettings), last, "toggle");
    });
  }
  const kinds = (/** @type {KindCard[]} */ some) => el("div", { class: "kinds" }, some.map(kindButton));
  const opener = el("summary", {}, "Add a question");
  const adder = el(
    "details",
    { class: "adder" },
    opener,
    kinds(app.kinds.slice(0, COMMON_KINDS)),
    quiet("More kinds"),
    kinds(app.kinds.slice(COMMON_KINDS)),
  );

  /** @param {EditorView} view */
  function show(view) {
    const { questions } = view.preview;
    const total = questions.reduce((sum, { points, isExtra }) => sum + (isExtra ? 0 : points), 0);
    const isEmpty = listed(view.tables, "questions").length === 0;
    fill(
      heading,
      isEmpty ? "No questions yet" : `${count(questions.length, "question")}, ${count(total, "point")}`,
    );
    cards.show(view);
    if (!wanted || wanted[2] === view.tables) return;
    const [place, action] = wanted;
    const target = cards.node.children[place]?.querySelector(`[data-action="${action}"]`);
    (target instanceof HTMLElement ? target : opener).focus();
    wanted = null;
  }
  return { node: el("div", {}, heading, cards.node, adder), show };
}
