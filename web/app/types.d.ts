// Types that only the scripts of grade.html use. The engine's requests and replies are in data.d.ts.

/** A file of the user's as the engine knows it, with its content. */
type ChosenFile = DroppedFile & { blob: Blob };
type ChosenFiles = Omit<DroppedFiles, "files"> & { files: ChosenFile[] };

/** The reply to a request of one kind, and the file that it wrote, if any. */
interface EngineReply<Kind extends EngineRequest["do"]> {
  value: EngineProtocol[Kind];
  file: Blob;
}

/** A request in JSON, with the files that it names. */
interface WorkerRequest {
  json: string;
  files: Map<number, Blob | ArrayBuffer>;
  isClass: boolean;
}

/** What the worker posts. It ends each request with a `reply` or a `crash`. */
type WorkerMessage =
  | { readsBlobs: boolean }
  | { progress: [done: number, total: number] }
  | { reply: { value?: unknown; problem?: Problem }; file: Blob }
  | { crash: "start" | "run" };

/** The homework that is being set. */
interface Homework extends TextFile {
  /** Whether it was changed here, so that no file or built-in rubric has its text. */
  isEdited: boolean;
  isUnsaved: boolean;
}

/** What the worker calls in the WebAssembly module. web/engine/lib.rs defines it. */
interface EngineExports {
  memory: WebAssembly.Memory;
  request_buffer(length: number): number;
  answer(): void;
}

/** Workers alone have it, so TypeScript's library for pages lacks it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** The roster that is chosen for grading, which the handouts use too. */
interface RosterSource {
  current(): { roster: ChosenFile | null; choices: ClassChoices };
  /** Opens the browser's dialog to choose one. */
  browse(): void;
  /** Keeps the answers to the engine's questions about it. */
  choose(answers: ChoiceAnswer[]): void;
}

/** What was asked, and the value that the teacher chose. */
type ChoiceAnswer = [Pick<ProblemChoice, "field" | "key">, string];

/** A homework that the engine has read. If it has mistakes, its title and its questions are empty. */
interface ReadHomework extends Homework {
  title: string;
  /** The ids of its questions. */
  questions: string;
}
