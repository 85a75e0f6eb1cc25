// The homework while it is edited: its changes in order, what can be undone, and what the engine makes of it.
import { el } from "../../common/dom.js";
import { activity } from "../activity.js";
import { Engine } from "../engine.js";
import { app } from "../page-data.js";
import { toCheck } from "./consequences.js";

const TYPING_PAUSE = 300;
/** What a built-in rubric is called once it is edited. */
export const EDITED_NAME = "rubric.toml";
/** @type {Preview} */
const NO_PREVIEW = {
  mistakes: [],
  title: "",
  givesRouteAway: null,
  warnings: [],
  puzzles: [],
  questions: [],
};

/** Returns what grading knows a homework by. @param {Preview} preview */
function factsOf(preview) {
  const { title, questions, puzzles } = preview.mistakes.length > 0 ? NO_PREVIEW : preview;
  const boards = JSON.stringify(
    puzzles.map(({ start, starts, goal, seed }) => [starts ?? start, goal, seed]),
  );
  const hasPrograms = questions.some(({ isAboutProgram }) => isAboutProgram);
  return { title, questions: String(questions.map(({ id }) => id)), puzzles: boards, hasPrograms };
}

/** @param {HomeworkHost} host @param {(view: EditorView) => void} onShow */
export function homeworkDraft(host, onShow) {
  // An edit has an engine of its own, so that it never waits for a search.
  const [editor, solver] = [new Engine(host.signal), new Engine(host.signal)];
  const [editing, solving] = [activity(editor), activity(solver)];
  let { homework } = host;
  /** @type {RubricTables | null} */
  let tables = null;
  let [preview, previewed] = [NO_PREVIEW, /** @type {string | null} */ (null)];
  /** @type {Record<"past" | "future", Homework[]>} */
  const history = { past: [], future: [] };
  /** The box in which the last change was typed. More typing there is undone with it. @type {unknown} */
  let typedIn;
  let [queue, looking] = [Promise.resolve(), /** @type {Promise<void> | null} */ (null)];
  let [waiting, timer] = [0, 0];

  const view = () => ({ homework, tables, preview, isFresh: waiting === 0 && previewed === homework.text });

  /** While a change waits, a control would be put back to what it was before that change. */
  function show() {
    if (waiting === 0) onShow(view());
  }

  /** Previews the homework until it has stopped changing. */
  function look(prove = false) {
    clearTimeout(timer);
    timer = 0;
    const ask = async () => {
      try {
        while (prove || previewed !== homework.text) {
          const rubric = homework;
          preview = (await solver.ask({ do: "preview", rubric, prove })).value;
          [previewed, prove] = [rubric.text, false];
        }
      } finally {
        looking = null;
        show();
        if (waiting === 0) host.onChange({ ...homework, ...factsOf(preview) });
      }
    };
    // It begins after `looking` is set, since it may end at once.
    return (looking ??= solving.perform("Solving the puzzles", () => Promise.resolve().then(ask)));
  }

  /** @param {() => Promise<void> | void} step @param {boolean} [isTyping] */
  function enqueue(step, isTyping) {
    host.onChange(null);
    clearTimeout(timer);
    waiting++;
    queue = queue.then(async () => {
      await editing.perform("Changing the homework", async () => step());
      if (--waiting > 0) return;
      if (isTyping) timer = setTimeout(look, TYPING_PAUSE);
      else look();
      show();
    });
  }

  /** @param {string} text @param {RubricEdit[]} edits */
  async function edited(text, edits = []) {
    return (await editor.ask({ do: "edit", text, edits })).value;
  }

  /** @param {Homework} next @param {RubricTables | null} itsTables */
  function keep(next, itsTables) {
    [homework, tables] = [next, itsTables];
    host.keep(homework);
  }

  /** @param {unknown} [box] */
  function remember(box) {
    if (!box || box !== typedIn) history.past.push(homework);
    [typedIn, history.future.length] = [box, 0];
  }

  /** @param {EditedRubric} result @param {unknown} [box] */
  function commit({ text, tables: after }, box) {
    if (text === homework.text) return;
    remember(box);
    const name = app.builtIn.some((built) => built.name === homework.name) ? EDITED_NAME : homework.name;
    const givenOut = homework.givenOut ?? (host.wasAnswered() ? tables : null);
    const unchecked = tables && after ? toCheck(tables, after, homework.toCheck ?? []) : homework.toCheck;
    keep({ ...homework, name, text, isEdited: true, isUnsaved: true, givenOut, toCheck: unchecked }, after);
  }

  /** @param {"past" | "future"} from @param {"past" | "future"} to */
  function travel(from, to) {
    enqueue(async () => {
      const next = history[from].at(-1);
      if (!next) return;
      const result = await edited(next.text);
      history[from].pop();
      history[to].push(homework);
      typedIn = undefined;
      // Neither what students hold nor what a file holds goes back with it.
      const lasting = {
        givenOut: homework.givenOut ?? next.givenOut,
        seeds: { ...next.seeds, ...homework.seeds },
      };
      keep({ ...next, ...lasting, isUnsaved: next.isEdited }, result.tables);
    });
  }

  enqueue(async () => void ({ tables } = await edited(homework.text)));
  return {
    node: el("div", {}, editing.node, solving.node),
    editor,
    solver,
    view,
    history,
    undo: () => travel("past", "future"),
    redo: () => travel("future", "past"),
    prove: () => look(true),

    /** @param {MakeEdits} make @param {HTMLElement} [box] The box in which it is being typed. */
    change(make, box) {
      enqueue(async () => commit(await edited(homework.text, await make(tables ?? {})), box), Boolean(box));
    },

    /** @param {string} text @param {HTMLElement} box */
    type(text, box) {
      enqueue(async () => commit(await edited(text), box), true);
    },

    /** Puts another homework in its place, if `read` returns one. @param {() => Promise<Homework | undefined>} read */
    replace(read) {
      enqueue(async () => {
        const next = await read();
        if (!next) return;
        const result = await edited(next.text);
        remember();
        keep(next.text === homework.text ? { ...homework, ...next } : next, result.tables);
      });
    },

    /** Changes what is kept beside the text. @param {Partial<Homework>} facts */
    note(facts) {
      keep({ ...homework, ...facts }, tables);
      show();
    },

    /** Resolves once all that was typed is in the homework and in its preview. */
    async settled() {
      // A tap on a button does not take the focus from a box in every browser.
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      while (waiting > 0) await queue;
      await (timer ? look() : looking);
      return view();
    },
  };
}
