// The students' names, and how many different starts they get.
import { count, el, fill, linkButton, quiet } from "../../common/dom.js";
import { activity } from "../activity.js";
import { Engine } from "../engine.js";
import { field } from "../../common/forms.js";
import { chosenFile, looseFiles } from "../pickers.js";
import { USUAL_CLASS, enoughVariety, namesIn, readNames, rosterOf } from "./class-names.js";
import { chooser, drawn, flagControl, group, onlyIf, partsFor } from "./controls.js";
import { named, set, valueAt } from "./tables.js";

/** The roster that typed names become. */
const TYPED_ROSTER = "typed names.csv";
const TYPING_PAUSE = 400;

/** @param {RosterSource} source */
function namesBox(source) {
  const box = el("textarea", { rows: 4, spellcheck: "false" });
  const [read, chosen] = [el("p", { class: "quiet", role: "status" }), quiet()];
  const typed = el("div", {}, field("Names, one on each line or with commas", box), read);
  let timer = 0;

  function say() {
    const names = readNames(box.value);
    const twice = names.find((name, at) => names.indexOf(name) < at);
    fill(
      read,
      names.length > 0 && `${count(names.length, "name")}: ${names.join(" · ")}`,
      twice && el("span", { class: "note bad" }, `${twice} is there twice. Add a surname or an initial.`),
    );
    return names;
  }

  /** Makes the names the class's roster, if any are waiting. */
  function flush() {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    const names = say();
    source.useRoster(
      names.length > 0 ? looseFiles([chosenFile(TYPED_ROSTER, new Blob([rosterOf(names)]))]) : null,
    );
  }
  box.addEventListener("input", () => {
    say();
    clearTimeout(timer);
    timer = setTimeout(flush, TYPING_PAUSE);
  });

  /** A roster's ids decide the starts, so typed names never take the place of one that was chosen. */
  async function show() {
    const { roster } = source.current();
    typed.hidden = roster !== null && roster.path !== TYPED_ROSTER;
    fill(chosen, typed.hidden && `Your students are those of ${roster?.path}, under “2. Grade”.`);
    const names = roster && !typed.hidden ? namesIn(await roster.blob.text()) : [];
    if (timer || document.activeElement === box || String(names) === String(readNames(box.value))) return;
    box.value = names.join("\n");
    say();
  }
  return { node: el("div", {}, typed, chosen), show, flush };
}

/** @param {HomeworkDraft} draft @param {string} name @param {() => ClassStarts | null} counts @returns {EditorPart} */
function variety(draft, name, counts) {
  const path = (/** @type {string} */ key) => ["puzzles", name, key];
  const startsOf = () => counts()?.puzzles.find((puzzle) => puzzle.name === name);
  /** @param {EditorView} view */
  function facts({ tables }) {
    const [starts, students] = [startsOf(), counts()?.students ?? null];
    if (!starts) return null;
    const { spread = 0, renumber = false } = Object(tables?.puzzles?.[name]);
    const offer = enoughVariety(starts, students ?? USUAL_CLASS);
    const pool = starts.pools[spread] * (renumber ? starts.renumberings : 1) || null;
    const isFew = offer.spread > spread || (offer.renumber && !renumber);
    return { students, different: starts.different, pool, offer: isFew ? offer : null };
  }
  const status = el("div", { role: "status", tabindex: -1 });
  const said = drawn(status, facts, (now) => {
    if (!now) return null;
    const { students, different, pool, offer } = now;
    function widen() {
      status.focus();
      draft.change(() => [
        set(path("renumber"), offer?.renumber || null),
        set(path("spread"), offer?.spread || null),
      ]);
    }
    const words = [
      students !== null && `${count(students, "student")} will get ${count(different, "different start")}. `,
      pool
        ? `There ${pool === 1 ? "is" : "are"} ${count(pool, "start")} to draw from. `
        : "There are very many starts to draw from. ",
    ];
    const more = offer && linkButton("Get more starts", widen);
    return el("p", { class: `note ${offer ? "wait" : ""}` }, el("code", {}, name), ": ", words, more);
  });
  /** @type {[string, string][]} */
  const spreads = [
    ["", "The same for all"],
    ...[1, 2, 3, 4].map((n) => /** @type {[string, string]} */ ([String(n), `Up to ${n} more or less`])),
  ];
  const setSpread = (/** @type {string} */ spread) =>
    draft.change(() => [set(path("spread"), Number(spread) || null)]);
  let canRenumber = false;
  const renumbers = (/** @type {EditorView} */ { tables }) =>
    (canRenumber = (startsOf()?.renumberings ?? (canRenumber ? 2 : 1)) > 1) ||
    valueAt(tables, path("renumber"));
  return group(el("div"), [
    said,
    group(el("div", { class: "fields" }), [
      chooser("Fewest moves", spreads, ({ tables }) => valueAt(tables, path("spread")), setSpread),
      onlyIf(renumbers, flagControl(draft, path("renumber"), "Renumber the tiles that the goal leaves free")),
    ]),
  ]);
}

/** @param {HomeworkDraft} draft @param {HomeworkHost} host */
export function ownStarts(draft, { roster: source, signal }) {
  // A large class's starts take long, so they have an engine that can be stopped.
  const engine = new Engine(signal);
  const [work, names] = [activity(engine), namesBox(source)];
  /** @type {ClassStarts | null} */
  let counts = null;
  let asked = "";
  const seeded = (/** @type {EditorView} */ { tables }) =>
    named(tables, "puzzles").flatMap(([name, { seed }]) => (seed ? [name] : []));
  const puzzles = partsFor(el("div"), seeded, (name) => variety(draft, name, () => counts));
  const node = el(
    "details",
    { class: "card" },
    el("summary", {}, "Your students, and their starts"),
    names.node,
    puzzles.node,
    work.node,
  );

  /** @param {EditorView} view */
  function recount(view) {
    const { roster, choices } = source.current();
    const isWanted = seeded(view).length > 0 && view.preview.mistakes.length === 0;
    if (asked === (asked = isWanted ? JSON.stringify([view.homework.text, roster?.id, choices]) : "")) return;
    engine.cancel();
    counts = null;
    if (!isWanted) return work.show(null);
    const ask = async () => {
      counts = (await engine.ask({ do: "countStarts", rubric: view.homework, roster, choices })).value;
      puzzles.show(draft.view());
    };
    work.perform("Drawing the starts", ask, source.choose);
  }

  let wasSeeded = false;
  /** @param {EditorView} view */
  function show(view) {
    if (wasSeeded !== (wasSeeded = seeded(view).length > 0) && wasSeeded) node.open = true;
    if (view.isFresh) recount(view);
    puzzles.show(view);
    names.show();
  }
  return { node, show, flush: names.flush };
}
