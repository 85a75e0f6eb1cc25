// Types that only the workshop's scripts use. The data that Rust writes is in data.d.ts.

/** The state of a board that is being played. It is stored in the browser, so do not rename its fields. */
interface Play {
  slides: Slide[];
  /** The moves that were undone. The last one is the next to redo. */
  undone: Slide[];
}

/** The work on a route question. It is stored in the browser, so do not rename its fields. */
interface StoredRoute extends Play {
  /** Whether the student ticked "There is no route". That answer goes before any other. */
  claimsNone: boolean;
  /** The text in the route's box. It goes before a route that was played. */
  typed: string;
  /** Whether the board shows the typed route, and not `slides`. */
  isTypedShown: boolean;
  /** The route to the goal that was played. Only a better one replaces it, unless the student says so. */
  finished?: Slide[];
  /** The figures that were given for a route and its boards. */
  figures: Record<string, string>;
}

/** The moves of a typed route, as far as they can be played. */
interface TypedReplay {
  slides: Slide[];
  /** Why the next move cannot be played. */
  fault?: string;
  /** The figures that the text gives, each under its name and step: `h 0`. */
  figures?: Record<string, string>;
}

/** A route question, with the student's work on it. */
interface Route {
  lesson: WorkshopData;
  question: WorkshopQuestion;
  form: RouteForm;
  puzzle: WorkshopPuzzle;
  play: StoredRoute;
  /** The typed text's moves, if the page can follow them. */
  replay?: TypedReplay;
  /** Whether the text is too long to replay at every key, and the student is typing in it. */
  isBeingEdited?: boolean;
}

/** What the page says of an answer. */
interface AnswerStatus {
  isDone: boolean;
  /** Whether the page cannot tell if all of it is right. */
  isUnchecked?: boolean;
  message: string;
  tone: Tone;
}

/** A typed or ticked answer. It is stored in the browser, so do not rename its fields. */
interface StoredAnswer {
  /** The value of each of the question's controls, in order. */
  values: string[];
  /** Whether the student has pressed Check since the last change. */
  isChecked: boolean;
}

/** An answer as it goes on the sheet, and why it is not yet an answer, right or wrong. */
interface TypedAnswer {
  text: string;
  problem: string | false;
}

/** One lesson's work. Its answers are found by their questions' ids. */
interface StoredWork {
  keys: { current: string; older: string };
  /** All that is stored. `playing` is the id of the route question that the board shows. */
  record: { name: string; playing: string; [answer: string]: unknown };
  plays: Record<string, StoredRoute>;
  entries: Record<string, StoredAnswer>;
}

interface Work extends StoredWork {
  /** Calls `watcher` now, and after every change. */
  watch(watcher: () => void): void;
  /** Stores the work, and calls the watchers. */
  changed(): void;
  /** Clears the work of every workshop that shares this page's storage. */
  startAfresh(): void;
}

/** The route questions, and the board that they share. */
interface OwnRoutes {
  all: Route[];
  goTo(route: Route): void;
  /** Makes `text` the answer, and replays it on the board. */
  type(route: Route, text: string): void;
  /** Makes the board. If no question asks for a route, it is for free play on `puzzle`. */
  board(puzzle: WorkshopPuzzle): HTMLElement;
}

/** The state of the page. `main.js` makes it, and passes it to what needs it. */
interface Workshop {
  lesson: WorkshopData;
  work: Work;
  routes: OwnRoutes;
}

/** The fields for one form of answer. */
interface Input {
  node: Child;
  /** Returns the answer as it goes on the sheet. */
  text(): string;
  /** Returns why the text is not yet an answer, right or wrong. */
  problem?(): string | false;
  /** Marks each row of a table, given the right ones. */
  markRows?(right: string[]): void;
}

/** The part of a checkpoint in which the student answers. */
interface AnswerControls extends Pick<Checkpoint, "text" | "status"> {
  body: Child;
}

/** A question as it appears on the page. */
interface Checkpoint {
  question: WorkshopQuestion;
  node: HTMLElement;
  /** Returns the answer as it goes on the sheet, or "" if there is none. */
  text(): string;
  status(): AnswerStatus;
}
