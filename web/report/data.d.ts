// What src/report/page.rs writes into the page.

type Verdict = "correct" | "partial" | "wrong" | "missing" | "unreadable" | "pending" | "undecided";

interface Column {
  id: string;
  prompt: string;
  max: number;
  extra: boolean;
  isEssay: boolean;
  mean: number | null;
  right: string | null;
  columns: number | null;
  goal: Goal | null;
  /** `student` is the first who made it. */
  mistakes: { read: string; count: number; student: number }[];
}

interface Replay {
  outcome: string;
  /** In the whole route, of which `skipped` come before `board`. */
  moves: number;
  skipped: number;
  board: Board;
  slides: Slide[];
  fault: number | null;
  illegal: string | null;
}

interface Marking {
  why: string | null;
  fingerprint: string;
  given: [points: number, comment: string] | null;
}

interface Answer {
  verdict: Verdict;
  score: number;
  reasons: string;
  text: string;
  read: string | null;
  place: string | null;
  /** The student's id belongs before `place`. */
  afterId: boolean;
  aside?: string;
  replay?: Replay;
  marking?: Marking;
}

interface Student {
  id: string;
  name: string | null;
  score: number;
  pending: number;
  notes: string[];
  /** For each question, a place in `answers`. */
  answers: number[];
}

interface Results {
  run: {
    rubric: { name: string; title: string };
    max: number;
    mean: number;
    questions: Column[];
    warnings: string[];
    unused: { path: string; reason: string }[];
  };
  answers: Answer[];
  students: Student[];
}

/** One student's answer to one question. */
interface Case {
  student: Student;
  question: Column;
  answer: Answer;
}

type ReviewCase = Case & { marking: Marking };
