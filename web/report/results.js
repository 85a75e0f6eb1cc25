// The results that the report shows, and helpers for reading them.
import { groupBy } from "../common/group-by.js";

const KEY_DIGITS = 20;

/** The results of one run. They never change. */
export class Results {
  /** The students who share their work with others. @type {Set<ReportStudent>} */
  #sharing;
  #byId;

  /** @param {ReportData} data */
  constructor({ run, answers, students }) {
    this.run = run;
    this.answers = answers;
    this.students = students;
    this.#byId = new Map(students.map((student) => [student.id, student]));
    const byWork = groupBy(students, ({ keys }) => keys);
    this.#sharing = new Set([...byWork.values()].filter((same) => same.length > 1).flat());
    /** The students whose marks count towards the class's statistics. */
    this.counted = students.filter(({ status }) => status === "submitted" || status === "absent");
    /** The answers that are in review or have a person's mark, ordered by question. */
    this.reviewCases = this.findCases(
      // A "waiting" student has no work to mark until a person says which work is theirs.
      ({ marking }, { status }) => marking && (status !== "waiting" || marking.marks.length > 0),
    );
    /** The ids of the marks that are in the record. */
    this.taken = new Set(answers.flatMap(({ marking }) => marking?.taken ?? []));
  }

  /** @param {ReportStudent} student @param {number} at An index into the run's questions. @returns {Case} */
  #caseAt(student, at) {
    const key = `k${student.keys.slice(at * KEY_DIGITS, (at + 1) * KEY_DIGITS)}`;
    const slot = this.#sharing.has(student) ? `${key} ${student.id}` : key;
    return {
      student,
      question: this.run.questions[at],
      answer: this.answers[student.answers[at]],
      key,
      slot,
    };
  }

  /** @param {ReportStudent} student */
  casesOf(student) {
    return this.run.questions.map((_, at) => this.#caseAt(student, at));
  }

  /** Returns answers, ordered by question. @param {(answer: ReportAnswer, student: ReportStudent) => unknown} [isWanted] */
  findCases(isWanted = () => true) {
    return this.run.questions.flatMap((_, at) =>
      this.students
        .filter((student) => isWanted(this.answers[student.answers[at]], student))
        .map((student) => this.#caseAt(student, at)),
    );
  }

  /** @param {string} id */
  studentWithId(id) {
    return this.#byId.get(id);
  }

  /**
   * Returns the answer that has this slot, or nothing if that work has gone or changed.
   * @param {string} slot @param {string} id Whose it was. A corrected match may have made it another's.
   */
  caseIn(slot, id) {
    const digits = slot.slice(1, 1 + KEY_DIGITS);
    const holds = (/** @type {ReportStudent} */ { keys }) => keys.includes(digits);
    const former = this.studentWithId(id);
    const holders = former && holds(former) ? [former] : this.students.filter(holds);
    return holders.flatMap((student) => this.casesOf(student)).find((found) => found.slot === slot);
  }
}

/** @type {Record<Verdict, Tone>} */
export const TONES = {
  correct: "good",
  partial: "wait",
  wrong: "bad",
  missing: "",
  unreadable: "bad",
  pending: "wait",
  undecided: "wait",
};

/** Whether its points wait for a person. @param {ReportAnswer} answer */
export function isWaiting({ pending, verdict, marking }) {
  return pending > 0 || verdict === "pending" || Boolean(marking?.why);
}

/** Whether its answer is one text, which a person can type in. @param {ReportQuestion} question */
export function takesReading({ isEssay, source = "text" }) {
  return !isEssay && source === "text";
}

/** @param {ReportAnswer} answer */
export function toneOf(answer) {
  return isWaiting(answer) ? "wait" : TONES[answer.verdict];
}

/** @param {ReportStudent} student */
export function fullName({ id, name }) {
  if (!name) return id;
  return name.toLowerCase() === id.toLowerCase() ? name : `${name} (${id})`;
}

/** @param {ReportStudent} student */
export function tagsOf({ status, late }) {
  return [status !== "submitted" && status, late && "late"].filter((tag) => typeof tag === "string");
}

/** @param {ReportQuestion} question @returns {Layout | undefined} */
export function layoutOf({ columns, goal }) {
  return columns && goal ? { columns, goal } : undefined;
}
