// The list of classes in grade.html: nothing of one class is lost, and nothing crosses to another.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { APP, LONGER, RUBRIC, SHORTEST } from "./app.js";
import { choose, downloadResults, filesOfZip, markEssays, scoresOf } from "./app.js";
import { ROOT, button, downloaded, folder, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

const RELEASED = path.join(ROOT, "tests/released/ceed1f6/page");
const responses = (...rows) => `id,route,why\n${rows.join("\n")}\n`;
/** Both classes number their pupils, pupil 1 wrote the same in both, and pupil 3 handed in nothing. */
const A = [`1,${SHORTEST},It is.`, `2,${LONGER},Every tile moves.`];
const dir = folder({
  "rubric.toml": RUBRIC,
  "a/responses.csv": responses(...A),
  "late/responses.csv": responses(...A, `3,${SHORTEST},Sorry.`),
  "again/responses.csv": responses(A[0], `2,${SHORTEST},Five are out of place.`),
  "b/responses.csv": responses(A[0], `2,${SHORTEST},I counted.`),
  "a/roster.csv": "id,name\n1,Sam Lee\n2,Ana Díaz\n3,Ben Okoro\n",
  "b/roster.csv": "id,name\n1,Sam Lee\n2,Cem Aydın\n3,Isla Reid\n",
});
const MARKED_A = { 1: 10, 2: 4, 3: 5 };
const UNMARKED_B = { 1: 6, 2: 6, 3: 0 };

const nameOf = (page) => page.getByLabel("Name of this class");
const classesOf = (page) => page.getByLabel("Open a class").locator("option");

async function openClass(page, label) {
  await page.getByLabel("Open a class").selectOption({ label });
  await nameIs(page, label.split(":")[0]);
}

function nameIs(page, name) {
  return page.waitForFunction((name) => document.querySelector("#classes input")?.value === name, name);
}

async function newClass(page, name = "New class") {
  await button(page, name).click();
  await nameOf(page).and(page.locator(":focus")).waitFor();
}

async function markOnPaper(page, name, points) {
  await page.locator("#students tbody tr", { hasText: name }).locator(".mark").first().click();
  await button(page, "Change this mark").first().click();
  await page.keyboard.type(`${points}\n`);
  await page.keyboard.press("Escape");
}

async function gradeA(page) {
  await nameOf(page).fill("7A");
  await choose(page, "Rubric", dir, "rubric.toml");
  await choose(page, "Roster", dir, "a/roster.csv");
  await choose(page, "Submissions", dir, "a/responses.csv");
}

/** Opens the page with class 7A marked, with a private comment and a mark for work on paper. */
function withClassA(use) {
  return visit(browser, APP, {}, async (page) => {
    await gradeA(page);
    await button(page, "Mark answers").click();
    await page.getByLabel("Comment for the student").fill("A private word");
    await page.keyboard.press("Escape");
    await markEssays(page, "4", "1");
    await markOnPaper(page, "Ben Okoro", 5);
    assert.deepEqual(await scoresOf(page), MARKED_A);
    await use(page);
  });
}

async function assertClassAIsWhole(page) {
  await openClass(page, "7A: Homework 2");
  await choose(page, "Submissions", dir, "a/responses.csv");
  assert.deepEqual(await scoresOf(page), MARKED_A);
  const files = filesOfZip(await downloadResults(page));
  assert.match(files["feedback/1.txt"], /A private word/);
  assert.match(files["scores.csv"], /Ben Okoro/);
}

async function assertUnmarkedB(page) {
  assert.deepEqual(await scoresOf(page), UNMARKED_B);
  assert.doesNotMatch(Object.values(filesOfZip(await downloadResults(page))).join(), /A private word|Okoro/);
}

test("a new class has none of the last one's roster and marks, and both reopen after a reload", () =>
  withClassA(async (page) => {
    await newClass(page);
    await nameOf(page).fill("7B");
    assert.doesNotMatch(await page.locator("#grade").innerText(), /roster\.csv|responses\.csv/);
    await choose(page, "Roster", dir, "b/roster.csv");
    await choose(page, "Submissions", dir, "b/responses.csv");
    await assertUnmarkedB(page);
    await markEssays(page, "2");
    await scoresOf(page);
    await page.reload();
    await choose(page, "Submissions", dir, "b/responses.csv");
    assert.deepEqual(await scoresOf(page), { ...UNMARKED_B, 1: 8 });
    await assertClassAIsWhole(page);
  }));

for (const order of [
  ["Submissions", "Roster"],
  ["Roster", "Submissions"],
])
  test(`another class's files in an open class lead to a new class, beginning with the ${order[0]}`, () =>
    withClassA(async (page) => {
      for (const label of order) {
        await choose(page, label, dir, label === "Roster" ? "b/roster.csv" : "b/responses.csv");
        await button(page, "Begin a new class").waitFor();
        assert.ok(await button(page, "Download results").isHidden());
      }
      await newClass(page, "Begin a new class");
      await assertUnmarkedB(page);
      await assertClassAIsWhole(page);
    }));

test("the answer to “Whose work is this?” stays in its class, and can be undone", () =>
  visit(browser, APP, {}, async (page) => {
    const work = folder({
      "a.csv": responses(`kit,${SHORTEST},Hm.`),
      "b.csv": responses(`kit,${LONGER},Oh.`),
    });
    await choose(page, "Rubric", dir, "rubric.toml");
    await choose(page, "Roster", dir, "a/roster.csv");
    await choose(page, "Submissions", work, "a.csv");
    await page.getByLabel(/^kit/).selectOption("3");
    await button(page, "Give it to these students").click();
    await markEssays(page, "4");
    assert.equal((await scoresOf(page))[3], 10);
    await button(page, "Undo my choices").click();
    await page.getByLabel(/^kit/).selectOption("2");
    await button(page, "Give it to these students").click();
    assert.deepEqual(await scoresOf(page), { 1: 0, 2: 10, 3: 0 });

    await choose(page, "Submissions", work, "b.csv");
    await newClass(page, "Begin a new class");
    await choose(page, "Roster", dir, "b/roster.csv");
    await page.getByText("Whose work is this?").waitFor();
    assert.deepEqual(await scoresOf(page), { 1: 0, 2: 0, 3: 0, kit: 3 });
  }));

test("late work is taken as it is, and after a resubmission the marker sees the earlier answer and mark", () =>
  withClassA(async (page) => {
    await choose(page, "Submissions", dir, "late/responses.csv");
    const { 1: first, 2: second } = await scoresOf(page);
    assert.deepEqual([first, second], [10, 4]);
    await choose(page, "Submissions", dir, "again/responses.csv");
    await button(page, "It is the same class, with newer work").click();
    await button(page.locator("#attention li", { hasText: "why" }), "Ana Díaz (2)").click();
    const dialog = page.getByRole("dialog");
    assert.match(await dialog.innerText(), /Five are out of place.*1 of 4.*Every tile moves/s);
    assert.equal(await dialog.getByLabel("Points").inputValue(), "");
  }));

test("a homework that is renamed and given another start carries no marks into the next week", () =>
  withClassA(async (page) => {
    await button(page, "Tile 5").click();
    await button(page, "Begin a new class").waitFor();
    await page.getByLabel("Title").fill("Homework 3");
    await page.keyboard.press("Enter");
    await classesOf(page).getByText("7A: Homework 3").waitFor({ state: "attached" });
    await newClass(page, "Begin a new class");
    await choose(page, "Submissions", dir, "a/responses.csv");
    const files = filesOfZip(await downloadResults(page));
    assert.match(files["scores.csv"], /3,0,.*Ben Okoro/);
    assert.deepEqual(JSON.parse(files["record.json"]).marks, []);
    await page.getByLabel("Open a class").selectOption({ label: "7A: Homework 2" });
    await page.getByText("has 5 moves").waitFor();
    await assertClassAIsWhole(page);
  }));

test("a class is exported whole, imported in another browser, and deleted", async () => {
  let file;
  await withClassA(async (page) => {
    file = await downloaded(page, () => button(page, "Export the class").click());
  });
  assert.equal(path.basename(file), "7A_Homework-2_class.json");
  await visit(browser, APP, {}, async (page) => {
    await choose(page, "Import a class", dir, "a/roster.csv");
    await page.getByText("roster.csv is not a class.").waitFor();
    await page.getByLabel("Import a class").setInputFiles(file);
    await nameIs(page, "7A");
    await page.reload();
    await assertClassAIsWhole(page);
    assert.equal(filesOfZip(await downloadResults(page))["rubric.toml"], RUBRIC);

    page.on("dialog", (dialog) => dialog.accept());
    await button(page, "Delete the class").click();
    await nameIs(page, "Class 1");
    await page.reload();
    await classesOf(page).getByText("The tile-swap lesson").waitFor({ state: "attached" });
    assert.deepEqual(await classesOf(page).allTextContents(), ["Class 1: The tile-swap lesson"]);
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /private/);
  });
});

