// Work on paper: the worksheet in print, and a class whose answers a teacher reads out to the grader.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { after, test } from "node:test";
import { APP, ILLEGAL, LONGER, RUBRIC, SHORTEST } from "./app.js";
import { choose, downloadResults, filesOfZip, zipOf } from "./app.js";
import { PHOTO } from "./scans.js";
import { button, downloaded, folder, grade, gradeClass, handout, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

const LAPTOP = { viewport: { width: 1280, height: 800 } };

/** Returns the number of pages that a file prints on, for A4 and for Letter. */
async function pagesOf(file) {
  const [page, counts] = [await browser.newPage(), []];
  await page.goto(pathToFileURL(file).href);
  for (const format of ["A4", "Letter"])
    counts.push((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length);
  await page.close();
  return counts;
}

/** Fails if the middle of a part, or its top or bottom edge, is out of view or behind something. */
async function assertInView(part) {
  const isClear = await part.evaluate((node) => {
    const { left, top, width, bottom } = node.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => node.contains(document.elementFromPoint(left + width / 2, y)));
  });
  assert.ok(isClear, `${part} is not in view`);
}

test("one route prints on one page, and the lesson on three", async () => {
  const beside = (workshop, name) => path.join(path.dirname(workshop), name);
  const [route, lesson] = [handout("one-route"), handout("tile-swap")];
  assert.deepEqual(await pagesOf(beside(route, "worksheet.html")), [1, 1]);
  assert.deepEqual(await pagesOf(beside(lesson, "worksheet.html")), [3, 3]);
  assert.deepEqual(await pagesOf(beside(lesson, "tiles.html")), [1, 1]);
});

test("a photo's answers are typed from top to bottom, with the photo, the name and the field in view", () => {
  const submissions = folder({ "pia/1.png": PHOTO, "pia/2.png": PHOTO });
  return visit(browser, gradeClass(submissions).report, LAPTOP, async (page) => {
    await button(page, "Mark answers").click();
    const dialog = page.locator("dialog[open]");
    await page.waitForFunction(() => document.querySelector(".scans img").naturalWidth > 0);
    await page.keyboard.press("PageDown");
    assert.ok(await dialog.locator(".scans").evaluate((photos) => photos.scrollTop > 0));
    const typed = ["1 2", "1 3 5", "3", "_52/413", "-", "-", "5", "13", "720", "360", "4", "17"];
    for (const answer of [...typed, "352/4_1\n542/3_1", "7", "2"]) {
      for (const part of [":focus", ".scans", ".who"]) await assertInView(dialog.locator(part));
      for (const [at, line] of answer.split("\n").entries()) {
        if (at > 0) await page.keyboard.press("Shift+Enter");
        await page.keyboard.insertText(line);
      }
      await page.keyboard.press("Enter");
    }
    const marks = await downloaded(page, () => page.keyboard.press("Enter"));
    const [{ score, pending }] = gradeClass(submissions, "--marks", marks).results().students;
    // The table and the route are empty, the other pair is wrong, and the essay gets 2 of 5.
    assert.deepEqual([score, pending], [40 - 4.25 - 10 - 2 - 3, 0]);
  });
});

test("a missing answer is marked beside all that the student handed in", () =>
  visit(browser, gradeClass(folder({ "bo.txt": "explain: My route is 1 2 3." })).report, {}, async (page) => {
    await button(page.locator("#students"), "bo").click();
    const shortest = page.locator("details.answer", { hasText: "shortest missing" });
    await shortest.locator("summary").click();
    await button(shortest, "Change this mark").click();
    await page.locator("dialog.marking").getByText("My route is 1 2 3.").waitFor();
  }));

test("a class of a form, files, photos and paper goes from the worksheet to the slips", () => {
  const dir = folder({
    "rubric.toml": RUBRIC,
    "roster.csv": "id,name\nana,Ana Díaz\nben,Ben Okoro\ncy,Cy Wu\ndee,Dee Roy\n",
    "responses.csv": `Timestamp,Your name,route,Why is no route shorter?\n2026-10-01 09:00:00,Ana Díaz,${SHORTEST},\n`,
    "files.zip": zipOf({ "ben.txt": "route: 5 4 1 2 3x" }),
    "photos.zip": zipOf({ "cy.png": PHOTO }),
  });
  const sources = ["responses.csv", "files.zip", "photos.zip"];
  return visit(browser, APP, LAPTOP, async (page) => {
    await choose(page, "Rubric", dir, "rubric.toml");
    await page.getByText("A shortest route has 5 moves.").waitFor();
    await choose(page, "Roster", dir, "roster.csv");
    const worksheet = await downloaded(page, () => button(page, "Download the worksheet").click());
    assert.deepEqual(await pagesOf(worksheet), [4, 4]);

    await choose(page, "Submissions", dir, ...sources);
    await button(page, "Mark answers").click();
    const dialog = page.locator("dialog.marking");
    const verdict = (text) => dialog.locator(".marker").getByText(text).waitFor();
    // Ben's slip of the pen takes one key to mend.
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Enter");
    await verdict("route: correct, 6 of 6");
    await page.keyboard.press("Enter");
    // Cy's photo is played on the board.
    await dialog.getByText("Play it on the board").click();
    for (const tile of LONGER.split(" ")) await button(dialog, `Tile ${tile}`).click();
    await dialog.getByLabel("What the student wrote").press("Enter");
    await verdict("route: partial, 3 of 6");
    for (const part of [":focus", ".scans", ".who"]) await assertInView(dialog.locator(part));
    await page.keyboard.type("2\n");
    await page.keyboard.press("Escape");
    // Dee handed in the worksheet itself.
    await button(page.locator("#students"), "Dee Roy (dee)").click();
    await button(page, "Enter answers from paper").press("Enter");
    await page.keyboard.type(`${ILLEGAL}\n`);
    await verdict("route: wrong, 0 of 6");
    await page.keyboard.type("4\n");
    await page.keyboard.press("Escape");

    const files = filesOfZip(await downloadResults(page));
    const textOf = (name) => Buffer.from(files[name], "latin1").toString();
    const scores = ({ students }) => students.map(({ id, score, pending }) => `${id} ${score}+${pending}`);
    const expected = ["ana 6+0", "ben 6+0", "cy 5+0", "dee 4+0"];
    assert.deepEqual(scores(JSON.parse(textOf("results.json"))), expected);

    const slips = textOf("feedback.html").split("<article>").slice(1);
    assert.deepEqual(
      slips.map((slip) =>
        slip
          .match(/<bdi>(.*?)<.*?<b>(.*?)</)
          .slice(1)
          .join(": "),
      ),
      ["Ana Díaz: 6 of 10", "Ben Okoro: 6 of 10", "Cy Wu: 5 of 10", "Dee Roy: 4 of 10"],
    );
    assert.match(slips[3], new RegExp(`class="drawn"[^]*read your answer as <code>${ILLEGAL}`));

    const out = folder({ "record.json": textOf("record.json") });
    grade([...sources, "--roster", "roster.csv", "--out", out], "", dir);
    assert.deepEqual(scores(JSON.parse(fs.readFileSync(path.join(out, "results.json"), "utf8"))), expected);
  });
});

test("a class with no files at all is marked from paper", () => {
  const dir = folder({ "rubric.toml": RUBRIC, "roster.csv": "id,name\nana,Ana Díaz\nben,Ben Okoro\n" });
  return visit(browser, APP, LAPTOP, async (page) => {
    await choose(page, "Rubric", dir, "rubric.toml");
    await page.getByText("A shortest route has 5 moves.").waitFor();
    await choose(page, "Roster", dir, "roster.csv");
    await button(page, "Everyone answered on paper").click();
    await button(page.locator("#students"), "Ben Okoro (ben)").click();
    await button(page, "Enter answers from paper").press("Enter");
    await page.keyboard.type(`${SHORTEST}\n`);
    await page.locator("dialog.marking .marker").getByText("route: correct, 6 of 6").waitFor();
  });
});
