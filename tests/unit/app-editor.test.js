// The homework's editor: the edits of a change, what it means for students, and typed names.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as changes from "../../web/app/editor/changes.js";
import { enoughVariety, namesIn, readNames, rosterOf } from "../../web/app/editor/class-names.js";
import { putBack, toCheck } from "../../web/app/editor/consequences.js";

const LESSON = {
  purpose: "practice",
  puzzles: { main: { start: "1 _ / 3 2" }, other: { start: { of: "main" } } },
  questions: [
    { id: "trace", kind: "trace", puzzle: "main", moves: { route: "shortest" }, prompt: "Follow it." },
    { id: "each", kind: "optimum", puzzles: ["main", "other"] },
    { id: "year", kind: "number", answer: 1880 },
  ],
  lesson: [{ title: "A", text: "See.", show: "example", questions: ["trace", "each-main", "each-other"] }],
};

/** A plain model of the engine's edits. */
function after(tables, edits) {
  const top = structuredClone(tables);
  for (const { copy, path = copy, to, value } of edits) {
    const [parent, last] = [
      path.slice(0, -1).reduce((table, step) => (table[step] ??= {}), top),
      path.at(-1),
    ];
    if (copy) parent.splice(last, 0, structuredClone(parent[last]));
    else if (to !== undefined) parent.splice(to, 0, ...parent.splice(last, 1));
    else if (value !== null) parent[last] = value;
    else if (Array.isArray(parent)) parent.splice(last, 1);
    else delete parent[last];
  }
  return top;
}
const changed = (name, ...rest) => after(LESSON, changes[name](LESSON, ...rest));

test("the lesson follows a question that is removed, renamed, copied or moved", () => {
  const placed = (...change) => changed(...change).lesson[0].questions.join(" ");
  assert.equal(placed("removeQuestion", 1), "trace");
  assert.equal(placed("renameQuestion", 1, "my best"), "trace my-best-main my-best-other");
  assert.equal(placed("renameQuestion", 0, "Year"), "Year-2 each-main each-other");
  assert.equal(placed("copyQuestion", 0), "trace trace-2 each-main each-other");
  assert.equal(placed("moveQuestion", 0, 1), "each-main each-other trace");
  assert.equal(placed("moveQuestion", 2, 1), "trace each-main each-other");
});

test("a puzzle takes only its own questions along, and leaves its start to one that follows it", () => {
  const { puzzles, questions, lesson } = changed("removePuzzle", "main");
  assert.deepEqual(puzzles, { other: { start: "1 _ / 3 2" } });
  assert.deepEqual(questions, [{ ...LESSON.questions[1], puzzles: ["other"] }, LESSON.questions[2]]);
  assert.deepEqual(lesson[0].questions, ["each-other"]);
});

test("a test gives no route away, and practice has its example again", () => {
  const asTest = changed("setPurpose", false);
  assert.deepEqual(asTest.questions[0], {
    id: "trace",
    kind: "trace",
    puzzle: "main",
    moves: { route: "random", first: 8 },
  });
  assert.deepEqual(toCheck(LESSON, asTest, []), ["lesson: A"]);
  assert.deepEqual(after(asTest, changes.setPurpose(asTest, true)).questions[0].moves, { route: "shortest" });
});

test("putting back restores what is asked, and keeps later wording and points", () => {
  const reworded = after(LESSON, [
    { path: ["title"], value: "New" },
    { path: ["questions", 0, "points"], value: 9 },
  ]);
  assert.deepEqual(putBack(LESSON, reworded), []);
  const now = after(reworded, [
    ...changes.changePuzzle("main", { start: "_ 1 / 3 2", seed: "a" }),
    { path: ["questions", 0, "moves"], value: "1" },
  ]);
  assert.deepEqual(after(now, putBack(LESSON, now)), reworded);
  assert.deepEqual([toCheck(LESSON, reworded, []), toCheck(reworded, now, [])], [[], ["year"]]);
});

test("putting back restores a question's name, and the right letter with the choices", () => {
  const renamed = changed("renameQuestion", 0, "table");
  assert.deepEqual(after(renamed, putBack(LESSON, renamed)), LESSON);
  const asking = (choices, answer) => ({ questions: [{ id: "q", kind: "choice", choices, answer }] });
  const [given, now] = [asking(["x", "y", "z"], "c"), asking(["y", "z"], "b")];
  assert.deepEqual(after(now, putBack(given, now)), given);
});

test("names are read from lines or commas", () => {
  for (const [text, names] of [
    ["Ana, Ben,Cara\r\n\r\nDev ", ["Ana", "Ben", "Cara", "Dev"]],
    ["1. Ana\tDíaz\n2) Ben", ["Ana Díaz", "Ben"]],
    ['Díaz, Ana\nOkoro,"B"', ["Díaz, Ana", 'Okoro, "B"']],
    ["Ana, Ben", ["Ana", "Ben"]],
  ]) {
    assert.deepEqual(readNames(text), names);
    assert.deepEqual(namesIn(rosterOf(names)), names);
  }
});

test("renumbering is offered before a spread, and neither where there are enough starts", () => {
  const offer = (pools, renumberings) => Object.values(enoughVariety({ pools, renumberings }, 10));
  assert.deepEqual(offer([40, 90], 6), [false, 0]);
  assert.deepEqual(offer([8, 20], 6), [true, 0]);
  assert.deepEqual(offer([2, 5, 9], 6), [true, 2]);
  assert.deepEqual(offer([2, 5, 5], 1), [false, 1]);
});
