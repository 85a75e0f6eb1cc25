// Keeps the engine's results, the class's record and the typed marks in step.
import { marksFile } from "../report/marks-file.js";
import { Cancelled, Engine } from "./engine.js";
import { fromKept, oneFile, toKept } from "./kept-file.js";
import { releasedMarks } from "./released-storage.js";

/**
 * @typedef {object} ClassInputs
 * @property {() => Omit<GradeRequest, "record" | "runs"> & { submissions: ChosenFiles }} request
 * @property {(view: ClassView) => void} admit It throws if the results must not become this class's.
 * @property {() => void} onKept Called once the record holds all that the request brought.
 */

export class ClassRun {
  /** @type {ClassInputs | null} */
  #inputs = null;
  /**
   * What the engine holds: `stored` is the record that it went on from. It is gone if the engine has stopped since.
   * @type {{ inputs: ClassInputs, stops: number, stored: string | null, sent: string } | null}
   */
  #held = null;
  /** @type {Promise<unknown>} */
  #lastTask = Promise.resolve();
  #kept;
  #on;

  /**
   * `results` must put them into the report, and `stale` is called if another tab has changed the class.
   * @param {OpenClass} kept @param {{ results(view: ClassView): void, drafts(): Draft[], stale(): void }} on
   * @param {AbortSignal} signal
   */
  constructor(kept, on, signal) {
    this.#kept = kept;
    this.#on = on;
    this.engine = new Engine(signal);
  }

  /** Changes what is graded, and gives up any work on the last. @param {ClassInputs | null} inputs */
  use(inputs) {
    this.#inputs = inputs;
    this.engine.cancel();
  }

  /** Grades the class if need be, applies the marks and stores the record. It resolves when all that is done. */
  settle() {
    const inputs = this.#inputs;
    const task = this.#lastTask.then(async () => {
      // Another tab's record may have marks that ours lacks. The drafts still have those that it lacks.
      while (!(await this.#step(inputs))) this.#held = null;
    });
    this.#lastTask = task.catch(() => {});
    return task;
  }

  /** Returns a file of the results as they now are. @param {Extract<EngineRequest, { do: "output" | "zip" }>} request */
  async file(request) {
    await this.settle();
    return (await this.engine.ask(request)).file;
  }

  /** Returns a photo or a PDF. It leaves a mark that is being typed alone. @param {string} name */
  async scan(name) {
    await (this.#held?.stops === this.engine.stops ? this.#lastTask : this.settle());
    return (await this.engine.ask({ do: "output", name })).file;
  }

  /** Returns false if another tab has stored a record meanwhile. @param {ClassInputs | null} inputs */
  async #step(inputs) {
    if (!(await this.#kept.refresh())) {
      this.#on.stale();
      throw new Cancelled();
    }
    if (!inputs || inputs !== this.#inputs) throw new Cancelled();
    const [{ entry }, request] = [this.#kept, inputs.request()];
    let [held, record] = [this.#held, entry.record];
    // Until it is whole again, a failure must lead to a new grading.
    this.#held = null;
    /** @param {string} marks */
    const mark = async (marks) => {
      const { value } = await this.engine.ask({ do: "mark", marks });
      record = value.record;
      this.#on.results(value);
    };
    const released = releasedMarks(entry, request.submissions);
    if (held?.inputs !== inputs || held.stops !== this.engine.stops || held.stored !== record) {
      const runs = fromKept(entry.runs);
      const { value, file } = await this.engine.ask({ do: "grade", ...request, record, runs });
      inputs.admit(value);
      if (file.size > 0) await this.#kept.keepFile("runs", toKept(oneFile("runs.zip", file)));
      // A class without marks has nothing to keep, and is free to become another.
      if (record !== null || request.earlier) record = value.record;
      held = { inputs, stops: this.engine.stops, stored: null, sent: "" };
      this.#on.results(value);
      if (released) await mark(released.text);
    }
    const drafts = this.#on.drafts();
    const sent = String(drafts.map(({ id }) => id));
    if (drafts.length > 0 && sent !== held.sent) await mark(marksFile(drafts));
    if (!(await this.#kept.keepRecord(record))) return false;
    this.#held = { ...held, stored: record, sent };
    if (!this.#kept.isAtRisk) released?.forget();
    if (inputs !== this.#inputs) throw new Cancelled();
    inputs.onKept();
    return true;
  }
}
