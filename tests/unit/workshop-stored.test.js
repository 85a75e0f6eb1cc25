// The workshop's stored work may be anything, and what it does not use is kept.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readWork } from "../../web/workshop/stored.js";
import { lessonOf } from "./workshop.js";

const lesson = lessonOf("tile-swap");
const blank = () => readWork(lesson, () => ({}));
const reopened = (lesson, { keys, record }) =>
  readWork(lesson, (key) => (key === keys.current ? JSON.parse(JSON.stringify(record)) : {}));

test("stored moves that are not legal are dropped, and the typed text is not", () => {
  for (const slides of [[[0, 5]], [3], "1 2", null]) {
    const work = blank();
    Object.assign(work.plays.route, { slides, finished: slides, typed: "1 2" });
    assert.deepEqual(reopened(lesson, work).plays.route, { ...blank().plays.route, typed: "1 2" });
  }
});

test("an answer is not carried over to a changed question, and comes back with the old one", () => {
  const work = blank();
  work.entries.undo.values = ["5"];
  const changed = structuredClone(lesson);
  changed.questions.find(({ id }) => id === "undo").given.pop();
  const between = reopened(changed, work);
  assert.deepEqual(between.entries.undo.values, []);
  assert.deepEqual(reopened(lesson, between).entries.undo.values, ["5"]);
});
