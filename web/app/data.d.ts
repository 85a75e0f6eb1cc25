// Generated from src/api/browser/mod.rs. Do not edit; run: UPDATE_EXPECT=1 cargo test --lib generated

/**
 * The data that is written into the page.
 */
type AppData = {
/**
 * The WebAssembly module, compressed with gzip and written in base64.
 */
engine: string,
/**
 * The script of the worker that runs it.
 */
worker: string, builtIn: Array<BuiltInRubric>,
/**
 * The made-up sample class: each file's path, and its bytes in base64.
 */
samples: Array<[string, string]>,
/**
 * In the students' copy of the page, the text of their rubric.
 */
studentsRubric: string | null, };

type BuiltInRubric = { name: string, title: string, text: string, };

type CheckRequest = {
/**
 * Without a rubric, a route is checked on the board `start`.
 */
rubric: TextFile | null, start: string,
/**
 * If it is empty, the tiles must end in order.
 */
goal: string,
/**
 * What a direction moves on that board: `blank` or `tile`.
 */
directions: string,
/**
 * What was typed. It is used if there are no `files`.
 */
text: string, files: Array<DroppedFile>, question: string | null, };

type CheckView = { score: number, max: number, pending: number, answers: Array<CheckedAnswer>,
/**
 * What else the student should know, such as a file that was not used.
 */
notes: Array<Message>, };

type CheckedAnswer = { question: string, prompt: string, verdict: Verdict, score: number, max: number, notes: Array<Message>, layout: Layout | null, replay: ReportReplay | null, };

/**
 * Each field has the meaning of the option of the same name. A map's keys are what was asked about.
 */
type ClassChoices = { column: string | null, scale: boolean | null, assignment: string | null, sheet: string | null, dates: DateOrder | null, rosterColumns: { [key in string]: string }, readColumns: { [key in string]: string },
/**
 * The owners of each piece of work. An empty id is nobody.
 */
matches: { [key in string]: Array<string> }, };

type ClassView = { report: ReportData,
/**
 * The text of `record.json`, for the page to keep.
 */
record: string, choices: ClassChoices,
/**
 * How the files were understood, such as which column answers which question.
 */
notes: Array<string>, gradebook: GradebookView | null,
/**
 * The answers that wait for a person: the student, the question and the reason.
 */
unreviewed: Array<[string, string, string]>,
/**
 * The work that belongs to nobody on the roster, each as its id and a name to show.
 */
unmatched: Array<[string, string]>,
/**
 * The students of the roster in the same form, those without work first.
 */
owners: Array<[string, string]>,
/**
 * What the grader settled by itself, and the teacher may change.
 */
adjustments: Array<ProblemChoice>, };

/**
 * How a date such as `10/2/2026` is read.
 */
type DateOrder = "day-first" | "month-first";

/**
 * A file that the user chose. The engine reads it through the host.
 */
type DroppedFile = { id: number,
/**
 * With its folders, but without the one that was chosen.
 */
path: string, size: number, };

/**
 * Some files that were chosen together.
 */
type DroppedFiles = {
/**
 * The name of the folder, or of the only file.
 */
name: string, isFolder: boolean, files: Array<DroppedFile>, };

/**
 * Every request, and the reply to each. The page's type declarations are generated from it.
 */
type EngineProtocol = { request: EngineRequest, problem: Problem, readRubric: TextFile | null, preview: Preview, edit: string, handout: Array<string>, studentsRubric: string, check: CheckView, grade: ClassView, mark: ClassView, output: null, zip: null, page: AppData, };

type EngineRequest = { "do": "readRubric", files: DroppedFiles, } | { "do": "preview", rubric: TextFile, prove: boolean, } | { "do": "edit", text: string, change: RubricChange, } | { "do": "handout" } & HandoutRequest | { "do": "studentsRubric", rubric: TextFile, } | { "do": "check" } & CheckRequest | { "do": "grade" } & GradeRequest | { "do": "mark" } & MarkRequest | { "do": "output", name: string, } | { "do": "zip", extra: Array<TextFile>, };

type GradeRequest = { rubric: TextFile, submissions: DroppedFiles, roster: DroppedFile | null, groups: DroppedFile | null,
/**
 * The class's `record.json`, unless the class is new.
 */
record: string | null,
/**
 * A results folder, or a zip of one, to carry on from.
 */
earlier: DroppedFiles | null, choices: ClassChoices, };

type GradebookView = { name: string, summary: string, };

type HandoutRequest = { rubric: TextFile,
/**
 * With a roster, each student gets a folder.
 */
roster: DroppedFile | null, choices: ClassChoices, key: boolean,
/**
 * One of the files to print, in place of the zip.
 */
only: string | null, };

type MarkRequest = {
/**
 * The text of a marks file to take into the record.
 */
marks: string | null, };

type Preview = {
/**
 * If there are any, all else is empty.
 */
mistakes: Array<RubricMistake>, title: string, isPractice: boolean, warnings: Array<string>, puzzles: Array<PuzzlePreview>, questions: Array<QuestionPreview>, };

type Problem = { messages: Array<Message>,
/**
 * What the user must choose before the request is made again.
 */
choices: Array<ProblemChoice>,
/**
 * Whether the record is that of another homework or class.
 */
isOtherClass: boolean, };

/**
 * One thing to choose. The answer goes into `ClassChoices`, or is the `question` of a check.
 */
type ProblemChoice = {
/**
 * The field that takes the answer.
 */
field: string,
/**
 * If that field is a map, the key.
 */
key: string | null, label: string,
/**
 * Each value with its text. Where there is a `key`, the first is the likeliest.
 */
options: Array<[string, string]>, };

type PuzzlePreview = { name: string, columns: number, start: Array<number>, goal: Array<number | null>,
/**
 * The optimum in words.
 */
optimum: string,
/**
 * Whether a longer search may find the optimum.
 */
isUndecided: boolean, seed: string | null, isHidden: boolean, };

type QuestionPreview = { id: string, prompt: string, points: number, isRoute: boolean,
/**
 * The index of its puzzle.
 */
puzzle: number | null, };

type RubricChange = { "kind": "title", title: string, } | { "kind": "start", puzzle: string, board: string, } | { "kind": "purpose", purpose: string, } | { "kind": "remove", question: string, } | { "kind": "seed", puzzle: string, seed: string | null, };

type RubricMistake = {
/**
 * Offsets in UTF-16 units, as JavaScript counts them.
 */
from: number, to: number, line: number, message: string, help: string, };

type TextFile = { name: string, text: string, };
