// The changes that take several edits, since one part of a rubric refers to another.
import { boardAfter, boardText, legalSlides } from "../../common/puzzle.js";
import { idsOf, isTable, listOf, listed, named, namesOf, puzzlesOf, set } from "./tables.js";

export const EMPTY_HOMEWORK = `format = 1
title = "Homework"

[puzzles.main]
start = "4 1 3 / 7 _ 5 / 8 2 6"
`;
/** How many random moves stand in for a whole route in a test, whose length must not be told. */
const MOVES_IN_A_TEST = 8;
const SHUFFLING_SLIDES = 12;

/** Returns `name`, or else `name-2` and so on. @param {string} name @param {string[]} taken */
function unusedName(name, taken) {
  const fold = (/** @type {string} */ text) => text.toLowerCase().replaceAll(/[-_]/g, "");
  const [used, stem] = [new Set(taken.map(fold)), name.replace(/-\d+$/, "")];
  for (let number = 2; used.has(fold(name)); number++) name = `${stem}-${number}`;
  return name;
}

/** @param {RubricTables} tables @param {number} [but] */
function takenIds(tables, but) {
  const questions = listed(tables, "questions").filter((_, at) => at !== but);
  return questions.flatMap((question) => [String(question.id), ...idsOf(question, tables)]);
}

/** @param {Setting[]} settings @returns {TomlTable} */
function initialValues(settings) {
  return Object.fromEntries(
    settings.flatMap(({ key, initial }) => (initial ? [[key, JSON.parse(initial)]] : [])),
  );
}

/** Rewrites the questions of each section of the lesson. @param {RubricTables} tables @param {(ids: string[]) => string[]} change */
function inLesson(tables, change) {
  return listed(tables, "lesson").flatMap((section, at) => {
    const ids = change(listOf(section.questions));
    return String(ids) === String(listOf(section.questions)) ? [] : [set(["lesson", at, "questions"], ids)];
  });
}

/** @param {RubricTables} tables @param {Setting[]} settings */
export function addSearch(tables, settings) {
  const name = unusedName("search", namesOf(tables, "searches"));
  return { name, edit: set(["searches", name], initialValues(settings)) };
}

/** @param {RubricTables} tables @param {KindCard} kind @param {Setting[]} searchSettings @returns {RubricEdit[]} */
export function addQuestion(tables, kind, searchSettings) {
  /** @type {TomlTable} */
  const question = {
    id: unusedName(kind.name, takenIds(tables)),
    kind: kind.name,
    puzzle: kind.needsPuzzle ? namesOf(tables, "puzzles")[0] : undefined,
    ...initialValues(kind.settings),
    points: kind.parts.length > 0 ? initialValues(kind.parts) : 1,
  };
  const [known, added] = [namesOf(tables, "searches")[0], addSearch(tables, searchSettings)];
  const needsSearch = question.search === "";
  if (needsSearch) question.search = known ?? added.name;
  const edit = set(["questions", listed(tables, "questions").length], question);
  return needsSearch && !known ? [added.edit, edit] : [edit];
}

/** @param {RubricTables} tables @param {number} at @returns {RubricEdit[]} */
export function removeQuestion(tables, at) {
  const ids = idsOf(listed(tables, "questions")[at], tables);
  return [set(["questions", at], null), ...inLesson(tables, (all) => all.filter((id) => !ids.includes(id)))];
}

/** The copy joins the original's section of the lesson. @param {RubricTables} tables @param {number} at @returns {RubricEdit[]} */
export function copyQuestion(tables, at) {
  const question = listed(tables, "questions")[at];
  const id = unusedName(String(question.id), takenIds(tables));
  const [last, ids] = [idsOf(question, tables).at(-1), idsOf({ ...question, id }, tables)];
  return [
    { copy: ["questions", at] },
    set(["questions", at + 1, "id"], id),
    // Two questions cannot have their answers in one place.
    ...["file", "label", "line"].map((key) => set(["questions", at + 1, key], null)),
    ...inLesson(tables, (all) => all.flatMap((other) => (other === last ? [other, ...ids] : [other]))),
  ];
}

/** Two questions of one section of the lesson change places there too. @param {RubricTables} tables @param {number} at @param {number} to @returns {RubricEdit[]} */
export function moveQuestion(tables, at, to) {
  const questions = listed(tables, "questions");
  const pair = [at, to].toSorted((a, b) => b - a).flatMap((place) => idsOf(questions[place], tables));
  const reorder = (/** @type {string[]} */ all) => {
    const here = pair.filter((id) => all.includes(id));
    return all.map((id) => (pair.includes(id) ? (here.shift() ?? id) : id));
  };
  return [{ path: ["questions", at], to }, ...inLesson(tables, reorder)];
}