test("each download is named for its class and homework, and warns of what still waits", () =>
  visit(browser, APP, {}, async (page) => {
    await gradeA(page);
    await choose(
      page,
      "Roster",
      folder({ "list.csv": "id,name,Homework 2\n1,Sam Lee,\n2,Ana Díaz,7\n" }),
      "list.csv",
    );
    await markEssays(page, "4");
    const status = page.locator("#hand-back .activity");
    const files = { "the gradebook": "gradebook.csv", "the scores": "scores.csv", results: "results.zip" };
    for (const [what, ending] of Object.entries(files)) {
      const file = await downloaded(page, () => button(page, `Download ${what}`).click());
      assert.equal(path.basename(file), `7A_Homework-2_${ending}`);
      await status.getByText(`${ending}, but it is not complete. 1 answer still waits`).waitFor();
      if (what === "the gradebook") assert.match(fs.readFileSync(file, "utf8"), /Lee,10\n.*Díaz,7\n/);
    }
    await button(page, "Mark answers").click();
    await page.keyboard.type("5/6");
    await page.reload();
    await choose(page, "Submissions", dir, "a/responses.csv");
    await downloadResults(page);
    await status.getByText("“5/6” for Ana Díaz (2) on why do not count").waitFor();
    await markEssays(page, "1");
    await downloadResults(page);
    await status.getByText("Downloaded 7A_Homework-2_results.zip.").waitFor();
  }));

