// Drafts: what they replace, and what becomes of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Drafts } from "../../web/report/drafts.js";
import { marksFile } from "../../web/report/marks-file.js";
import { Marks, readPoints } from "../../web/report/marks.js";
import { adoptReleasedDrafts } from "../../web/report/released-drafts.js";
import { Results } from "../../web/report/results.js";
import { matcher, searchable } from "../../web/report/search.js";
import { reportOf, useStorage } from "./support.js";

function marksOf(name, ...students) {
  const marks = new Marks(new Results(reportOf(...students)), new Drafts(name));
  const caseOf = (at = 0) => marks.results.reviewCases[at];
  const type = (points, comment = "", reading = "") => marks.keep([[caseOf(), { points, comment, reading }]]);
  return { marks, caseOf, type };
}

test("points are a number within the question's, with a dot or a comma", () => {
  const read = { "4,50": "4.5", " .5": "0.5", "": "", 5: "5", 6: null, "5/6": null, "-1": null, "1e0": null };
  for (const [typed, points] of Object.entries(read)) assert.equal(readPoints(typed, 5), points, typed);
});

test("a draft replaces the marks on view and its own that left the page, but not each keystroke", () => {
  useStorage();
  const { marks, type } = marksOf("7A", { id: "ann", marks: [{ id: "m1", points: 2 }] });
  type("3");
  type("3.5");
  const [first] = marks.release("saved");
  type("4");
  const [second] = marks.release("saved");
  assert.deepEqual([first.replaces, second.replaces], [["m1"], ["m1", first.id]]);
  assert.deepEqual(marks.release("saved"), [second]);
});

test("typing a mark back to what it was leaves no draft, unless the change has left the page", () => {
  useStorage();
  const { marks, type } = marksOf("7A", { id: "ann", marks: [{ id: "m1", points: 2 }] });
  for (const points of ["3", "2"]) type(points);
  assert.deepEqual(marks.held(), []);
  type("3");
  const [saved] = marks.release("saved");
  marks.undo();
  assert.deepEqual(
    marks.release("saved").map(({ points, replaces }) => [points, replaces]),
    [["2", ["m1", saved.id]]],
  );
});

test("a comment alone settles no conflict, even after points were typed and deleted", () => {
  useStorage();
  const { marks, type } = marksOf("7A", {
    id: "ann",
    marks: [
      { id: "m1", points: 2 },
      { id: "m2", points: 3 },
    ],
  });
  type("4", "Ask");
  assert.deepEqual(marks.held()[0].draft.replaces, ["m1", "m2"]);
  type("", "Ask");
  assert.deepEqual(marks.held()[0].draft.replaces, []);
});

test("a draft follows its work to another student, and gives way once the record has it", () => {
  useStorage();
  const { marks, type, caseOf } = marksOf("7A", { id: "ann" });
  type("4");
  const [{ id }] = marks.release("sent");
  marks.use(new Results(reportOf({ id: "7", work: "ann" })));
  assert.deepEqual([marks.held()[0].marked.student.id, marks.pointsOf(caseOf())], ["7", "4"]);
  marks.use(
    new Results(reportOf({ id: "7", work: "ann", marks: [{ id: "m2", points: 1 }], taken: [id, "m2"] })),
  );
  assert.deepEqual([marks.held(), marks.pointsOf(caseOf())], [[], "1"]);
});

test("a member of a group can have a mark of their own", () => {
  useStorage();
  const { marks, type, caseOf } = marksOf("7A", { id: "ann", work: "A" }, { id: "bo", work: "A" });
  type("4");
  assert.deepEqual(
    [0, 1].map((at) => marks.pointsOf(caseOf(at))),
    ["4", ""],
  );
});

test("invalid points and a mark that is being typed stay in the page", () => {
  useStorage();
  const { marks, type, caseOf } = marksOf("7A", { id: "ann" });
  type("5");
  assert.deepEqual(marks.release("sent", [caseOf().slot]), []);
  type("5/6");
  assert.deepEqual([marks.release("sent"), marks.faulty().student.id], [[], "ann"]);
});

test("a draft that the browser refuses lasts, and is known to be at risk", () => {
  useStorage({}, true);
  const { marks, type, caseOf } = marksOf("7A", { id: "ann" });
  type("4");
  assert.deepEqual([marks.release("saved").length, marks.drafts.isStored(caseOf().slot)], [1, false]);
});

test("readings that differ are replaced by a reading, and not by a comment", () => {
  useStorage({});
  const read = ["1 2", "1 3"].map((reading, at) => ({ id: `m${at}`, points: null, reading }));
  const { marks, type, caseOf } = marksOf("7A", { id: "ann", marks: read });
  type("", "Hard to read");
  assert.deepEqual([marks.draftOf(caseOf()).replaces, marks.isMarked(caseOf())], [[], false]);
  type("", "Hard to read", "1 2");
  assert.deepEqual([marks.draftOf(caseOf()).replaces, marks.isMarked(caseOf())], [["m0", "m1"], true]);
});

test("a marks file has whole rows, and no cell is a formula", () => {
  const draft = {
    student: "=ann",
    question: "why",
    points: "4,5",
    max: 5,
    comment: 'Say "why";=1',
    reading: "-",
    marker: "Kim",
  };
  assert.equal(
    marksFile([{ ...draft, answer: "-1", key: "k1", id: "m2", replaces: ["m1"] }]).split("\n")[1],
    `"'=ann","why","4.5","Say ""why"";'=1","'-","Kim","'-1","k1 m2 replaces m1"`,
  );
});

test("a released draft goes to one class, and one for work on paper only where the others go", () => {
  const draft = (name) => [{ name, points: "2,5", comment: "", marker: "", replaces: [], state: "saved" }];
  useStorage({
    "typed marks: Essays": { "h6100000000000000 why": draft("ma"), "h3300000000000000 why": draft("mb") },
  });
  function adoptedBy(name, ...students) {
    const { marks } = marksOf(name, ...students, { id: "3", text: "" });
    adoptReleasedDrafts(marks);
    return marks.held().map(({ draft }) => draft.id);
  }
  assert.deepEqual(adoptedBy("7B", { id: "b" }), []);
  assert.deepEqual(adoptedBy("7A", { id: "a" }), ["ma:2.5", "mb:2.5"]);
  assert.deepEqual(adoptedBy("7C", { id: "a" }), []);
});

test("a search ignores accents, case and the order of words", () => {
  const text = searchable("Bjørn Weiß");
  assert.deepEqual(
    ["weiss, BJORN", "bjorn white"].map((query) => matcher(query)(text)),
    [true, false],
  );
});
