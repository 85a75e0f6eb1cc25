// What a change means for students who have the homework already, and for what the teacher typed before it.
import { renameQuestion } from "./changes.js";
import { listOf, listed, named, puzzlesOf, set } from "./tables.js";

/** A question's keys that can change without making an answer that was right wrong. */
const HARMLESS = [
  "prompt",
  "points",
  "extra",
  "void",
  "visibility",
  "partial",
  "answer",
  "range",
  "file",
  "label",
  "line",
];
const PUZZLE_KEYS = ["start", "starts", "goal", "swap", "cost", "seed"];
/** What a lesson shows only in practice. */
const SHOWS_ANSWERS = ["example", "search", "steps", "pairs"];
const SPELT_BOARD = /[\d_] ?\/ ?[\d_]/;

/** @param {TomlTable} one @param {TomlTable} other */
function differingKeys(one, other) {
  return Object.keys({ ...one, ...other }).filter(
    (key) => JSON.stringify(one[key]) !== JSON.stringify(other[key]),
  );
}

/**
 * Returns a question as it was given out: the one with its id, or else the one in its place, if that was renamed.
 * @param {TomlTable} question @param {number} at @param {RubricTables} given @param {RubricTables} now
 */
function asGiven(question, at, given, now) {
  const all = listed(given, "questions");
  const isRenamed =
    at < all.length &&
    all[at].kind === question.kind &&
    listed(now, "questions").every(({ id }) => id !== all[at].id);
  return all.find(({ id }) => id === question.id) ?? (isRenamed ? all[at] : undefined);
}

/**
 * Returns the edits that make a homework ask what it asked when it was given out. There are none if it still does.
 * They leave its wording, its points and its new questions alone.
 * @param {RubricTables} given @param {RubricTables} now @returns {RubricEdit[]}
 */
export function putBack(given, now) {
  const restore = (
    /** @type {RubricPath} */ path,
    /** @type {TomlTable} */ was,
    /** @type {string[]} */ keys,
  ) => keys.map((key) => set([...path, key], was[key]));
  const ofQuestions = listed(now, "questions").flatMap((question, at) => {
    const was = asGiven(question, at, given, now);
    if (!was) return [];
    const isSamePuzzle = !was.puzzle && question.puzzle === puzzlesOf(was, given)[0];
    const ignored = isSamePuzzle ? [...HARMLESS, "puzzle"] : HARMLESS;
    const keys = differingKeys(was, question).filter((key) => !ignored.includes(key));
    // The right letters go with the choices.
    if (keys.includes("choices")) keys.push("answer");
    const renaming = keys.includes("id") ? renameQuestion(now, at, String(was.id)) : [];
    return [...restore(["questions", at], was, keys), ...renaming];
  });
  const ofNamed = /** @type {const} */ (["puzzles", "searches", "programs"]).flatMap((key) =>
    named(given, key).flatMap(([name, was]) => {
      const table = now[key]?.[name];
      if (table) return restore([key, name], was, differingKeys(was, table));
      return ofQuestions.length > 0 ? [set([key, name], was)] : [];
    }),
  );
  return [...ofNamed, ...ofQuestions];
}

/** Returns the name under which a question or a section of the lesson is to be checked. @param {TomlTable} table */
export function checkName(table) {
  return "kind" in table ? String(table.id) : `lesson: ${table.title}`;
}

/**
 * Returns the questions and sections whose typed answer or text may not fit after a change.
 * @param {RubricTables} before @param {RubricTables} after @param {string[]} waiting Those from earlier changes.
 */
export function toCheck(before, after, waiting) {
  const changed = named(after, "puzzles").filter(([name, puzzle]) =>
    differingKeys(before.puzzles?.[name] ?? puzzle, puzzle).some((key) => PUZZLE_KEYS.includes(key)),
  );
  const isChanged = (/** @type {string} */ name) =>
    changed.some(([other]) => other === name || other === after.puzzles?.[name]?.start?.of);
  const isTyped = (/** @type {TomlTable} */ { answer, range, prompt }) =>
    listOf(answer ?? range).length > 0 || /[1-9]/.test(prompt ?? "");
  const questions = listed(after, "questions").filter(
    (question) => isTyped(question) && puzzlesOf(question, after).some(isChanged),
  );
  const becomesTest = before.purpose === "practice" && after.purpose !== "practice";
  const sections = listed(after, "lesson").filter(
    ({ text, show }) =>
      (changed.length > 0 && SPELT_BOARD.test(text ?? "")) ||
      (becomesTest && text && SHOWS_ANSWERS.includes(show)),
  );
  return [...new Set([...waiting, ...[...questions, ...sections].map(checkName)])];
}
