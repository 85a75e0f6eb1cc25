// The marking dialog: what a marker sees, overruling, and a long queue.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { PDF, PHOTO } from "./scans.js";
import { button, downloaded, folder, gradeClass, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

const MISTYPED = folder({ "jun.txt": "name: Jun\nreachable: 360\nother-pear: 6\nexplain: Words." });
const markingOf = (page) => page.locator("dialog.marking");
const titleOf = (page) => page.locator("#marking-title").textContent();
const choose = (page, name, label) => page.getByRole("combobox", { name }).selectOption({ label });

/** Saves the marks from the open dialog, and grades again with them. */
async function regraded(page, submissions, ...flags) {
  const marks = await downloaded(page, () => button(page, "Save the marks file").click());
  return gradeClass(submissions, "--marks", marks, ...flags);
}

function answerOf({ students }, id, question) {
  return students.find((student) => student.id === id).answers.find((one) => one.question === question);
}

function essays(number) {
  const sheet = (_, at) => [`s${at + 1}.txt`, `explain: Essay ${at + 1}.`];
  return Object.fromEntries(Array.from({ length: number }, sheet));
}

/** Types points where the focus begins in the field for what the student wrote. */
async function typePoints(page, typed) {
  await page.keyboard.press("Tab");
  await page.keyboard.type(typed);
}

async function openQueue(page) {
  await button(page, "Mark answers").click();
  await page.getByText("Filter, share and sign").click();
}

test("all of a student's pages are shown, and marked in one go beside the right answers", () => {
  const submissions = folder({ "pia #1/1.png": PHOTO, "pia #1/2.html": PHOTO, "pia #1/3.pdf": PDF });
  return visit(browser, gradeClass(submissions).report, {}, async (page) => {
    assert.match(await page.locator("#attention").textContent(), /Photos and PDFs to mark 1pia #1: 3 files/);
    await button(page, "Mark answers").click();
    const dialog = markingOf(page);
    assert.equal(await titleOf(page), "Answer 1 of 1");
    for (const image of await dialog.locator("img").all()) {
      await image.scrollIntoViewIfNeeded();
      await page.waitForFunction((node) => node.naturalWidth === 1000, await image.elementHandle());
    }
    assert.deepEqual(
      await dialog
        .getByRole("link", { name: "Open" })
        .evaluateAll((all) => all.map((link) => link.getAttribute("href"))),
      ["1.png", "2.png", "3.pdf"].map((end) => `report-files/pia%20%231-${end}`),
    );
    await dialog.getByTitle("The PDF pia #1/3.pdf").scrollIntoViewIfNeeded();
    const reachable = dialog.getByRole("group", { name: "reachable" });
    assert.match(await reachable.textContent(), /A right answer is 360/);
    for (const typed of ["0\n", "0.5\n"]) await typePoints(page, typed);
    await button(dialog, "Give full points where there are none").click();

    const { report, results } = await regraded(page, submissions);
    const [{ score, pending, feedback_file }] = results().students;
    assert.deepEqual([score, pending], [38.5, 0]);
    const feedback = fs.readFileSync(path.join(path.dirname(report), feedback_file), "utf8");
    assert.doesNotMatch(feedback, /Not used|person will/);
  });
});

test("a photo that the browser cannot show says so", () => {
  const heic = Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic\0\0\0\0");
  return visit(browser, gradeClass(folder({ "ann.heic": heic })).report, {}, async (page) => {
    await button(page.locator("#students"), "ann").click();
    await page.getByText("This browser cannot show the picture").waitFor();
    assert.equal(
      await page.getByRole("link", { name: "Open" }).getAttribute("href"),
      "report-files/ann-1.heic",
    );
  });
});

test("an answer under a mistyped label is shown, and one key says that the grader is right", () =>
  visit(browser, gradeClass(MISTYPED).report, {}, async (page) => {
    await button(page.locator("#attention li", { hasText: "other-pear" }), "Jun").click();
    assert.equal(await markingOf(page).locator(".handed-in").textContent(), "other-pear: 6");
    const before = await titleOf(page);
    await page.keyboard.type("2g");
    assert.equal(await titleOf(page), before, "the key does not wipe out typed points");
    await markingOf(page).getByLabel("Points").fill("");
    await page.keyboard.press("g");
    assert.notEqual(await titleOf(page), before);
    const { review, feedback } = answerOf((await regraded(page, MISTYPED)).results(), "jun", "other-pair");
    assert.ok(!review);
    assert.match(feedback, /^A person gave this 0\./);
    assert.doesNotMatch(feedback, /A person will look/);
  }));

const DOUBTS = { "ann.txt": "route: ?", "bo.txt": "route: ??", "cy.txt": "route: ???\nexplain: Words." };
const pendingOf = ({ results }) => results().students.map(({ pending }) => pending > 0);

test("a double click on “The grader is right” marks one student", () => {
  const submissions = folder(DOUBTS);
  return visit(browser, gradeClass(submissions).report, {}, async (page) => {
    await button(page, "Mark answers").click();
    await button(markingOf(page), "Next").click();
    await typePoints(page, "2");
    await button(markingOf(page), "Previous").click();
    await page.getByRole("button", { name: "The grader is right" }).dblclick();
    assert.deepEqual(
      [await titleOf(page), await page.locator(":focus").inputValue()],
      ["Answer 2 of 4", "2"],
    );
    const { students } = (await regraded(page, submissions)).results();
    assert.deepEqual(
      students.map(({ score, pending }) => [score, pending > 0]),
      [
        [0, false],
        [2, false],
        [0, true],
      ],
    );
  });
});

test("a doubtful answer waits with its proposal in view, and one button accepts all proposals", () => {
  const submissions = folder(DOUBTS);
  const first = gradeClass(submissions);
  assert.deepEqual(pendingOf(first), [true, true, true]);
  return visit(browser, first.report, {}, async (page) => {
    assert.match(await page.locator("#scores").textContent(), /No total is final yet/);
    await button(page, "Mark answers").click();
    assert.match(await markingOf(page).textContent(), /unreadable, waits, proposed 0 of/);
    await typePoints(page, "1.5");
    await page.keyboard.press("Escape");
    await button(page, "Accept all proposals (2)").dblclick();
    await page.getByText("3 of 4 answers marked").waitFor();
    await button(page, "Undo accepting").click();
    await page.getByText("1 of 4 answers marked").waitFor();
    await button(page, "Accept all proposals (2)").click();
    await button(page, "Mark answers").click();
    const second = await regraded(page, submissions);
    assert.deepEqual([pendingOf(second), second.results().students[0].score], [[false, false, true], 1.5]);
  });
});

test("a mark that is not in review is overruled for one student alone", () => {
  const submissions = folder({ "ann.txt": "reachable: 720", "bo.txt": "reachable: 720" });
  return visit(browser, gradeClass(submissions).report, {}, async (page) => {
    await button(page.locator("#students"), "ann").click();
    await button(page, "Change this mark").click();
    await page.keyboard.type("1.5\n");
    await page.getByText("1.5 after regrading").first().waitFor();
    assert.equal(await page.locator(":focus").textContent(), "Change this mark");
    await page.keyboard.press("Escape");
    await page.getByText("1 of 1 answer marked").waitFor();
    await button(page, "Mark answers").click();
    const { students } = (await regraded(page, submissions)).results();
    assert.deepEqual(
      students.map(({ score }) => score),
      [1.5, 0],
    );
  });
});

test("the queue is filtered, searched and jumped in", () =>
  visit(
    browser,
    gradeClass(folder({ ...essays(12), "zed.txt": "name: Søren\nroute: ?" })).report,
    {},
    async (page) => {
      const essay = () => page.locator(".essay").textContent();
      await openQueue(page);
      assert.equal(await titleOf(page), "Answer 1 of 13");
      await choose(page, "Question", "explain");
      await page.getByLabel("Go to number").pressSequentially("7\n");
      assert.deepEqual([await titleOf(page), await essay()], ["Answer 7 of 12", "Essay 7."]);
      await page.keyboard.type("3\n");
      await choose(page, "Show", "Marked");
      assert.deepEqual([await titleOf(page), await essay()], ["Answer 1 of 1", "Essay 7."]);

      // An answer stays in the list of unmarked ones while the marker works through it.
      await choose(page, "Show", "Unmarked");
      await page.getByLabel("Points").pressSequentially("4\n");
      await button(markingOf(page), "Previous").click();
      assert.deepEqual([await titleOf(page), await essay()], ["Answer 1 of 11", "Essay 1."]);

      await page.getByLabel("Find a student or words").fill("soren");
      assert.equal(await titleOf(page), "No answers");
      await button(page, "Show all").click();
      await page.getByLabel("Find a student or words").fill("soren");
      assert.equal(
        await markingOf(page).getByRole("heading", { level: 3 }).textContent(),
        "Søren (zed): route",
      );
    },
  ));

test("shares cover the queue once even if late work comes, and a marker finds their place again", async () => {
  const seen = [];
  for (const [share, number] of [
    ["1", 20],
    ["2", 23],
  ])
    await visit(browser, gradeClass(folder(essays(number))).report, {}, async (page) => {
      await openQueue(page);
      await choose(page, "Markers", "2");
      await choose(page, "Your share", share);
      const length = Number((await titleOf(page)).split(" ").at(-1));
      assert.ok(length >= 6, `a share of ${length}`);
      for (let at = 0; at < length; at++) {
        seen.push(Number((await page.locator(".essay").textContent()).match(/\d+/)));
        await page.getByLabel("Points").press("Enter");
      }
      await button(markingOf(page), "Previous").click();
      await page.reload();
      await button(page, "Mark answers").click();
      assert.equal(await titleOf(page), `Answer ${length - 1} of ${length}`);
      await page.getByText(`share ${share} of 2`).waitFor();
    });
  assert.deepEqual(
    seen.filter((number) => number <= 20).sort((a, b) => a - b),
    Array.from({ length: 20 }, (_, at) => at + 1),
  );
});

test("identical answers are marked once, but not long ones that only begin alike", () => {
  const long = `explain: ${"word ".repeat(5000)}`;
  const submissions = folder({
    "ann.txt": "explain: The same words.",
    "bo.txt": "undo: 5\nexplain:  The same\n words.",
    "cy.txt": `${long}one`,
    "di.txt": `${long}other`,
  });
  return visit(browser, gradeClass(submissions).report, {}, async (page) => {
    await openQueue(page);
    assert.equal(await titleOf(page), "Answer 1 of 3");
    assert.match(await markingOf(page).textContent(), /ann and bo: explain.*These 2 students/);
    await page.getByLabel("Your name").fill("Ms Ito");
    await page.getByLabel("Points").pressSequentially("4\n2");
    const results = (await regraded(page, submissions)).results();
    const marked = ["ann", "bo", "cy", "di"].map((id) => answerOf(results, id, "explain"));
    assert.deepEqual(
      marked.map(({ score }) => score),
      [4, 4, 2, 0],
    );
    assert.deepEqual(marked[1].mark.marked_by, ["Ms Ito"]);
  });
});

test("a group's essay and a group's photo are each marked once", () => {
  const dir = folder({
    "roster.csv": "id,name,group\nann,Ann Ek,A\nbo,Bo Li,A\ncy,Cy Wu,B\ndi,Di Oz,B\n",
    "class/ann.txt": `explain: ${"word ".repeat(5000)}`,
    "class/cy.png": PHOTO,
  });
  const flags = ["--roster", `${dir}/roster.csv`, "--groups", `${dir}/roster.csv`];
  return visit(browser, gradeClass(`${dir}/class`, ...flags).report, {}, async (page) => {
    await button(page, "Mark answers").click();
    assert.equal(await titleOf(page), "Answer 1 of 2");
    await typePoints(page, "1");
    await button(markingOf(page), "Next").click();
    await page.keyboard.type("4");
    const { students } = (await regraded(page, `${dir}/class`, ...flags)).results();
    assert.deepEqual(
      students.map(({ score }) => score),
      [4, 4, 1, 1],
    );
  });
});

test("a comment is used again, and typing narrows the choice", () => {
  const submissions = folder(essays(3));
  return visit(browser, gradeClass(submissions).report, {}, async (page) => {
    const comment = page.getByLabel("Comment for the student");
    const offered = page.getByRole("group", { name: "Earlier comments" }).getByRole("button");
    await button(page, "Mark answers").click();
    for (const text of ["Well argued.", "Say why layer 16 matters."]) {
      await comment.fill(text);
      await button(markingOf(page), "Next").click();
    }
    assert.equal(await offered.count(), 2);
    await comment.fill("layer");
    await offered.click();
    const { feedback } = answerOf((await regraded(page, submissions)).results(), "s3", "explain");
    assert.match(feedback, /Comment: Say why layer 16 matters\.$/);
  });
});

test("newer results are drawn without losing the marker's place", () => {
  const submissions = folder({ ...essays(60), "pia.png": PHOTO });
  const { report } = gradeClass(submissions);
  const html = fs.readFileSync(report, "utf8");
  fs.writeFileSync(report, html.replace("mountReport(document.body", "window.report = $&"));
  const marks = path.join(folder({ "marks.csv": "student,question,points\ns1,explain,5\n" }), "marks.csv");
  const newer = fs.readFileSync(gradeClass(submissions, "--marks", marks).report, "utf8");
  const data = newer.match(/id="data">(.*?)<\/script>/s)[1];
  return visit(browser, report, {}, async (page) => {
    const students = page.locator("#students");
    await students.getByLabel("Search").fill("s");
    for (const name of ["Student", "Student", "Next"]) await button(students, name).click();
    await page.getByText("Written answers to mark").click();
    await openQueue(page);
    await choose(page, "Show", "Unmarked");
    await page.getByLabel("Go to number").pressSequentially("3\n");
    await page.keyboard.type("4.");

    await page.evaluate((text) => window.report.update(JSON.parse(text)), data);
    await page.keyboard.type("5");
    assert.deepEqual(
      [await titleOf(page), await page.getByLabel("Points").inputValue()],
      ["Answer 3 of 61", "4.5"],
    );
    await page.keyboard.press("Escape");
    await page.locator(":focus", { hasText: "Mark answers" }).waitFor();
    assert.match(await students.locator("tbody tr").last().textContent(), /^s15/);
    assert.match(await students.textContent(), /51 to 60 of 60/);
    assert.equal(
      await page.locator("#attention details[open]", { hasText: "Written answers to mark 59" }).count(),
      1,
    );
  });
});