test("two tabs mark one class and lose nothing, and one follows the other's homework", () =>
  visit(browser, APP, {}, async (one) => {
    await gradeA(one);
    await scoresOf(one);
    const other = await one.context().newPage();
    await other.goto(one.url());
    await choose(other, "Submissions", dir, "a/responses.csv");
    await scoresOf(other);
    await markEssays(one, "4", "1");
    await scoresOf(one);
    // Only the record has those marks now.
    await one.evaluate(() =>
      Object.keys(localStorage).forEach((key) => /^drafts/.test(key) && localStorage.removeItem(key)),
    );
    await markOnPaper(other, "Ben Okoro", 5);
    for (const page of [other, one]) assert.deepEqual(await scoresOf(page), MARKED_A);

    await one.getByText("Edit it as text").click();
    await one.getByLabel("The homework as text").fill(RUBRIC.replace("Why is", "Say why"));
    await scoresOf(one);
    await other.evaluate(() => dispatchEvent(new Event("focus")));
    await other.getByText("changed in another tab").waitFor();
    assert.match(await other.getByLabel("The homework as text").inputValue(), /Say why/);
    assert.deepEqual(await scoresOf(other), MARKED_A);
  }));

test("with a full store the page says so, and the class can still be marked and exported", () =>
  visit(browser, APP, {}, async (page) => {
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await gradeA(page);
    await markEssays(page, "4", "1");
    assert.deepEqual(await scoresOf(page), { ...MARKED_A, 3: 0 });
    await page.locator("#hand-back").getByText("does not keep your classes").waitFor();
    await newClass(page);
    await openClass(page, "7A: Homework 2");
    const file = await downloaded(page, () => button(page, "Export the class").click());
    assert.equal(JSON.parse(JSON.parse(fs.readFileSync(file, "utf8")).class.record).marks.length, 2);
  }));

test("work that is chosen after trying the sample goes to the teacher's own class", () =>
  visit(browser, APP, {}, async (page) => {
    await choose(page, "Rubric", dir, "rubric.toml");
    await page.getByText("has 5 moves").waitFor();
    await button(page, "Try a made-up sample class").click();
    await page.getByText("Graded 12 students").waitFor();
    await choose(page, "Submissions", dir, "a/responses.csv");
    await page.getByText("Graded 2 students on “Homework 2”").waitFor();
  }));

async function gradeReleased(page) {
  await choose(page, "Roster", RELEASED, "roster.csv");
  await choose(page, "Submissions", RELEASED, "responses.csv");
}

test("what the released page stored opens whole, once", () =>
  visit(browser, APP, {}, async (page) => {
    const stored = JSON.parse(fs.readFileSync(path.join(RELEASED, "storage.json"), "utf8"));
    await page.evaluate((items) => Object.assign(localStorage, items), stored);
    for (const sitting of [1, 2]) {
      await page.reload();
      await nameIs(page, "Earlier class");
      await gradeReleased(page);
      // Ben's mark was being changed from 2.5 to 1 when the page was closed.
      assert.deepEqual(await scoresOf(page), { 1: 10, 2: 4, 3: 6, 4: 5 }, `sitting ${sitting}`);
    }
    assert.match(filesOfZip(await downloadResults(page))["results.json"], /Well argued.*Ms Ito/s);
    await newClass(page);
    await gradeReleased(page);
    await page.getByText("Whose work is this?").waitFor();
    assert.deepEqual(JSON.parse(filesOfZip(await downloadResults(page))["record.json"]).marks, []);
  }));

test("a zip of the released page is carried on from, and its marks and homework last", () =>
  visit(browser, APP, {}, async (page) => {
    await choose(page, "Import a class", RELEASED, "results.zip");
    await page.getByText("has 5 moves").waitFor();
    await gradeReleased(page);
    const scores = { 1: 10, 2: 5.5, 3: 6, 4: 5 };
    assert.deepEqual(await scoresOf(page), scores);
    await page.reload();
    await choose(page, "Submissions", RELEASED, "responses.csv");
    assert.deepEqual(await scoresOf(page), scores);
    assert.equal(
      filesOfZip(await downloadResults(page))["rubric.toml"],
      filesOfZip(path.join(RELEASED, "results.zip"))["rubric.toml"],
    );
  }));
