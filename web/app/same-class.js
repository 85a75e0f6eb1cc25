// Notices when what is graded may be another class or the next homework. Only the teacher can tell.
import { hashOf } from "../common/hash.js";
import { describeChoices } from "./choices.js";
import { isEqual } from "./school-class.js";

/** Returns what a later grading is compared with. @param {ReportData} report @param {string} puzzles @returns {ClassTraits} */
export function traitsOf({ run, students, answers }, puzzles) {
  const handedIn = students.filter(({ status }) => status === "submitted" || status === "unmatched");
  const workOf = (/** @type {ReportStudent} */ student) =>
    JSON.stringify([
      student.work ?? student.id,
      // A program has no output until it is run.
      student.answers.map((index, at) => (run.questions[at].source === "program" ? "" : answers[index].text)),
      student.scans?.map(({ path }) => path),
    ]);
  return {
    puzzles,
    works: handedIn.map((student) => hashOf(workOf(student))),
    pupils: students
      .filter(({ status }) => status !== "unmatched")
      .map(({ id, name }) => hashOf(`${id} ${name}`)),
  };
}

/** @param {number[]} before @param {number[]} now */
function countGone(before, now) {
  const present = new Set(now);
  return before.filter((hash) => !present.has(hash)).length;
}

/**
 * Returns what differs from the last grading, if anything of that grading would be carried over.
 * @param {SchoolClass} entry @param {ClassTraits} now
 * @param {{ hasMarks: boolean, isNewWork: boolean }} facts Whether the submissions were chosen since.
 * @returns {"work" | "puzzles" | "roster" | null}
 */
export function doubtAbout({ graded, roster }, now, { hasMarks, isNewWork }) {
  if (!graded) return null;
  const isSameRoster = isEqual(roster, graded.roster);
  const carries = hasMarks || (roster !== null && isSameRoster) || describeChoices(graded.choices).length > 0;
  if (isNewWork && carries && countGone(graded.works, now.works) > 0) return "work";
  if (hasMarks && graded.puzzles !== now.puzzles) return "puzzles";
  const isOtherRoster = roster && graded.roster && !isSameRoster;
  return isOtherRoster && 2 * countGone(graded.pupils, now.pupils) > graded.pupils.length ? "roster" : null;
}