/** @param {RubricTables} tables @param {number} at @param {string} wanted @returns {RubricEdit[]} */
export function renameQuestion(tables, at, wanted) {
  const question = listed(tables, "questions")[at];
  const id = unusedName(wanted.trim().replaceAll(/\s+/g, "-") || String(question.kind), takenIds(tables, at));
  const [before, after] = [idsOf(question, tables), idsOf({ ...question, id }, tables)];
  const rename = (/** @type {string} */ other) => after[before.indexOf(other)] ?? other;
  return [set(["questions", at, "id"], id), ...inLesson(tables, (all) => all.map(rename))];
}

/** Returns a start some slides away from the tiles in order. @param {number} rows @param {number} columns */
function newStart(rows, columns) {
  const solved = Array.from({ length: rows * columns }, (_, cell) => (cell + 1) % (rows * columns));
  const passed = [solved];
  while (passed.length <= SHUFFLING_SLIDES) {
    const board = passed[passed.length - 1];
    const next = legalSlides(board, columns).map((slide) => boardAfter(board, slide));
    const fresh = next.filter((after) => !passed.some((seen) => String(seen) === String(after)));
    if (fresh.length === 0) break;
    passed.push(fresh[Math.floor(Math.random() * fresh.length)]);
  }
  return boardText(passed[passed.length - 1], columns);
}

/**
 * Sets some of a puzzle's keys. An optimum that was stated or proved for it goes.
 * @param {string} name @param {TomlTable} keys @returns {RubricEdit[]}
 */
export function changePuzzle(name, keys) {
  const all = Object.entries({ ...keys, optimum: null, proved: null });
  return all.map(([key, value]) => set(["puzzles", name, key], value));
}

/** The goal becomes the tiles in order. @param {string} name @param {number} rows @param {number} columns */
export function resizePuzzle(name, rows, columns) {
  return changePuzzle(name, { start: newStart(rows, columns), goal: null, swap: null, renumber: null });
}

/** The questions that name no puzzle stay on the only one that there was. @param {RubricTables} tables @param {KindCard[]} kinds @returns {RubricEdit[]} */
export function addPuzzle(tables, kinds) {
  const names = namesOf(tables, "puzzles");
  const needsPuzzle = (/** @type {TomlTable} */ { kind, puzzle, puzzles }) =>
    !puzzle && !puzzles && kinds.some((card) => card.name === kind && card.needsPuzzle);
  const pinned = listed(tables, "questions").flatMap((question, at) =>
    names.length === 1 && needsPuzzle(question) ? [set(["questions", at, "puzzle"], names[0])] : [],
  );
  const name = names.length === 0 ? "main" : unusedName("puzzle-2", names);
  return [...pinned, set(["puzzles", name], { start: newStart(3, 3) })];
}

/** The questions about it alone go with it. @param {RubricTables} tables @param {string} name @returns {RubricEdit[]} */
export function removePuzzle(tables, name) {
  const [edits, places, ids] = [[set(["puzzles", name], null)], /** @type {number[]} */ ([]), new Set()];
  for (const [other, { start }] of named(tables, "puzzles"))
    if (start?.of === name) edits.push(set(["puzzles", other, "start"], tables.puzzles[name].start));
  listed(tables, "questions").forEach((question, at) => {
    const all = question.puzzle || question.puzzles ? puzzlesOf(question, tables) : [];
    if (!all.includes(name)) return;
    ids.add(idsOf(question, tables)[all.indexOf(name)]);
    const others = all.filter((other) => other !== name);
    if (others.length === 0) places.unshift(at);
    else if (question.puzzles !== "all") edits.push(set(["questions", at, "puzzles"], others));
  });
  listed(tables, "lesson").forEach((section, at) => {
    const keys = section.puzzle === name ? ["puzzle", "show", "moves", "search"] : [];
    edits.push(...keys.map((key) => set(["lesson", at, key], null)));
  });
  const removals = places.map((at) => set(["questions", at], null));
  return [...edits, ...removals, ...inLesson(tables, (all) => all.filter((id) => !ids.has(id)))];
}

/**
 * In a test, moves from a shortest route would give that route away, so they become random. Back in practice, the
 * table under a worked example follows the example again.
 * @param {RubricTables} tables @param {boolean} isPractice @returns {RubricEdit[]}
 */
export function setPurpose(tables, isPractice) {
  const examples = listed(tables, "lesson").filter(({ show }) => show === "example");
  const edits = [set(["purpose"], isPractice ? "practice" : "assessment")];
  listed(tables, "questions").forEach((question, at) => {
    const put = (/** @type {string} */ key, /** @type {unknown} */ value) =>
      edits.push(set(["questions", at, key], value));
    if (isPractice) {
      const isOfExample = examples.some(({ questions }) => listOf(questions).includes(question.id));
      if (isOfExample && question.kind === "trace" && isTable(question.moves))
        put("moves", { route: "shortest" });
      return;
    }
    for (const key of ["from", "moves"]) {
      const rule = question[key];
      if (!isTable(rule) || rule.route === "random") continue;
      put(key, { route: "random", first: rule.first ?? MOVES_IN_A_TEST });
      // Its words are about a whole route, which the moves no longer are.
      if (key === "moves" && !rule.first && !String(question.prompt).includes("{moves}")) put("prompt", null);
    }
  });
  return edits;
}
