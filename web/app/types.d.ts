// Types that only the scripts of grade.html use. The engine's requests and replies are in data.d.ts.

/** A file of the user's as the engine knows it, with its content. */
type ChosenFile = DroppedFile & { blob: Blob };
type ChosenFiles = Omit<DroppedFiles, "files"> & { files: ChosenFile[] };

/** The reply to a request of one kind, and the file that it wrote, if any. */
interface EngineReply<Kind extends EngineRequest["do"]> {
  value: EngineProtocol[Kind];
  file: Blob;
}

/** The engine's problem, or one of the page's own, which has only a message. */
type PageProblem = Pick<Problem, "messages"> & Partial<Problem>;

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
  | { reply: { value?: unknown; problem?: PageProblem }; file: Blob }
  | { crash: "start" | "run" };

/** The homework that is being set. */
interface Homework extends TextFile {
  /** Whether it was changed here, so that no file or built-in rubric has its text. */
  isEdited: boolean;
  isUnsaved: boolean;
  /** The rubric that students were last given, or were graded on. */
  givenOut?: RubricTables | null;
  /** The seed and the variety that each puzzle last had. */
  seeds?: Record<string, TomlTable>;
  /** The questions and sections whose typed answer or text may no longer fit. */
  toCheck?: string[];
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
  /** Puts a list in its place. */
  useRoster(roster: ChosenFiles | null): void;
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
  /** Its starts, goals and seeds. */
  puzzles: string;
  hasPrograms: boolean;
}

/** All that the homework's editor knows of the page around it. */
interface HomeworkHost {
  /** What it begins with. */
  homework: Homework;
  /** Stores it with the class, at each change. */
  keep(homework: Homework): void;
  /** Called with `null` as soon as the homework begins to change, and with the homework when it has. */
  onChange(homework: ReadHomework | null): void;
  /** Whether a class was graded on it, or is being graded. */
  wasAnswered(): boolean;
  roster: RosterSource;
  /** Returns a download's name, with the class and the homework before `ending`. */
  fileName(ending: string): string;
  /** Aborts when another class is opened. */
  signal: AbortSignal;
}

interface HomeworkEditor {
  node: HTMLElement;
  /** Opens the homework among some files. With `isOptional`, there may be none. */
  open(files: ChosenFiles, isOptional: boolean): void;
  /** Counts the students' starts again, after a change to the roster. */
  recount(): void;
}

interface KeptFile {
  name: string;
  base64: string;
}

/** What a teacher sets for a class. */
interface ClassSetup {
  /** The homework's. */
  title: string;
  homework: Homework;
  roster: KeptFile | null;
  groups: KeptFile | null;
  choices: ClassChoices;
}

/** What tells one grading from another: its puzzles, and a hash of each piece of work and of each student. */
interface ClassTraits {
  puzzles: string;
  works: number[];
  pupils: number[];
}

/** One class and one homework, as the browser keeps it and as it is exported. */
interface SchoolClass extends ClassSetup {
  id: string;
  name: string;
  /** The text of record.json, once there is a mark. */
  record: string | null;
  /** A zip of the runs of students' programs that the command line has kept. */
  runs?: KeptFile | null;
  /** As it was when it was last graded. */
  graded: (ClassSetup & ClassTraits) | null;
  /** Whether it began somewhere else. */
  isCarriedOn: boolean;
}

type OpenClass = import("./school-class.js").OpenClass;

/** Files with which a class is opened. */
type BroughtFiles = Partial<
  Record<"submissions" | "roster" | "groups" | "earlier" | "rubric", ChosenFiles | null>
>;

/** What the steps of a class ask of the teacher's view. */
interface ClassHost {
  /** Opens the class again as it is stored. */
  reopen(brought: BroughtFiles, notice?: string): void;
  /** Puts the class back as it was last graded, and goes on in a new one with the homework as it is now. */
  split(setup: Partial<SchoolClass>, brought: BroughtFiles): void;
  /** Takes work to another class if this one can have none, and returns whether it did. */
  divert(brought: BroughtFiles): boolean;
}
