// A practice workshop calls right just those orders, open lists and numbers that earn full marks.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { puzzleOf } from "../../web/workshop/lesson.js";
import { decimalNumber, wholeNumber } from "../../web/workshop/typed-values.js";
import { verdictOn } from "../../web/workshop/verdict.js";
import { keyOf, rubricWith } from "../browser/student.js";
import { handout } from "../browser/support.js";
import { graded, hasFullMarks, lessonOf, typedRoute } from "./workshop.js";

const PAPER = `puzzles.main = { start = "2 8 3 / 1 6 4 / 7 _ 5", goal = "1 2 3 / 8 _ 4 / 7 6 5" }`;

/** Returns the page's verdict on an answer, given as lines, and the text that it saves. */
function verdictOnLines(lesson, id, lines) {
  const question = lesson.questions.find((question) => question.id === id);
  const read = { number: wholeNumber, decimal: decimalNumber }[question.form.input];
  const answer = read?.(lines[0]) ?? { text: lines.join("\n"), problem: false };
  return { ...verdictOn(question, puzzleOf(lesson, question), question.right, answer), text: answer.text };
}

/** Checks that the page calls right just those answers that earn full marks, and that there are both kinds. */
function assertAgree(lesson, rubric, id, answers) {
  const said = answers.map((lines) => verdictOnLines(lesson, id, lines));
  const marked = graded(
    rubric,
    lesson,
    said.map(({ text }) => ({ [id]: text })),
  ).map((marks) => marks[id].verdict === "correct");
  assert.deepEqual(
    said.filter(({ message }, at) => (message === "That is right.") !== marked[at]),
    [],
    id,
  );
  assert.deepEqual(new Set(marked), new Set([true, false]), id);
}

/** Returns the list, and copies of it with a slip or two. */
function withSlips(lines, strays) {
  let seed = 7;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const slips = [
    (list, at) => list.toSpliced(at, 2, ...list.slice(at, at + 2).reverse()),
    (list, at) => list.toSpliced(at, 1),
    (list, at) => list.toSpliced(at, 0, strays[random(strays.length)]),
    (list) => [...list, strays[random(strays.length)]],
    (list, at) => list.with(at, list[at].replace(/=\d+/, `=${random(8)}`)),
  ];
  const slip = (list) => slips[random(slips.length)](list, random(list.length));
  return [
    lines,
    lines.toReversed(),
    ...strays.flatMap((stray) => [
      [stray, ...lines],
      [...lines, stray],
    ]),
    ...Array.from({ length: 60 }, (_, at) => (at % 2 ? slip(lines) : slip(slip(lines)))),
  ];
}

test("the page and the grader agree on orders and open lists", () => {
  const rubric = rubricWith(`${PAPER}
searches.fixed = { algorithm = "astar", heuristic = "misplaced" }
searches.open = { algorithm = "astar", heuristic = "misplaced", ties = "any" }
searches.wide = { algorithm = "bfs", ties = "any" }
searches.deep = { algorithm = "ids", ties = "any" }
searches.twice = { algorithm = "bfs", repeats = "none" }
lesson = [{ title = "Questions" }]
questions = [
  { id = "fixed", kind = "expansion-order", search = "fixed", points = 1 },
  { id = "open", kind = "expansion-order", search = "open", points = 1 },
  { id = "wide", kind = "expansion-order", search = "wide", first = 12, points = 1 },
  { id = "deep", kind = "expansion-order", search = "deep", first = 8, points = 1 },
  { id = "any", kind = "open-list", search = "twice", after = 3, values = ["g"], points = 1 },
  { id = "sorted", kind = "open-list", search = "fixed", after = 2, sorted = true, values = ["h", "f"], points = 1 },
]`);
  const key = keyOf(rubric);
  const [start, goal] = ["2 8 3 / 1 6 4 / 7 _ 5", "1 2 3 / 8 _ 4 / 7 6 5"];
  const lesson = lessonOf(rubric);
  for (const id of ["fixed", "open", "wide", "deep"])
    assertAgree(lesson, rubric, id, withSlips(key[id], [start, goal, key.wide[5]]));
  assertAgree(lesson, rubric, "any", withSlips(key.any, [`${start} g=0`, `${goal} g=2`]));
  assertAgree(lesson, rubric, "sorted", withSlips(key.sorted, [`${start} h=4 f=4`, key.sorted[0]]));
});

