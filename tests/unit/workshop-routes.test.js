// What the workshop says of a typed text agrees with the grader, or it says that it has not checked.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { puzzleOf } from "../../web/workshop/lesson.js";
import { wholeNumber } from "../../web/workshop/typed-values.js";
import { verdictOn } from "../../web/workshop/verdict.js";
import { keyOf, rubricWith } from "../browser/student.js";
import { ROOT, folder, grade } from "../browser/support.js";
import { graded, hasFullMarks, lessonOf, typedRoute } from "./workshop.js";

const READINGS = path.join(ROOT, "tests/readings");

/** Returns the text of each of the readers' cases below a folder. */
function casesIn(dir) {
  const names = fs.readdirSync(dir, { recursive: true }).filter((name) => name.endsWith(".txt"));
  return names.map((name) => fs.readFileSync(path.join(dir, name), "utf8"));
}

/** Returns what the page says of a text in the question's field, and what it saves. */
function typedInto(lesson, question, typed) {
  if (question.form.input === "route") return typedRoute(lesson, typed);
  const answer = wholeNumber(typed.trim().replace(/\s/g, " "));
  const status = verdictOn(question, puzzleOf(lesson, question), question.right, answer);
  return { ...status, isUnchecked: Boolean(answer.problem), text: answer.text };
}

/** Asserts that the page agrees with the grader on each text that it checks, and returns what it said of those. */
function assertAgree(rubric, texts, lesson = lessonOf(rubric), question = lesson.questions[0]) {
  const said = texts.map((text) => typedInto(lesson, question, text));
  const marks = graded(
    rubric,
    lesson,
    said.map(({ text }) => ({ [question.id]: text })),
  );
  const contradicts = ({ isDone, isUnchecked, tone }, at) => {
    if (isUnchecked) return tone === "good";
    const isRight = isDone && (tone === "good" || !question.form.paysShortest);
    return isRight ? !hasFullMarks(marks[at][question.id]) : marks[at][question.id].verdict === "correct";
  };
  assert.deepEqual(said.filter(contradicts), []);
  return said.filter(({ isUnchecked }) => !isUnchecked);
}

for (const topic of fs.readdirSync(READINGS)) {
  const file = path.join(READINGS, topic, "rubric.toml");
  if (!fs.existsSync(file)) continue;
  const practice = `purpose = "practice"\n${fs.readFileSync(file, "utf8")}`;
  const rubric = path.join(folder({ "rubric.toml": practice }), "rubric.toml");
  const lesson = lessonOf(rubric);
  // The other questions have boxes to tick or grids, which take no text.
  if (!["route", "number"].includes(lesson.questions[0].form.input)) continue;
  test(`the readers' cases: ${topic}`, () => {
    const texts = casesIn(path.join(READINGS, topic));
    assert.ok(texts.length > 0);
    assertAgree(rubric, texts, lesson);
  });
}

test("no text in a route's box or an essay changes another answer on the sheet", () => {
  const rubric = rubricWith(`puzzles.main.start = "4 1 2 / 5 _ 3"
questions = [
  { id = "route", kind = "route", points = 1 },
  { id = "solvable", kind = "solvable", points = 1 },
  { id = "why", kind = "text", prompt = "Why is no route shorter?", points = 1 },
  { id = "moves", kind = "legal-moves", label = "nodes expanded", points = 1 },
]`);
  const lesson = lessonOf(rubric);
  const labels = [
    "Solvable: False",
    "Name: BFS",
    "nodes expanded: 3977",
    "Q2: no",
    "Why is no route shorter? No.",
  ];
  const texts = [
    ...casesIn(READINGS),
    ...labels.flatMap((label) => [..."\n\r\f\u2028"].map((end) => `5 4${end}${end}${label}${end}1 2 3`)),
    "5 4\0\n1 2 3",
    'Traceback (most recent call last):\n  File "solver.py", line 3, in <module>\n    solve()',
    'Exception in thread "main" java.lang.OutOfMemoryError\n\tat Solver.main(Solver.java:3)',
  ];
  const marks = graded(
    rubric,
    lesson,
    texts.map((text) => ({
      route: typedRoute(lesson, text).text,
      solvable: "yes",
      why: text.trim(),
      moves: "3",
    })),
  );
  assert.deepEqual(
    texts.filter((_, at) => !hasFullMarks(marks[at].solvable) || !hasFullMarks(marks[at].moves)),
    [],
  );
});

