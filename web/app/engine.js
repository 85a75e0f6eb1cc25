// The page's side of the engine, which runs in a worker.
import { app, bytesOfBase64 } from "./page-data.js";

const CRASHES = {
  start: "This browser cannot run the grader. Open the page in a recent Chrome, Edge, Firefox or Safari.",
  run: "The grader stopped, most likely because the work is too large for this browser. Your marks are kept. Close other tabs and try again, or grade the class in smaller parts.",
};
const WORKER_URL = URL.createObjectURL(new Blob([app.worker], { type: "text/javascript" }));

async function compileEngine() {
  const unpacked = new Response(bytesOfBase64(app.engine)).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(
    new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }),
  );
}

/** Every worker gets the same module, so it is compiled once. */
const engineModule = compileEngine();

/**
 * Returns a request as the worker takes it.
 * @param {EngineRequest} request @param {boolean} readsBlobs If the worker does not, it gets each file's bytes.
 * @returns {Promise<WorkerRequest>}
 */
async function packed(request, readsBlobs) {
  /** @type {Map<number, Blob | ArrayBuffer>} */
  const files = new Map();
  const json = JSON.stringify(request, function (_, value) {
    if (!(value instanceof Blob)) return value;
    files.set(this.id, value);
  });
  // A file that cannot be read fails again when the engine asks for it, and is reported then.
  for (const [id, blob] of readsBlobs ? [] : files)
    files.set(id, await /** @type {Blob} */ (blob).arrayBuffer().catch(() => blob));
  return { json, files, isClass: request.do === "grade" };
}

/** Why the engine did not do what was asked. Its message is for the user. */
export class EngineProblem extends Error {
  /** @param {PageProblem} problem */
  constructor({ messages, choices = [], isOtherClass = false }) {
    super(messages.map(({ text }) => text).join("\n"));
    this.messages = messages;
    this.choices = choices;
    this.isOtherClass = isOtherClass;
  }
}

export class Cancelled extends Error {}

/** An engine answers its requests in order. If it is stopped, the next request starts it afresh. */
export class Engine {
  /** How often it has stopped. Each time, it forgets the class that it had graded. */
  stops = 0;
  /** @type {(done: number, total: number) => void} */
  onProgress = () => {};
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{ resolve(reply: { value: unknown, file: Blob }): void, reject(error: Error): void }[]} */
  #waiting = [];

  /** Resolves, once all that was asked is posted, to whether the worker can read a Blob. */
  #posted = Promise.resolve(true);

  #signal;

  /** @param {AbortSignal} [signal] Ends it for good. */
  constructor(signal) {
    this.#signal = signal;
    signal?.addEventListener("abort", () => this.#stop(new Cancelled()));
  }

  /** Starts it, so that the first request need not wait for that. */
  start() {
    if (this.#worker) return;
    const worker = (this.#worker = new Worker(WORKER_URL));
    const fail = () => worker === this.#worker && this.#receive({ crash: "start" });
    worker.onerror = fail;
    engineModule.then((module) => worker.postMessage(module)).catch(fail);
    this.#posted = new Promise((ready) => {
      worker.onmessage = ({ data }) => ("readsBlobs" in data ? ready(data.readsBlobs) : this.#receive(data));
    });
  }

  /**
   * @template {EngineRequest} R
   * @param {R} request @returns {Promise<EngineReply<R["do"]>>}
   */
  ask(request) {
    if (this.#signal?.aborted) return Promise.reject(new Cancelled());
    this.start();
    const worker = this.#worker;
    this.#posted = this.#posted.then(async (readsBlobs) => {
      const message = await packed(request, readsBlobs);
      const buffers = [...message.files.values()].filter((file) => file instanceof ArrayBuffer);
      worker?.postMessage(message, buffers);
      return readsBlobs;
    });
    this.#posted.catch(() => worker === this.#worker && this.#receive({ crash: "run" }));
    const reply = new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
    return /** @type {Promise<EngineReply<R["do"]>>} */ (reply);
  }

  /** Gives up the requests that have no reply yet. */
  cancel() {
    if (this.#waiting.length > 0) this.#stop(new Cancelled());
  }

  /** @param {Error} why */
  #stop(why) {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = null;
    this.stops++;
    for (const { reject } of this.#waiting.splice(0)) reject(why);
  }

  /** @param {Exclude<WorkerMessage, { readsBlobs: boolean }>} message */
  #receive(message) {
    if ("progress" in message) return this.onProgress(...message.progress);
    if ("crash" in message)
      return this.#stop(new EngineProblem({ messages: [{ text: CRASHES[message.crash] }] }));
    const [{ value, problem }, first] = [message.reply, this.#waiting.shift()];
    if (problem) first?.reject(new EngineProblem(problem));
    else first?.resolve({ value, file: message.file });
  }
}
