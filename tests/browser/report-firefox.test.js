// The report's main path in Firefox.
import assert from "node:assert/strict";
import { test } from "node:test";
import { press, textOf, visitInFirefox } from "./firefox.js";
import { PDF, PHOTO } from "./scans.js";
import { folder, gradeClass } from "./support.js";

test("in Firefox, scans are shown, and typed marks survive a reload and count in the next run", () => {
  const submissions = folder({
    "ann.txt": "route: ?\nexplain: Each move is legal.",
    "bø #1/1.png": PHOTO,
    "bø #1/2.pdf": PDF,
  });
  return visitInFirefox(gradeClass(submissions).report, async (page, downloaded) => {
    await press(page, "Mark answers");
    await page.waitForFunction(() => document.querySelector(".scans img").naturalWidth > 0);
    assert.match(await page.$eval(".scans iframe", (frame) => frame.src), /-2\.pdf#/);
    const typePoints = async (typed) => (await page.keyboard.press("Tab"), page.keyboard.type(typed));
    for (const typed of ["1\n", "0.5"]) await typePoints(typed);
    await press(page, "Next", "dialog[open]");
    await typePoints("g");
    assert.equal(await textOf(page, "dialog[open] .essay"), "Each move is legal.");
    await page.keyboard.type("4.5");
    await page.reload();
    await press(page, "Mark answers");
    assert.equal(await textOf(page, "#marking-title"), "Answer 1 of 3", "the scan is only partly marked");
    const marks = await downloaded(() => press(page, "Save the marks file", "dialog[open]"));
    const { students } = gradeClass(submissions, "--marks", marks).results();
    assert.deepEqual(
      students.map(({ score, answers }) => [score, answers.filter(({ mark }) => mark).length]),
      [
        [4.5, 2],
        [1.5, 2],
      ],
    );
  });
});