test("boards whose blank is a space are not called illegal", () => {
  const rubric = rubricWith(`puzzles.main.start = "4 1 2 / 5 _ 3"
questions = [{ id = "route", kind = "route", points = 1 }]`);
  const boards = [
    "4 1 2\n5   3",
    "4 1 2\n  5 3",
    "  1 2\n4 5 3",
    "1   2\n4 5 3",
    "1 2  \n4 5 3",
    "1 2 3\n4 5  ",
  ];
  const texts = [boards.join("\n\n"), boards.join("\n"), boards.join("; ").replaceAll("\n", ", ")];
  assert.deepEqual(assertAgree(rubric, texts), []);
});

test("output in the format that the search lab asks for is checked, with its figures", () => {
  const lesson = lessonOf("search-lab");
  const boards = keyOf("search-lab").route.filter((line) => line.includes("h="));
  const lines = [...boards.map((line) => line.replace(/ +h=/, "  h=")), "cost: 26", "nodes expanded: 3977"];
  const said = (list) => typedRoute(lesson, list.join("\n"));
  assert.match(said(lines).message, /is a shortest route.*Its figures are right/);
  assert.match(said(lines.with(-2, "cost: 25")).message, /not right yet: “The route's cost”/);
  assert.match(said(lines.toSpliced(-2, 1)).message, /lacks a figure: “The route's cost”/);

  const slips = lines.flatMap((line, at) => [
    lines.toSpliced(at, 1),
    lines.toSpliced(at, 0, line),
    lines.with(at, line.replace(/\d+$/, "33")),
    lines.with(at, line.replace(/ +h=\d+/, "")),
  ]);
  const right = [lines, lines.slice(0, -1), lines.map((line) => `${line.replace("_", "0")}\n`)];
  const texts = [...right, lines.toReversed(), ...slips].map((list) => list.join("\n"));
  const route = lesson.questions.find(({ id }) => id === "route");
  const checked = assertAgree("search-lab", texts, lesson, route);
  assert.ok(checked.length > 50 && checked.slice(0, right.length).every(({ isDone }) => isDone));
});

/** Returns texts that write `tiles` and `ways` in many forms, and the same with one move wrong or missing. */
function writings(tiles, ways, pick) {
  const words = { U: "up", D: "down", L: "left", R: "right" };
  const forms = [
    tiles,
    ways,
    ways.map((way) => words[way]),
    ways.map((way) => `'${way}'`),
    ways.map((way) => ({ U: "↑", D: "↓", L: "←", R: "→" })[way]),
    ways.map((way, at) => `${tiles[at]}${way}`),
    ways.map((way, at) => `Tile ${tiles[at]} ${words[way]}`),
  ];
  const slips = (moves) => [
    moves,
    moves.slice(0, 2),
    moves.toSpliced(pick([0, 1, 2]), 1),
    [moves.length, ...moves],
  ];
  return forms
    .flatMap(slips)
    .flatMap((moves) =>
      ["", " ", ", ", "\n", "-", " -> "].flatMap((gap) =>
        pick([[moves.join(gap)], [`[${moves.join(gap)}]`], [moves.join(gap).toLowerCase()]]),
      ),
    );
}

for (const [name, [puzzle, question, top = ""]] of Object.entries({
  "directions of the blank": [`start = "4 1 2 / 5 _ 3"`, ""],
  "directions of the tile": [`start = "4 1 2 / 5 _ 3", directions = "tile"`, ""],
  "two-digit tiles": [`start = "1 2 3 4 / 5 _ 6 8 / 9 10 7 11 / 13 14 15 12"`, ""],
  "look-alike tiles, written as tiles": [
    `start = "1 2 1 / 2 _ 3", goal = "2 1 * / * * *"`,
    `, notation = "tiles"`,
  ],
  "a course's own letters": [`start = "4 1 2 / 5 _ 3"`, "", `words = { up = ["o"], down = ["u"] }\n`],
})) {
  test(`the page never contradicts the grader on a typed route: ${name}`, () => {
    const rubric = rubricWith(`${top}puzzles.main = { ${puzzle} }
lesson = [{ title = "Play", show = "board" }]
questions = [{ id = "route", kind = "route", points = { goal = 1 }${question} }]`);
    const { route, directions } = JSON.parse(grade(["solve", "--rubric", rubric, "--json"]));
    let seed = 31;
    const texts = writings(
      route,
      [...directions],
      (items) => items[(seed = (seed * 48271) % 2147483647) % items.length],
    );
    const checked = assertAgree(rubric, texts);
    assert.ok(checked.length > 50 && checked.filter(({ isDone }) => isDone).length > 3);
  });
}
