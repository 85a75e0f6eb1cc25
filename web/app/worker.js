// The worker that runs the engine. Its first message is the WebAssembly module, and each later one a request.

/** Each read that waits for the browser is slow, so small files are fetched together, before they are needed. */
const SMALL_FILE = 256 << 10;
const MOST_FETCHED = 64 << 20;
const FETCHED_AT_ONCE = 64;
/** A larger file is read through a window, which grows while the reading goes straight on. */
const [SMALLEST_WINDOW, LARGEST_WINDOW] = [16 << 10, 4 << 20];
const MILLISECONDS_BETWEEN_PROGRESS = 50;

/** @type {WorkerRequest["files"]} */
const contents = new Map();
/** @type {Map<number, ArrayBuffer>} */
const fetched = new Map();
let lastWindow = { id: -1, offset: 0, bytes: new Uint8Array() };
/** @type {Blob[]} */
let written = [];
/** The ids of the files that have been read. @type {Set<number>} */
const readBefore = new Set();
let hasMoved = false;
let lastProgress = 0;
/** @type {EngineExports} */
let wasm;

/** @param {WorkerMessage} message */
function tell(message) {
  postMessage(message);
}

/** WebAssembly hands over addresses as signed numbers. @param {number} address @param {number} length */
function memoryAt(address, length) {
  return new Uint8Array(wasm.memory.buffer, address >>> 0, length >>> 0);
}

/** @param {number} id @param {number} offset @param {number} length */
function bytesOf(id, offset, length) {
  const content = fetched.get(id) ?? contents.get(id);
  if (content instanceof ArrayBuffer) return new Uint8Array(content).subarray(offset, offset + length);
  const end = lastWindow.offset + lastWindow.bytes.length;
  const isInWindow = id === lastWindow.id && offset >= lastWindow.offset && offset <= end;
  if (!isInWindow || offset + length > end) {
    const size = isInWindow ? Math.min(2 * lastWindow.bytes.length, LARGEST_WINDOW) : SMALLEST_WINDOW;
    const part = /** @type {Blob} */ (content).slice(offset, offset + Math.max(size, length));
    lastWindow = { id, offset, bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(part)) };
  }
  return lastWindow.bytes.subarray(offset - lastWindow.offset).subarray(0, length);
}

/** What the module imports. web/engine/lib.rs says what each must do. */
const IMPORTS = {
  /** @param {number} id @param {number} offset @param {number} address @param {number} length */
  read(id, offset, address, length) {
    try {
      const bytes = bytesOf(id, offset, length);
      memoryAt(address, length).set(bytes);
      readBefore.add(id);
      return bytes.length === length;
    } catch {
      // The engine holds back what it cannot read. But a file that it could read before was moved or changed since.
      if (readBefore.has(id)) hasMoved = true;
      return false;
    }
  },
  /** The browser may keep a Blob on disk. @param {number} address @param {number} length */
  write(address, length) {
    written.push(new Blob([memoryAt(address, length)]));
  },
  /** @param {number} address @param {number} length */
  reply(address, length) {
    const message =
      "Some files were moved or changed after you chose them. Choose them again. Your marks are kept.";
    if (hasMoved) return tell({ reply: { problem: { messages: [{ text: message }] } }, file: new Blob() });
    tell({ reply: JSON.parse(new TextDecoder().decode(memoryAt(address, length))), file: new Blob(written) });
  },
  /** @param {number} done @param {number} total */
  progress(done, total) {
    if (performance.now() - lastProgress < MILLISECONDS_BETWEEN_PROGRESS) return;
    lastProgress = performance.now();
    tell({ progress: [done, total] });
  },
};

/** @param {WebAssembly.Module} module */
async function instantiate(module) {
  /** @type {WebAssembly.Imports} */
  const imports = { page: IMPORTS };
  // The libraries for zips and workbooks import more, to encrypt and to write dates. The engine does neither.
  for (const { module: from, name } of WebAssembly.Module.imports(module))
    (imports[from] ??= {})[name] ??= () => {
      throw new Error(`the engine called ${name}`);
    };
  const instance = await WebAssembly.instantiate(module, imports);
  wasm = /** @type {EngineExports} */ (/** @type {unknown} */ (instance.exports));
  // In WebKit, the worker of a page that was opened from the disk can read no Blob.
  const [{ status }] = await Promise.allSettled([new Blob(["?"]).arrayBuffer()]);
  tell({ readsBlobs: status === "fulfilled" });
}

/** @param {WorkerRequest["files"]} files */
async function fetchSmall(files) {
  let total = 0;
  const small = [...files].flatMap(([id, blob]) =>
    blob instanceof Blob && blob.size <= SMALL_FILE && (total += blob.size) <= MOST_FETCHED
      ? [async () => fetched.set(id, await blob.arrayBuffer())]
      : [],
  );
  // A file that cannot be read fails again when the engine asks for it, and is reported then.
  while (small.length > 0) await Promise.allSettled(small.splice(0, FETCHED_AT_ONCE).map((read) => read()));
}

/** @param {WorkerRequest} request */
async function serve({ json, files, isClass }) {
  // A class's files stay, since its photos are read when they are shown.
  if (isClass) contents.clear();
  for (const [id, content] of files) contents.set(id, content);
  await fetchSmall(files);
  const bytes = new TextEncoder().encode(json);
  memoryAt(wasm.request_buffer(bytes.length), bytes.length).set(bytes);
  wasm.answer();
  [written, hasMoved] = [[], false];
  fetched.clear();
}

onmessageerror = () => tell({ crash: "start" });

let lastTask = Promise.resolve();
onmessage = ({ data }) => {
  const isModule = data instanceof WebAssembly.Module;
  lastTask = lastTask
    .then(() => (isModule ? instantiate(data) : serve(data)))
    .catch((error) => {
      console.warn(error);
      tell({ crash: isModule ? "start" : "run" });
    });
};