test("where ties allow too many orders, the page says how far it has checked", () => {
  const rubric = rubricWith(`${PAPER}
searches.wide = { algorithm = "bfs", ties = "any" }
lesson = [{ title = "Questions" }]
questions = [{ id = "wide", kind = "expansion-order", search = "wide", first = 40, points = 1 }]`);
  assert.ok(fs.statSync(handout(rubric)).size < 300_000);
  const { message, isUnchecked } = verdictOnLines(lessonOf(rubric), "wide", keyOf(rubric).wide);
  assert.match(message, /right as far as this page can tell/);
  assert.ok(isUnchecked);
});

test("the page and the grader agree on ranges and decimals", () => {
  const rubric = rubricWith(`${PAPER}
searches.open = { algorithm = "astar", heuristic = "misplaced", ties = "any" }
lesson = [{ title = "Questions" }]
questions = [
  { id = "count", kind = "search-count", search = "open", count = "expanded", points = 1 },
  { id = "factor", kind = "number", range = [1.4, 1.5], points = 1 },
  { id = "below", kind = "number", answer = -0.25, points = 1 },
  { id = "large", kind = "number", answer = 1420, points = 1 },
]`);
  const numbers = "4 5 6 7 1.4 1,45 1.50 1.500 1.51 1.39 1,420 1.420 1420 1420.0 -0.25 -0,250 0.25 idk".split(
    " ",
  );
  const lesson = lessonOf(rubric);
  for (const id of ["count", "factor", "below", "large"])
    assertAgree(
      lesson,
      rubric,
      id,
      numbers.filter((text) => id !== "count" || !/[.,]/.test(text)).map((text) => [text]),
    );
});

test("the page and the grader agree where a search with a limit finds nothing", () => {
  const rubric = rubricWith(`
puzzles.main = { start = "4 1 2 / 5 _ 3" }
searches.short = { algorithm = "dfs", limit = 3 }
searches.long = { algorithm = "dfs", limit = 5 }
questions = [
  { id = "cut", kind = "route", search = "short", points = { search = 1 } },
  { id = "either", kind = "route", search = "short", points = { goal = 1 } },
  { id = "found", kind = "route", search = "long", points = { search = 1 } },
  { id = "none", kind = "search-count", search = "short", count = "depth", points = 1 },
  { id = "five", kind = "search-count", search = "long", count = "depth", points = 1 },
]`);
  const lesson = lessonOf(rubric);
  const texts = ["cutoff", "Failure", "-1", "no solution", "5 4 1 2 3", "5 4"];
  const marked = graded(
    rubric,
    lesson,
    texts.map((text) => ({ cut: text, either: text, found: text })),
  );
  for (const question of lesson.questions.slice(0, 3))
    assert.deepEqual(
      texts.map((text) => typedRoute({ ...lesson, questions: [question] }, text).isDone),
      marked.map((marks) => hasFullMarks(marks[question.id])),
      question.id,
    );
  assert.deepEqual(
    marked.map(({ cut }) => hasFullMarks(cut)),
    [true, true, true, true, false, false],
  );

  const numbers = ["no solution", "0", "5"];
  const counted = graded(
    rubric,
    lesson,
    numbers.map((text) => ({ none: text, five: text })),
  );
  for (const [question, right] of [
    [lesson.questions[3], "no solution"],
    [lesson.questions[4], "5"],
  ]) {
    const isDone = (text) => verdictOn(question, undefined, question.right, { text, problem: false }).isDone;
    assert.ok(question.form.orNoRoute);
    assert.deepEqual(numbers.filter(isDone), [right]);
    assert.deepEqual(
      numbers.filter((_, at) => hasFullMarks(counted[at][question.id])),
      [right],
    );
  }
});
