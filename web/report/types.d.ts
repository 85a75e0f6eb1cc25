// Types that only the report's scripts use. The data that Rust writes is in data.d.ts.

/** One student's answer to one question. */
interface Case {
  student: ReportStudent;
  question: ReportQuestion;
  answer: ReportAnswer;
  /** What ties a mark to this work. */
  key: string;
  /** Where its draft is kept: under the key, and for shared work the student's id too. */
  slot: string;
}

type Results = import("./results.js").Results;
type Drafts = import("./drafts.js").Drafts;
type Marks = import("./marks.js").Marks;

/** What a marker sees and marks at once. Each part is one answer, or several identical ones that get one mark. */
type MarkingTask = Case[][];

/** Which tasks are in the queue. An empty text lets all pass. */
interface QueueFilter {
  /** A question's id. */
  question: string;
  /** "marked" or "unmarked". */
  state: string;
  search: string;
  /** The marker's share of the queue, from 1 to `shares`. */
  share: number;
  shares: number;
}

/** Draws the results on sets of boards. */
interface SetViews {
  /** Returns its section, if the homework has a set. */
  ofClass(results: Results): HTMLElement[];
  ofStudent(results: Results, shown: Case): Child;
}

/** What the report needs from the page that holds it. */
interface ReportHost {
  /** Returns the address of a scan that has a `file`. What is there must have the scan's `mediaType`. */
  scanUrl(scan: ReportScan): Promise<string>;
  /** Takes the drafts in, whenever the marker has finished one. Without it, they are saved as a file. */
  apply?: () => void;
  /** Returns the control that leads to a remedy's input. */
  remedyButton?: (input: RemedyInput) => Child;
  sets?: SetViews;
  /** Ends the report's listeners. */
  signal?: AbortSignal;
}

/** The report's dialogs, and the reader's place in its lists. It outlasts each drawing of the sections. */
interface ReportView {
  marks: Marks;
  remedyButton: ReportHost["remedyButton"];
  openMarking(marked?: Case): void;
  openStudent(student: ReportStudent, question?: ReportQuestion): void;
  /** The index of the first item shown of each paged list, by its title. */
  firstShown: Map<string, number>;
  search: string;
  /** The column by which the students are sorted, and 1 for ascending or -1 for descending. */
  order: { column: number; sign: number } | null;
}

type StatusLine = { node: HTMLElement; show(text: Child, tone?: Tone): void };

/** The parts of a mark, as they are typed. */
interface Mark {
  points: string;
  comment: string;
  /** What the student wrote, which the grader marks unless there are points. */
  reading: string;
}

/** A mark that was typed in this browser. */
interface Draft extends Mark {
  /** It is new for each change. */
  id: string;
  key: string;
  student: string;
  question: string;
  max: number;
  /** The text that was marked. */
  answer: string;
  marker: string;
  /** The ids of the marks that it replaces. */
  replaces: string[];
  /** Whether it has not left the page, was sent to the engine, or is in a downloaded file. */
  state: "typed" | "sent" | "saved";
}

type DraftsBySlot = Record<string, Draft>;
