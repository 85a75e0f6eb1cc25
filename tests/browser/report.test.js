// The class report: what it shows, and marking in it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { SHORTEST, boardOf } from "./student.js";
import { button, downloaded, figures, folder, gradeClass, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

function namesShown(page) {
  return page.locator("#students tbody th").allTextContents();
}

test("what needs the instructor comes first, then the figures", () =>
  visit(browser, gradeClass().report, {}, async (page) => {
    assert.equal(await page.getByRole("heading", { level: 2 }).first().textContent(), "Needs you");
    assert.deepEqual(await page.locator("#attention summary").allTextContents(), [
      "Answers to review 16",
      "Unreadable answers 4",
      "Written answers to mark 6",
      "Students with missing work 7",
      "Unused files 3",
    ]);
    assert.equal((await figures(page.locator("#scores"))).Highest, "15");
    const reachable = page.locator("#questions").getByRole("row", { name: /^reachable/ });
    assert.deepEqual(await reachable.getByRole("cell").allTextContents(), [
      "1.27 of 2" + "1 still to mark",
      "360",
      "1×720",
    ]);
  }));

test("marks given in the report count in the next run", () => {
  const essay = "explain:\n  > Each move is legal.\n  > No earlier layer has a goal board.";
  const submissions = folder({ "ann.txt": essay, "bo.txt": `${essay} Bo`, "cy.txt": `${essay} Cy` });
  const comment = '=Good, but say "why".\nSee layer 16.';
  return visit(browser, gradeClass(submissions).report, {}, async (page) => {
    const points = page.getByLabel("Points, of 5");
    await button(page, "Mark answers").click();
    assert.match(await page.locator(".essay").textContent(), /^Each move is legal.\nNo earlier/);
    await page.getByLabel("Comment for the student").fill(comment);
    await points.fill("6");
    await points.press("Enter");
    assert.match(await page.getByRole("dialog").getByRole("status").textContent(), /from 0 to 5/);
    await points.fill("4,5");
    await points.press("Enter");
    assert.equal(await points.inputValue(), "");
    await points.fill("2");

    await page.reload();
    await page.getByText("2 of 3 answers marked").waitFor();
    await button(page, "Mark answers").click();
    const marks = await downloaded(page, () => button(page, "Save the marks file").click());
    const { students, warnings } = gradeClass(submissions, "--marks", marks).results();
    assert.deepEqual(
      students.map(({ id, score, pending }) => [id, score, pending]),
      [
        ["ann", 4.5, 0],
        ["bo", 2, 0],
        ["cy", 0, 5],
      ],
    );
    assert.deepEqual([students[0].answers.at(-1).mark.comment, warnings], [comment, []]);
  });
});

test("a route is replayed from its fault, and a very long one only around it", () => {
  const submissions = folder({
    "short/route.txt": "1 2 3 1 5 2 1",
    "long/route.txt": `${"5 5 ".repeat(5000)}2 1`,
  });
  return visit(browser, gradeClass(submissions).report, {}, async (page) => {
    const replay = page.getByRole("group", { name: "Replay" });
    await button(page.locator("#students"), "short").click();
    assert.match(await replay.getByRole("status").textContent(), /^Move 6, “2”, is illegal/);
    assert.deepEqual(
      [await boardOf(replay), await replay.locator(".tile.faulty").textContent()],
      ["_ 5 2 / 4 1 3", "2"],
    );
    await button(replay, "Start").click();
    await button(replay, "Next").click();
    assert.equal(await boardOf(replay), "5 1 _ / 4 3 2");

    await button(page, "Close").click();
    await button(page.locator("#students"), "long").click();
    assert.match(await replay.getByRole("status").textContent(), /^Move 10,001, “2”, is illegal/);
    assert.ok((await replay.getByRole("listitem").count()) < 500);
  });
});

test("a student's markup shows as text", () => {
  const markup = "</script><!--<img src=x class=planted><b class=planted>bold</b>&amp;";
  const submissions = folder({
    "<i class=planted>/answers.txt": `name: ${markup}\nroute: ${markup}\nexplain: ${markup}`,
    "<i class=planted>/<u class=planted>.py": "pass",
  });
  return visit(browser, gradeClass(submissions).report, {}, async (page) => {
    assert.deepEqual(await namesShown(page), [`${markup} (<i class=planted>)`]);
    assert.match(await page.locator("#attention").textContent(), /<u class=planted>\.py/);
    await page.locator("#students tbody button").click();
    assert.deepEqual(await page.getByRole("dialog").locator(".handed-in").allTextContents(), [
      markup,
      `route: ${markup}`,
      markup,
    ]);
    await page.keyboard.press("Escape");
    await button(page, "Mark answers").click();
    assert.deepEqual(await page.getByRole("dialog").locator(".handed-in").allTextContents(), [
      markup,
      `route: ${markup}`,
    ]);
    assert.equal(await page.locator(".planted").count(), 0);
  });
});

test("a class of 10,000 is sorted and searched in a page of bounded size", () => {
  const sheets = Array.from({ length: 10_000 }, (_, at) => [
    `s${at}.txt`,
    `name: ${at === 4321 ? "Zoë" : "Pupil"}\nroute: ${at === 7777 ? "" : "5 5 ".repeat(1 + (at % 7))}${SHORTEST}\nexplain: Essay ${at}.`,
  ]);
  return visit(browser, gradeClass(folder(Object.fromEntries(sheets))).report, {}, async (page) => {
    const students = page.locator("#students");
    assert.ok((await page.locator("*").count()) < 5000);
    await button(students, "Score").click();
    await button(students, "Score").click();
    assert.equal((await namesShown(page))[0], "Pupil (s7777)");
    await button(students, "Student").click();
    await button(students, "Next").click();
    assert.equal((await namesShown(page))[0], "Pupil (s50)");
    assert.ok((await page.locator("*").count()) < 5000);
    await students.getByLabel("Search").fill("ZOE");
    assert.deepEqual(await namesShown(page), ["Zoë (s4321)"]);
    await button(page, "Mark answers").click();
    await page.getByText("Filter, share and sign").click();
    await page.getByLabel("Find a student or words").fill("zoe");
    assert.equal(await page.locator(".essay").textContent(), "Essay 4321.");
    assert.ok((await page.locator("*").count()) < 5000);
  });
});

test("a roster's statuses, own puzzles and changed marks are shown", () => {
  const dir = folder({
    "rubric.toml":
      '[puzzles.main]\nstart = "1 _ 2"\nseed = "s"\n[[questions]]\nid = "route"\nkind = "route"\npoints = 4',
    "roster.csv": "id,name,excused\n1,Ada,\n2,Ben,yes\n3,Cy,\n",
    "before/ada_1_50_route.txt": "1",
    "after/ada_LATE_1_51_route.txt": "2",
  });
  const flags = ["--rubric", `${dir}/rubric.toml`, "--roster", `${dir}/roster.csv`];
  const earlier = gradeClass(`${dir}/before`, ...flags).report.replace("report.html", "results.json");
  return visit(
    browser,
    gradeClass(`${dir}/after`, ...flags, "--against", earlier).report,
    {},
    async (page) => {
      assert.deepEqual(await namesShown(page), ["Ada (1) late", "Ben (2) excused", "Cy (3) absent"]);
      assert.equal((await figures(page.locator("#scores"))).Median, "2");
      assert.match(
        await page.locator("#attention").textContent(),
        /Ada \(1\): 0 → 4 \(route 0 → 4\).*1 _ 2 \/: 1, 2, 3/,
      );
      await button(page.locator("#students"), "Ada (1)").click();
      assert.match(
        await page.getByRole("dialog").textContent(),
        /a right answer is 2.*ada_LATE_1_51_route.txt, line 1/,
      );
    },
  );
});

test("the figures count the same students, and an unmarked essay has no mean", () => {
  const dir = folder({
    "roster.csv": "id,name,excused\nann,Ann Ek,\nbo,Bo Li,yes\ncy,Cy Wu,\n",
    "class/ann.txt": "reachable: 720\nexplain: Words.",
    "class/bo.txt": "reachable: 720",
    "class/stranger.txt": "reachable: 7",
  });
  return visit(
    browser,
    gradeClass(`${dir}/class`, "--roster", `${dir}/roster.csv`).report,
    {},
    async (page) => {
      const cells = (name) =>
        page.locator("#questions").getByRole("row", { name }).getByRole("cell").allTextContents();
      assert.deepEqual(await cells(/^reachable/), ["0 of 2", "360", "1×720"]);
      assert.equal((await cells(/^explain/))[0], "1 still to mark");
    },
  );
});

test("search finds a name without its special letters, surname first, and by e-mail address", () => {
  const names = ["Bjørn Weiß", "Ana Abara", "Łukasz Işık", "Æsa O’Neil", "李明"];
  const rows = names.map((name, at) => `${at + 1},${name},pupil.${at + 1}@example.org\n`);
  const dir = folder({ "roster.csv": `id,name,email\n${rows.join("")}`, "class/1.txt": "undo: 5" });
  return visit(
    browser,
    gradeClass(`${dir}/class`, "--roster", `${dir}/roster.csv`).report,
    {},
    async (page) => {
      for (const [query, at] of Object.entries({
        bjorn: 0,
        WEISS: 0,
        "Abara, Ana": 1,
        "Abara, A.": 1,
        "Pupil.2@example.org": 1,
        "lukasz isik": 2,
        "aesa o'neil": 3,
        李: 4,
      })) {
        await page.getByLabel("Search").fill(query);
        assert.deepEqual(await page.locator("#students tbody button").allTextContents(), [
          `${names[at]} (${at + 1})`,
        ]);
      }
    },
  );
});

test("a saved slip has one pupil's feedback, and nothing of anyone else's", () => {
  const work = folder({
    "ann.txt": "name: Ann Ek\nreachable: 7351",
    "bo.txt": "name: Bo Lindqvist\nreachable: 8462",
  });
  const slips = gradeClass(work).report.replace("report.html", "feedback.html");
  return visit(browser, slips, {}, async (page) => {
    assert.match(await page.locator("main").innerText(), /Ann Ek.*7,?351.*Bo Lindqvist.*8,?462/s);
    const slip = await downloaded(page, () => button(page, "Save this slip for Ann Ek").click());
    assert.match(path.basename(slip), /^Ann Ek.*\.html$/);
    const saved = fs.readFileSync(slip, "utf8");
    assert.match(saved, /Ann Ek.*7,?351/s);
    assert.doesNotMatch(saved, /Lindqvist|\bbo\b|8,?462|<script|<button/i);
  });
});
