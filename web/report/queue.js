// The queue of marking: which answers are in it, and which of them are marked together.
import { groupBy } from "../common/group-by.js";
import { hashOf } from "../common/hash.js";
import { matcher, searchable, searchableStudent } from "./search.js";

/** @type {QueueFilter} */
export const WHOLE_QUEUE = { question: "", state: "", search: "", share: 1, shares: 1 };

/**
 * Returns the answers that are in review or have a person's mark, and then those overruled in this browser.
 * @param {Marks} marks @returns {Case[]}
 */
export function queuedCases(marks) {
  const overruled = marks.held().flatMap(({ marked }) => (marked && !marked.answer.marking ? [marked] : []));
  return [...marks.results.reviewCases, ...overruled];
}

/** Returns a name for the files that a student handed in. A group's members share it. @param {Case} marked */
function workOf({ student: { id, group, file, scans = [] } }) {
  return JSON.stringify(group ? [group, file, scans.map(({ path }) => path)] : id);
}

/**
 * Returns what is to be marked: the answer's words if they are all that a marker needs, or else the work.
 * A text that ends in an ellipsis may have been cut short, and that of a set is of one board.
 * @param {Case} marked
 */
function subjectOf(marked) {
  const { student, question, answer } = marked;
  if (student.scans) return workOf(marked);
  const isWhole = answer.text !== "" && !answer.text.endsWith("…") && !answer.doubtful && !question.source;
  return `${question.id} ${isWhole ? answer.text.trim().replace(/\s+/g, " ") : workOf(marked)}`;
}

/** Returns a text that two answers to one subject share if nothing tells them apart. @param {Marks} marks @param {Case} marked */
function likenessOf(marks, marked) {
  const { student, question, answer } = marked;
  const { points, comment, reading } = marks.markOf(marked);
  const hasOwnPuzzle = answer.prompt !== undefined;
  const hasOwnHistory = marks.conflictOf(marked).length > 0 || answer.marking?.earlier.length;
  const owner = hasOwnPuzzle ? student.id : hasOwnHistory ? workOf(marked) : "";
  const judged = [answer.automaticScore, answer.proposal, answer.read, answer.marking?.why];
  return JSON.stringify([question.id, owner, judged, points, comment, reading]);
}

/**
 * Returns which of `shares` a subject falls in, counted from 1. It depends on nothing else, so markers whose
 * reports are from different runs neither overlap nor leave a gap.
 * @param {string} subject @param {number} shares
 */
function shareOf(subject, shares) {
  return 1 + Math.floor((hashOf(subject) / 2 ** 32) * shares);
}

/** @template T @param {T[]} items @param {(item: T) => string} keyOf */
function groupsOf(items, keyOf) {
  return [...groupBy(items, keyOf).values()];
}

/** Only a cache. @type {WeakMap<Case, string>} */
const searchableCases = new WeakMap();

/** @param {Case} marked */
function searchableCase(marked) {
  const text =
    searchableCases.get(marked) ?? `${searchableStudent(marked.student)} ${searchable(marked.answer.text)}`;
  searchableCases.set(marked, text);
  return text;
}

/** @param {Marks} marks @param {MarkingTask} task */
export function isTaskMarked(marks, task) {
  return task.every(([first]) => marks.isMarked(first));
}

/**
 * Returns the tasks that pass the filter. Those with an answer in `kept` pass whether or not they are marked,
 * so that a queue does not shift while it is worked through.
 * @param {Marks} marks @param {QueueFilter} filter @param {Set<string>} [kept] Slots.
 * @returns {MarkingTask[]}
 */
export function buildQueue(marks, { question, state, search, share, shares }, kept = new Set()) {
  const cases = queuedCases(marks).filter((marked) => !question || marked.question.id === question);
  const tasks = groupsOf(cases, subjectOf)
    .filter(([first]) => shares === 1 || shareOf(subjectOf(first), shares) === share)
    .flatMap((same) => {
      const parts = same.length > 1 ? groupsOf(same, (marked) => likenessOf(marks, marked)) : [same];
      return same[0].student.scans ? [parts] : parts.map((part) => [part]);
    });
  const matches = matcher(search);
  const isFound = (/** @type {Case} */ marked) => matches(searchableCase(marked));
  const isInState = (/** @type {MarkingTask} */ task) =>
    isTaskMarked(marks, task) === (state === "marked") || task.some(([first]) => kept.has(first.slot));
  return tasks.filter((task) => (!state || isInState(task)) && (!search || task.flat().some(isFound)));
}

/** Returns the index of the task that holds the answer with this slot, or -1. @param {MarkingTask[]} queue @param {string} slot */
export function findTask(queue, slot) {
  return queue.findIndex((task) => task.some((part) => part.some((marked) => marked.slot === slot)));
}
