// The form in which a student's work is stored. Changing a key or a field would lose students' work.
import { boardsOf, isLegal } from "../common/puzzle.js";
import { puzzleOf } from "./lesson.js";

/**
 * Returns a storage key in its two forms. Pages of the first release wrote the `older` one, which cannot tell
 * two goals apart. It is read where nothing is stored under the `current` one.
 * @param {unknown[]} parts @param {WorkshopPuzzle | undefined} puzzle
 */
function storageKeys(parts, puzzle) {
  const rules = puzzle && [puzzle.goal, puzzle.columns, puzzle.costsTile];
  return { current: JSON.stringify([...parts, rules]), older: JSON.stringify(parts) };
}

/** @param {string} key */
export function isWorkshopKey(key) {
  return key.startsWith('["workshop",');
}

/** @returns {Play} */
export function newPlay() {
  return { slides: [], undone: [] };
}

/**
 * Returns whether a stored value is a list of legal moves from the start.
 * @param {unknown} slides @param {WorkshopPuzzle} puzzle @returns {slides is Slide[]}
 */
function isLegalRoute(slides, { start, columns }) {
  if (!Array.isArray(slides) || !slides.every((slide) => Array.isArray(slide))) return false;
  const boards = boardsOf(start, /** @type {Slide[]} */ (slides));
  return slides.every((slide, at) => isLegal(boards[at], columns, /** @type {Slide} */ (slide)));
}

/** @param {Record<string, unknown>} stored @param {WorkshopPuzzle} puzzle @returns {StoredRoute} */
function readRoute({ slides, undone, claimsNone, finished, typed, isTypedShown, figures }, puzzle) {
  const isPlay =
    Array.isArray(slides) &&
    Array.isArray(undone) &&
    isLegalRoute([...slides, ...undone.toReversed()], puzzle);
  return {
    ...(isPlay ? { slides, undone } : newPlay()),
    claimsNone: claimsNone === true,
    finished: isLegalRoute(finished, puzzle) ? finished : undefined,
    typed: String(typed ?? ""),
    isTypedShown: isTypedShown === true,
    figures: Object(figures),
  };
}

/** @param {Record<string, unknown>} stored @returns {StoredAnswer} */
function readEntry({ values, isChecked }) {
  return { values: Array.isArray(values) ? values.map(String) : [], isChecked: isChecked === true };
}

/**
 * Reads the lesson's work from what `load` finds under a key, which may be anything. The `record` is what to
 * store again. It holds the `plays` and `entries`, and the answers to questions that the lesson no longer has.
 * @param {WorkshopData} lesson @param {(key: string) => Record<string, unknown>} load @returns {StoredWork}
 */
export function readWork(lesson, load) {
  // Pages opened from disk may share one storage, so the key identifies the lesson. It leaves out the lesson's
  // text, so that a reworded page still finds the work.
  const [first] = lesson.puzzles;
  const keys = storageKeys(
    ["workshop", lesson.title, lesson.isPractice, lesson.owner?.id, first?.start],
    first,
  );
  const [stored, earlier] = [load(keys.current), load(keys.older)];
  /** @type {StoredWork} */
  const work = {
    keys,
    record: {
      ...stored,
      name: String(stored.name ?? earlier.name ?? lesson.owner?.name ?? ""),
      playing: String(stored.playing ?? ""),
    },
    plays: Object.create(null),
    entries: Object.create(null),
  };
  for (const question of lesson.questions) {
    const [{ id, form, given }, puzzle] = [question, puzzleOf(lesson, question)];
    // If the question changes, so does its key.
    const { current, older } = storageKeys(
      [id, form.input, puzzle?.start, given, form.input === "choice" && form.choices],
      puzzle,
    );
    const answer = Object(stored[current] ?? earlier[older]);
    if (form.input === "route" && puzzle) work.record[current] = work.plays[id] = readRoute(answer, puzzle);
    else work.record[current] = work.entries[id] = readEntry(answer);
  }
  return work;
}
