// One class's homework as the page keeps it, and as a file.
import { asFileName } from "../common/dom.js";
import { randomHex } from "../report/marks.js";
import { NO_CHOICES } from "./choices.js";

const FILE_FORMAT = "grade.html class 1";

/** @param {string} name @param {Homework} homework @returns {SchoolClass} */
export function newClass(name, homework) {
  const files = { roster: null, groups: null, choices: NO_CHOICES };
  return {
    id: randomHex(8),
    name,
    title: "",
    homework,
    ...files,
    record: null,
    graded: null,
    isCarriedOn: false,
  };
}

/** Returns what the teacher has set for a class. @param {ClassSetup} from @returns {ClassSetup} */
export function setupOf({ title, homework, roster, groups, choices }) {
  return { title, homework, roster, groups, choices };
}

/** @param {unknown} one @param {unknown} other */
export function isEqual(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** Returns the name of a download, such as `7A_Homework-2_scores.csv`. @param {SchoolClass} entry @param {string} ending */
export function downloadName({ name, title }, ending) {
  return [asFileName(name), asFileName(title), ending].filter(Boolean).join("_");
}

/** @param {SchoolClass} entry @param {DraftsBySlot} drafts */
export function classFile(entry, drafts) {
  return JSON.stringify({ format: FILE_FORMAT, class: entry, drafts });
}

/**
 * Reads what `classFile` wrote, as a class of its own. Returns nothing for any other text.
 * @param {string} text @returns {{ entry: SchoolClass, drafts: DraftsBySlot } | undefined}
 */
export function readClassFile(text) {
  try {
    const { format, class: entry, drafts } = JSON.parse(text);
    const texts = [entry.name, entry.homework.name, entry.homework.text, entry.record ?? ""];
    if (format !== FILE_FORMAT || texts.some((part) => typeof part !== "string")) return undefined;
    const fresh = newClass(entry.name, entry.homework);
    return { entry: { ...fresh, ...entry, id: fresh.id, isCarriedOn: true }, drafts: Object(drafts) };
  } catch {
    return undefined;
  }
}

/** The class that is open in this tab. */
export class OpenClass {
  /** What the store held when this tab last looked. */
  #known;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #store;

  /** @param {import("./class-store.js").ClassStore} store @param {SchoolClass} entry */
  constructor(store, entry) {
    this.#store = store;
    this.entry = { ...entry };
    this.#known = { ...entry };
  }

  /** @template T @param {() => Promise<T>} step */
  #inTurn(step) {
    const done = this.#queue.then(step);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {Partial<SchoolClass>} patch @param {(stored: SchoolClass) => boolean} [mayWrite] */
  async #write(patch, mayWrite = () => true) {
    const patched = { ...this.#known, ...patch };
    let isWritten = true;
    if (isEqual(patched, this.#known)) return true;
    await this.#store.update(this.entry.id, (stored = this.#known) => {
      isWritten = mayWrite(stored);
      return isWritten ? { ...stored, ...patch } : stored;
    });
    if (isWritten) this.#known = patched;
    return isWritten;
  }

  /** Stores only the parts that change, so that the rest may be another tab's. @param {Partial<SchoolClass>} patch */
  change(patch) {
    Object.assign(this.entry, patch);
    return this.#inTurn(() => this.#write(patch));
  }

  /** @param {"roster" | "groups" | "runs"} role @param {Promise<KeptFile | null>} file */
  keepFile(role, file) {
    return this.#inTurn(async () => this.#write({ [role]: (this.entry[role] = await file) }));
  }

  /** Stores the homework, unless another tab has changed it. Returns whether it did. @param {Homework} homework */
  keepHomework(homework) {
    this.entry.homework = homework;
    return this.#inTurn(() =>
      this.#write({ homework }, (stored) => isEqual(stored.homework, this.#known.homework)),
    );
  }

  /** Stores the record, unless another tab has changed it since `refresh`. @param {string | null} record */
  keepRecord(record) {
    return this.#inTurn(async () => {
      const isKept = await this.#write({ record }, (stored) => stored.record === this.#known.record);
      if (isKept) this.entry.record = record;
      return isKept;
    });
  }

  /** Takes up another tab's record. Returns false if that tab has changed the homework, the roster, the choices or the runs. */
  refresh() {
    return this.#inTurn(async () => {
      const stored = (await this.#store.get(this.entry.id)) ?? this.#known;
      this.entry.record = this.#known.record = stored.record;
      const isSameSetup = isEqual({ ...setupOf(stored), title: "" }, { ...setupOf(this.#known), title: "" });
      return isSameSetup && stored.runs?.base64 === this.#known.runs?.base64;
    });
  }

  /** Whether the class would be lost with the page. */
  get isAtRisk() {
    return this.#store.refused.has(this.entry.id);
  }
}
