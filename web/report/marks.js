// What a marker sees and types. Only the grader decides which mark stands: a draft just lists those that it replaces.

/** @param {number} bytes */
export function randomHex(bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

/**
 * Reads typed points: `4,50` gives "4.5". Returns `""` if there are none, and `null` if they are not valid.
 * @param {string} typed @param {number} max
 */
export function readPoints(typed, max) {
  const text = typed.trim().replace(",", ".");
  if (text === "") return "";
  return /^(\d+|\d*\.\d{1,4})$/.test(text) && Number(text) <= max ? String(Number(text)) : null;
}

/** @param {Draft} draft */
export function isValid({ points, max }) {
  return readPoints(points, max) !== null;
}

/** Returns an answer's marks in the results if their points differ, or else none. @param {Case} marked */
function conflictIn({ answer }) {
  const scored = answer.marking?.marks.filter(({ points }) => points !== null) ?? [];
  return scored.some(({ points }) => points !== scored[0].points) ? scored : [];
}

/** Returns an answer's marks in the results that have a reading. @param {Case} marked */
function readingsIn({ answer }) {
  return answer.marking?.marks.filter(({ reading }) => reading) ?? [];
}

/** Returns those marks if their readings differ in more than their spacing, or else none. @param {Case} marked */
export function differingReadings(marked) {
  const read = readingsIn(marked);
  return new Set(read.map(({ reading }) => reading.replace(/\s+/g, " "))).size > 1 ? read : [];
}

/** Returns an answer's mark in the results, without the marks that conflict. @param {Case} marked @returns {Mark} */
function recordedMark(marked) {
  const conflict = conflictIn(marked);
  const agreed = marked.answer.marking?.marks.filter((mark) => !conflict.includes(mark)) ?? [];
  return {
    points: String(agreed.find(({ points }) => points !== null)?.points ?? ""),
    comment: [...new Set(agreed.map(({ comment }) => comment).filter(Boolean))].join("\n"),
    reading: differingReadings(marked).length > 0 ? "" : (readingsIn(marked)[0]?.reading ?? ""),
  };
}

/** @param {Mark} one @param {Mark} other */
function isSame(one, other) {
  return one.points === other.points && one.comment === other.comment && one.reading === other.reading;
}

/** Returns a draft without its id, its mark and its history. @param {Case} marked */
export function draftFor({ key, student, question, answer }) {
  return { key, student: student.id, question: question.id, max: question.max, answer: answer.text };
}

/** The results that are on view, with the drafts that are not in them yet. */
export class Marks {
  /** What each step overwrote. @type {{ step: object, before: [Case, Mark][] }[]} */
  #history = [];
  /** The answer that each slot stands for in these results. @type {Map<string, Case | undefined>} */
  #cases = new Map();

  /** @param {Results} results @param {Drafts} drafts */
  constructor(results, drafts) {
    this.results = results;
    this.drafts = drafts;
    this.use(results);
  }

  /** Goes on with newer results of the same class. @param {Results} results */
  use(results) {
    this.results = results;
    this.#cases.clear();
    this.drafts.reload();
    // The record has the answer's text now, and the browser has little room.
    const taken = [...this.drafts.all].filter(([, { id, answer }]) => answer && results.taken.has(id));
    this.drafts.store(Object.fromEntries(taken.map(([slot, draft]) => [slot, { ...draft, answer: "" }])));
  }

  /** @param {string} slot @param {string} student */
  #caseIn(slot, student) {
    if (!this.#cases.has(slot)) this.#cases.set(slot, this.results.caseIn(slot, student));
    return this.#cases.get(slot);
  }

  /** Returns an answer of earlier results as it is now, unless it has gone or changed. @param {Case} earlier */
  currentCase({ slot, student }) {
    return this.#caseIn(slot, student.id);
  }

  /** Returns the drafts that are not in the scores. One whose work has changed since has no answer. */
  held() {
    return [...this.drafts.all]
      .filter(([, { id }]) => !this.results.taken.has(id))
      .map(([slot, draft]) => ({ slot, draft, marked: this.#caseIn(slot, draft.student) }));
  }

  /** Returns an answer's draft, unless it is in the scores. @param {Case} marked */
  draftOf({ slot }) {
    const draft = this.drafts.all.get(slot);
    return draft && !this.results.taken.has(draft.id) ? draft : undefined;
  }

  /** Returns the answer's mark as its fields should show it. @param {Case} marked @returns {Mark} */
  markOf(marked) {
    const { points, comment, reading } = this.draftOf(marked) ?? recordedMark(marked);
    return { points, comment, reading };
  }

  /** Whether the answer has points, or a reading that the grader has marked or has yet to see. @param {Case} marked */
  isMarked(marked) {
    const { reading } = this.markOf(marked);
    const isNew = reading !== recordedMark(marked).reading;
    const isRead = isNew
      ? reading !== ""
      : marked.answer.reading !== undefined && !marked.answer.marking?.why;
    return Boolean(this.pointsOf(marked)) || isRead;
  }

  /** Returns the answer's points: `""` if there are none, and `null` if they are not valid. @param {Case} marked */
  pointsOf(marked) {
    return readPoints(this.markOf(marked).points, marked.question.max);
  }

  /** Returns the marks whose points differ from each other's, or from a draft that was typed without them. @param {Case} marked */
  conflictOf(marked) {
    const [draft, points] = [this.draftOf(marked), this.pointsOf(marked)];
    if (!draft || !points) return conflictIn(marked);
    const unseen = marked.answer.marking?.marks.filter(({ id }) => !draft.replaces.includes(id)) ?? [];
    return unseen.filter((mark) => mark.points !== null && mark.points !== Number(points));
  }

  /** Returns the first answer whose typed points are not valid. */
  faulty() {
    return this.held().find(({ draft, marked }) => marked && !isValid(draft))?.marked;
  }

  /** @param {Case} marked @param {Mark} mark @returns {Draft | null} */
  #newDraft(marked, mark) {
    const [last, seen] = [this.draftOf(marked), marked.answer.marking?.marks.map(({ id }) => id) ?? []];
    const own = last ? [...last.replaces, ...(last.state === "typed" ? [] : [last.id])] : [];
    if (own.every((id) => seen.includes(id)) && isSame(mark, recordedMark(marked))) return null;
    // Only points settle a conflict of points, and a comment settles none.
    const unsettled = [...conflictIn(marked), ...(mark.reading ? [] : differingReadings(marked))];
    const spared = mark.points.trim() === "" ? unsettled.map(({ id }) => id) : [];
    const replaces = [...new Set([...own, ...seen])].filter((id) => !spared.includes(id));
    const [id, marker] = [`m${randomHex(6)}`, this.drafts.marker];
    return { ...draftFor(marked), ...mark, id, marker, replaces, state: "typed" };
  }

  /** Returns what was overwritten. @param {[Case, Mark][]} typed @returns {[Case, Mark][]} */
  #write(typed) {
    this.drafts.reload();
    const isNews = (/** @type {[Case, Mark]} */ [marked, mark]) =>
      !isSame(mark, this.markOf(marked)) || (mark.points !== "" && this.conflictOf(marked).length > 0);
    const changed = typed.filter(isNews);
    const before = changed.map(([marked]) => /** @type {[Case, Mark]} */ ([marked, this.markOf(marked)]));
    this.drafts.store(
      Object.fromEntries(changed.map(([marked, mark]) => [marked.slot, this.#newDraft(marked, mark)])),
    );
    return before;
  }

  /**
   * Gives answers the marks that were typed for them.
   * @param {[Case, Mark][]} typed @param {object} [step] Calls in a row with the same step are undone together.
   */
  keep(typed, step = {}) {
    const before = this.#write(typed);
    if (before.length > 0 && this.#history.at(-1)?.step !== step) this.#history.push({ step, before });
  }

  /** The step that `undo` would undo. */
  get lastStep() {
    return this.#history.at(-1)?.step;
  }

  /** Gives back the marks from before the last step, and returns their answers. */
  undo() {
    const before = (this.#history.pop()?.before ?? []).flatMap(([earlier, mark]) => {
      const marked = this.currentCase(earlier);
      return marked ? [/** @type {[Case, Mark]} */ ([marked, mark])] : [];
    });
    this.#write(before);
    return before.map(([marked]) => marked);
  }

  /** Returns the grader's proposal for each answer that waits and has no points yet. @returns {[Case, Mark][]} */
  proposals() {
    return this.results.reviewCases
      .filter(
        (marked) => marked.answer.proposal !== null && this.pointsOf(marked) === "" && !this.isMarked(marked),
      )
      .map((marked) => [marked, { ...this.markOf(marked), points: String(marked.answer.proposal) }]);
  }

  /**
   * Returns the valid drafts that are not in the scores, and notes that they leave the page.
   * @param {"sent" | "saved"} state @param {string[]} [open] The slots that are still being typed in.
   */
  release(state, open = []) {
    this.drafts.reload();
    const leaving = this.held().filter(({ slot, draft }) => isValid(draft) && !open.includes(slot));
    /** @type {DraftsBySlot} */
    const changed = {};
    for (const { slot, draft } of leaving) {
      const marker = draft.marker || (draft.state === "typed" ? this.drafts.marker : "");
      if (draft.state !== state && draft.state !== "saved") changed[slot] = { ...draft, marker, state };
    }
    this.drafts.store(changed);
    return leaving.map(({ slot, draft }) => changed[slot] ?? draft);
  }
}
