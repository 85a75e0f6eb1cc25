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
 * What the editor draws its cards from.
 */
kinds: Array<KindCard>, searchSettings: Array<Setting>,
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
 * The questions that a program answers. They are in none of the above.
 */
notRun: Array<string>,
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

type ClassStarts = {
/**
 * How many the roster has, if there is one.
 */
students: number | null, puzzles: Array<SeededStarts>, };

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

type DrawRequest = {
/**
 * The rubric, whose questions may have mistakes.
 */
text: string, puzzle: string, optimum: number | null, seed: string, };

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

type EditedRubric = { text: string,
/**
 * Its keys and values, unless the text is not TOML.
 */
tables: RubricTables | null, };

/**
 * Every request, and the reply to each. The page's type declarations are generated from it.
 */
type EngineProtocol = { request: EngineRequest, problem: Problem, readRubric: TextFile | null, preview: Preview, edit: EditedRubric, drawStart: string, countStarts: ClassStarts, workshop: string, handout: Array<string>, studentsRubric: string, check: CheckView, grade: ClassView, mark: ClassView, output: null, zip: null, page: AppData, };

type EngineRequest = { "do": "readRubric", files: DroppedFiles, } | { "do": "preview", rubric: TextFile, prove: boolean, } | { "do": "edit", text: string, edits: Array<RubricEdit>, } | { "do": "drawStart" } & DrawRequest | { "do": "countStarts" } & StartsRequest | { "do": "workshop", rubric: TextFile, } | { "do": "handout" } & HandoutRequest | { "do": "studentsRubric", rubric: TextFile, } | { "do": "check" } & CheckRequest | { "do": "grade" } & GradeRequest | { "do": "mark" } & MarkRequest | { "do": "output", name: string, } | { "do": "zip", extra: Array<TextFile>, };

type GradeRequest = { rubric: TextFile, submissions: DroppedFiles, roster: DroppedFile | null, groups: DroppedFile | null,
/**
 * The class's `record.json`, unless the class is new.
 */
record: string | null,
/**
 * The zip of runs that the last grading wrote.
 */
runs: DroppedFiles | null,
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

type KindCard = { name: string, title: string, needsPuzzle: boolean, settings: Array<Setting>, parts: Array<Setting>, };

type MarkRequest = {
/**
 * The text of a marks file to take into the record.
 */
marks: string | null, };

/**
 * One step on the way from the top of a rubric to a value.
 */
type PathStep = number | string;

type Preview = {
/**
 * If there are any, the puzzles and questions that have them may be missing.
 */
mistakes: Array<RubricMistake>, title: string,
/**
 * In a test, the question whose moves solve a route question.
 */
givesRouteAway: string | null, warnings: Array<string>, puzzles: Array<PuzzlePreview>, questions: Array<QuestionPreview>, };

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

type PuzzlePreview = { name: string, columns: number,
/**
 * Of a set, the first board, which only tells the pieces.
 */
start: Array<number>,
/**
 * The boards, if it is a set.
 */
starts: Array<Array<number>> | null, goal: Array<number | null>,
/**
 * The optimum in words.
 */
optimum: string,
/**
 * The optimum, if it is known.
 */
cost: number | null,
/**
 * Whether a longer search may find the optimum.
 */
isUndecided: boolean, seed: string | null, isHidden: boolean, };

type QuestionPreview = { id: string, prompt: string, points: number, isRoute: boolean,
/**
 * The index of its puzzle.
 */
puzzle: number | null,
/**
 * The index of its `[[questions]]` table.
 */
table: number,
/**
 * The board that it begins on, and the moves that it gives as the cells of each slide.
 */
start: Array<number> | null, moves: Array<[number, number]>, answer: string | null, isExtra: boolean,
/**
 * For a question on a set or about a program, a sentence on how it is answered.
 */
how: string | null, isAboutProgram: boolean, };

type RubricEdit = { path: Array<PathStep>, to: number, } | { copy: Array<PathStep>, } | { path: Array<PathStep>, value: unknown, };

type RubricMistake = {
/**
 * Offsets in UTF-16 units, as JavaScript counts them.
 */
from: number, to: number, line: number,
/**
 * The key or the table that it is about.
 */
path: Array<PathStep>, message: string, help: string, };

type SeededStarts = { name: string,
/**
 * How many different starts the roster's students get.
 */
different: number,
/**
 * How many starts there are with a `spread` of 0, 1 and so on. It is empty if they are too many to list.
 */
pools: Array<number>,
/**
 * The factor by which `renumber` multiplies them.
 */
renumberings: number, };

type Setting = { key: string, label: string, value: SettingValue,
/**
 * Its value in a new table, as JSON. Without one, the key is left out.
 */
initial: string | null, };

/**
 * What a key holds.
 */
type SettingValue = { "is": "flag" } | { "is": "number" } | { "is": "range" } | { "is": "text" } | { "is": "oneOf", "options": Array<[string, string]> } | { "is": "someOf", "options": Array<[string, string]> } | { "is": "moves" } | { "is": "search" } | { "is": "choices" } | { "is": "rightChoices" };

type StartsRequest = { rubric: TextFile, roster: DroppedFile | null, choices: ClassChoices, };

type TextFile = { name: string, text: string, };
