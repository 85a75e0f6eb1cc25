// Generated from src/output/handout/data.rs. Do not edit; run: UPDATE_EXPECT=1 cargo test --lib generated

type AnswerForm = { "input": "route" } & RouteForm | { "input": "board" } | { "input": "boards" } | { "input": "order", first: number | null, } | { "input": "open-list", figures: Array<string>, isSorted: boolean, } | { "input": "table" } | { "input": "number", orNoRoute: boolean, } | { "input": "decimal" } | { "input": "yes-or-no" } | { "input": "tiles" } | { "input": "choice", choices: Array<string>, several: boolean, } | { "input": "each-board" } | { "input": "text" };

/**
 * What a direction moves.
 */
type Mover = "blank" | "tile";

/**
 * The forms of a route. A rubric may allow just one.
 */
type Notation = "tiles" | "directions" | "boards";

/**
 * The right orders of expansion, as the paths from the first of `states`. It is one path unless ties are open.
 */
type OrderGraph = {
/**
 * Each board that can be expanded, as text.
 */
boards: Array<string>,
/**
 * A state is `null` if there was no room to follow the search from it.
 */
states: Array<OrderState | null>, };

/**
 * A search after some expansions.
 */
type OrderState = {
/**
 * Whether a right order may end here.
 */
isComplete: boolean,
/**
 * Each board that may be expanded next, with the state that follows, as indexes.
 */
next: Array<[number, number]>, };

/**
 * The student that a handout is for, when each student gets their own.
 */
type Owner = { id: string, name: string,
/**
 * The id, made safe for use as a file name.
 */
file: string, };

/**
 * The distance to the goal from every arrangement of a puzzle, true or as a heuristic estimates it, packed into a string.
 */
type PackedDistanceTable = {
/**
 * The tiles that are told apart. All others count as one kind of tile, which sorts last.
 */
named: Array<number>,
/**
 * The number of digits for each arrangement.
 */
width: number,
/**
 * For each arrangement in lexicographic order, its distance plus one, or 0 if it has no route.
 * The numbers are in base 64, with the characters from `?` to `~` as digits.
 */
digits: string, };

type PracticeKey = { "check": "text", text: string, } | { "check": "range", least: string, most: string, } | { "check": "orders" } & OrderGraph | { "check": "route",
/**
 * The only right route, if it must be a search's own. Each move is the cells `[from, to]`.
 */
searched: Array<[number, number]> | null,
/**
 * Whether the search finds no route within its limit, so that it is right to say so.
 */
isCutOff: boolean,
/**
 * The figures that add up to f.
 */
fTerms: Array<string>, };

/**
 * What the page must know to write a route that was played, and to replay one that was typed.
 */
type RouteForm = { writing: Writing,
/**
 * The only notation that the question allows, if it sets one.
 */
notation: Notation | null,
/**
 * The letters and the course's own words for the directions, in lower case, each with `U`, `D`, `L` or `R`.
 */
directionWords: Array<[string, string]>, maxMoves: number | null, paysShortest: boolean,
/**
 * Whether it must be the very route that a search finds.
 */
isSearched: boolean,
/**
 * Whether its search has a limit, and so may find no route.
 */
isLimited: boolean,
/**
 * The figures that are asked for each board: `g`, `h` or `f`.
 */
boardFigures: Array<string>,
/**
 * The figures that are asked for the whole route: `cost` or `depth`.
 */
totals: Array<string>, };

/**
 * One step of a search. A node is an index into the widget's `nodes`.
 */
type SearchStep = {
/**
 * The node that is taken off the open list, and a sentence on what happens to it.
 */
taken: [number, string] | null,
/**
 * The bound of the pass, in a search that makes several.
 */
bound: number | null,
/**
 * The front of the open list after the step. Each node has a flag for whether it is new there.
 */
open: Array<[number, boolean]>, openLength: number, };

/**
 * A breadth-first search from a puzzle's start, layer by layer.
 */
