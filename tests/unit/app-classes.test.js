// A class of grade.html: its choices, its file, and when the teacher is asked whether it is still the same.
import assert from "node:assert/strict";
import { test } from "node:test";
import { NO_CHOICES, withAnswers, withEarlier } from "../../web/app/choices.js";
import { doubtAbout, traitsOf } from "../../web/app/same-class.js";
import { OpenClass, classFile, downloadName, newClass, readClassFile } from "../../web/app/school-class.js";
import { reportOf } from "./support.js";

const HOMEWORK = { name: "rubric.toml", text: "", isEdited: false, isUnsaved: false };

test("another column drops the scale, and earlier choices fill only the gaps", () => {
  const answers = (field, value, key = null) => [[{ field, key }, value]];
  const scaled = withAnswers({ ...NO_CHOICES, column: "Quiz" }, answers("scale", "true"));
  assert.deepEqual([scaled.scale, withAnswers(scaled, answers("column", "Test")).scale], [true, null]);
  const matched = withAnswers(scaled, answers("matches", "3", "kit"));
  assert.deepEqual(withEarlier(matched, { column: "Old", sheet: "B", matches: { kit: ["1"], jo: ["2"] } }), {
    ...matched,
    sheet: "B",
    matches: { kit: ["3"], jo: ["2"] },
  });
});

test("a download's name is safe on any system", () => {
  assert.equal(
    downloadName({ name: "../7/Ä", title: "Tiles: part 2?" }, "scores.csv"),
    "7-Ä_Tiles-part-2_scores.csv",
  );
  assert.equal(downloadName({ name: "", title: "?" }, "scores.csv"), "scores.csv");
});

test("an exported class is read as a class of its own, and other text as none", () => {
  const entry = { ...newClass("7A", HOMEWORK), record: "{}" };
  const text = classFile(entry, {});
  const read = readClassFile(text).entry;
  assert.notEqual(read.id, entry.id);
  assert.deepEqual(read, { ...entry, id: read.id, isCarriedOn: true });
  for (const other of ["", "null", "{}", text.slice(0, -9), text.replace("class 1", "class 2")])
    assert.equal(readClassFile(other), undefined);
});

test("the teacher is asked only if something differs and something would be carried over", () => {
  const traits = (puzzles, ...texts) =>
    traitsOf(reportOf(...texts.map((text, id) => ({ id: `${id}`, text }))), puzzles);
  const entry = newClass("7A", HOMEWORK);
  entry.graded = { ...entry, ...traits("p", "a", "b") };
  const doubt = (now, hasMarks = true) => doubtAbout(entry, now, { hasMarks, isNewWork: true });
  assert.equal(doubt(traits("p", "a", "b", "late")), null);
  assert.equal(doubt(traits("p", "a", "c")), "work");
  assert.equal(doubt(traits("q", "a", "b")), "puzzles");
  assert.equal(doubt(traits("q", "a", "c"), false), null);
});

test("a tab never stores its record over one that it has not seen", async () => {
  let stored = newClass("7A", HOMEWORK);
  const store = { get: async () => stored, update: async (_, change) => (stored = change(stored)) };
  const [one, other] = [0, 1].map(() => new OpenClass(store, stored));
  assert.deepEqual([await one.keepRecord("first"), await other.keepRecord("second")], [true, false]);
  await other.change({ name: "7B" });
  assert.deepEqual([stored.record, await other.refresh(), other.entry.record], ["first", true, "first"]);
  await other.change({ choices: { ...NO_CHOICES, sheet: "B" } });
  assert.equal(await one.refresh(), false);
});
