// Each page's main path in WebKit, opened from the disk.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { APP, LONGER, RUBRIC, SHORTEST, filesOfZip, zipOf } from "./app.js";
import { SHORTEST as LESSON_ROUTE, marksOf } from "./student.js";
import { folder, gradeClass, handout } from "./support.js";
import { ENTER, visitInWebKit } from "./webkit.js";

test("in WebKit, answers that are played and typed in the workshop survive a reload, and earn their marks", () =>
  visitInWebKit(handout(), async (page) => {
    await page.type("Your name", "Sam");
    await page.type("Type or paste your route", LESSON_ROUTE.slice(0, -4));
    for (const name of ["Tile 2", "Tile 1", "Use this route, and clear the text"])
      await page.press(name, "#part-2");
    await page.type("row 1, column 1", `052413${ENTER}`, "#checkpoint-after-five");
    await page.type("Your answer", `17${ENTER}`, "#checkpoint-shortest");
    await page.reload();
    await page.waitForText("That is a shortest route");
    const marks = marksOf(await page.downloaded(() => page.press("Save answers")));
    assert.deepEqual(
      ["route", "after-five", "shortest"].map((id) => marks[id].verdict),
      ["correct", "correct", "correct"],
    );
  }));

test("in WebKit, a mark that is typed into the report counts in the next run", () => {
  const submissions = folder({ "ann.txt": `route: ${LESSON_ROUTE}\nexplain: Each move is legal.` });
  return visitInWebKit(gradeClass(submissions).report, async (page) => {
    await page.press("Mark answers");
    await page.waitForText("Each move is legal.");
    await page.typeOn("4.5");
    await page.reload();
    await page.press("Mark answers");
    const marks = await page.downloaded(() => page.press("Save the marks file", "dialog[open]"));
    assert.equal(gradeClass(submissions, "--marks", marks).results().students[0].score, 14.5);
  });
});

test("in WebKit, grade.html reads a rubric, a roster and a zip, and gives the results", () => {
  const dir = folder({
    "rubric.toml": RUBRIC,
    "roster.csv": "id,name\nana,Ana Díaz\nben,Ben Okoro\n",
    "class.zip": zipOf({ "ana/route.txt": SHORTEST, "ben/route.txt": LONGER }),
  });
  return visitInWebKit(APP, async (page) => {
    await page.type("Rubric", path.join(dir, "rubric.toml"));
    await page.waitForText("2 questions");
    await page.type("Roster", path.join(dir, "roster.csv"));
    await page.type("Submissions", path.join(dir, "class.zip"));
    await page.waitForText("Ben Okoro");
    const files = filesOfZip(await page.downloaded(() => page.press("Download results")));
    assert.deepEqual(
      JSON.parse(files["results.json"]).students.map(({ id, score }) => [id, score]),
      [
        ["ana", 6],
        ["ben", 3],
      ],
    );
  });
});