type SearchWidget = { puzzle: number,
/**
 * The number of boards in each layer.
 */
sizes: Array<number>,
/**
 * The number of boards in each layer that meet the goal.
 */
goals: Array<number>,
/**
 * Whether `sizes` goes on to the last layer.
 */
isWhole: boolean,
/**
 * The boards of the first few layers.
 */
boards: Array<Array<Array<number>>>,
/**
 * Some of the goal boards that are nearest to the start.
 */
firstGoals: Array<Array<number>>,
/**
 * The number of arrangements. It is a string because it may be too large for a JavaScript number.
 */
arrangements: string | null,
/**
 * How many of the arrangements can be reached from the start.
 */
reachable: string | null, };

/**
 * A node of a search: its board and its figures.
 */
type StepNode = { board: Array<number>, values: Array<number>, };

/**
 * The first steps of one of the rubric's searches.
 */
type StepsWidget = { puzzle: number,
/**
 * The algorithm's name.
 */
title: string, conventions: string,
/**
 * The names of each node's `values`.
 */
figures: Array<string>, nodes: Array<StepNode>,
/**
 * The first is the search before it takes any node.
 */
steps: Array<SearchStep>,
/**
 * A sentence on what follows the last step.
 */
ending: string, };

/**
 * The puzzle of exchanging two tiles.
 */
type TilePair = { tiles: [number, number], puzzle: number,
/**
 * The number of shortest routes. It is a string because it may be too large for a JavaScript number.
 */
routes: string,
/**
 * The number of goal boards that are nearest to the start.
 */
goalCount: number,
/**
 * Some of those boards.
 */
firstGoals: Array<Array<number>>, };

/**
 * What a section shows below its text. `puzzle` and `puzzles` are indexes into the page's `puzzles`.
 */
type Widget = { "show": "puzzle", puzzles: Array<number>, } | { "show": "board", puzzle: number, } | { "show": "example", puzzle: number, slides: Array<[number, number]>, } | { "show": "search" } & SearchWidget | { "show": "steps" } & StepsWidget | { "show": "pairs", puzzle: number, pairs: Array<TilePair>, } | { "show": "absent", what: string, };

/**
 * Everything that the workshop page is given. An assessment has no optimum, distance table, right
 * answer or hint.
 */
type WorkshopData = { title: string, isPractice: boolean, owner: Owner | null,
/**
 * The first lines of the saved sheet. They tell the grader which starts the sheet is for.
 */
sheetHead: Array<string>, sections: Array<WorkshopSection>, questions: Array<WorkshopQuestion>,
/**
 * The questions that files or a program answer, each as its id and all that it asks.
 */
elsewhere: Array<[string, string]>, puzzles: Array<WorkshopPuzzle>, distanceTables: Array<PackedDistanceTable>, };

/**
 * A puzzle that the page draws or lets the student play.
 */
type WorkshopPuzzle = {
/**
 * Its name in the rubric, if it has one.
 */
name?: string, columns: number, start: Array<number>, goal: Array<number | null>, mover: Mover,
/**
 * Whether a move costs the number on its tile, and not 1.
 */
costsTile: boolean,
/**
 * The cost of the best route. It is `null` if there is no route, and absent if it is unknown or secret.
 */
optimum?: number | null,
/**
 * An index into the page's `distanceTables`. It is `null` if the table would be too large, and absent
 * unless the puzzle is played for practice.
 */
distanceTable?: number | null, };

/**
 * A question, which the page calls a checkpoint.
 */
type WorkshopQuestion = { id: string, prompt: string, points: number, extra: boolean,
/**
 * An index into the page's `puzzles`.
 */
puzzle: number | null,
/**
 * The moves that the question asks about, each as the cells `[from, to]`.
 */
given: Array<[number, number]> | null,
/**
 * Each of those moves in words.
 */
moves?: Array<string>,
/**
 * Those moves as one list, if the prompt does not have it.
 */
unstatedMoves?: string, form: AnswerForm, right?: PracticeKey,
/**
 * An index into the page's `distanceTables`, of the heuristic that a route's figures are checked with.
 */
heuristicTable?: number, hint?: string, };

/**
 * One section of the page: a heading, text, a widget and questions.
 */
type WorkshopSection = { title: string, html: string, widget: Widget | null,
/**
 * Indexes into the page's `questions`.
 */
questions: Array<number>, };

/**
 * The plainest way to write a route that leaves no doubt on its puzzle.
 */
type Writing = "tiles" | "moves" | "boards";
