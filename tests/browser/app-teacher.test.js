// A teacher in grade.html: setting the homework, choices, marking, handing back, and bad input.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { APP, LONGER, RESPONSES, RUBRIC, SHORTEST } from "./app.js";
import { choose, downloadResults, filesOfZip, markEssays, scoresOf, unpack, zipOf } from "./app.js";
import { PHOTO } from "./scans.js";
import { button, downloaded, folder, grade, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

const GRADEBOOK = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Puzzles (8)
    Points Possible,,,,,5,20
"Díaz, Ana",101,007,ana,A,,
"Okoro, Ben",102,008,ben,A,,
`;

/** Opens the page with the tests' rubric chosen. `use` also gets a folder that holds `files`. */
function withHomework(files, use) {
  const dir = folder({ "rubric.toml": RUBRIC, "responses.csv": RESPONSES, ...files });
  return visit(browser, APP, {}, async (page) => {
    await choose(page, "Rubric", dir, "rubric.toml");
    await page.getByText("A shortest route has 5 moves.").waitFor();
    await use(page, dir);
  });
}

const editorOf = (page) => page.getByLabel("The homework as text");

test("playing and shuffling change the start, and the optimum follows", () =>
  withHomework({}, async (page) => {
    await button(page, "Tile 5").click();
    await button(page, "Tile 4").click();
    await page.getByText("A shortest route has 3 moves.").waitFor();
    const saved = await downloaded(page, () => button(page, "Save the homework").click());
    assert.equal(fs.readFileSync(saved, "utf8"), RUBRIC.replace("4 1 2 / 5 _ 3", "_ 1 2 / 4 5 3"));

    await button(page, "Shuffle").click();
    await page.getByText("Not saved in a file yet").waitFor();
    const board = await page.locator(".puzzle .tray").getAttribute("aria-label");
    await page.reload();
    await page.getByText(/A shortest route has|meets the goal already/).waitFor();
    assert.equal(await page.locator(".puzzle .tray").getAttribute("aria-label"), board);
  }));

test("the built-in lesson stays whole when its start is played", () =>
  visit(browser, APP, {}, async (page) => {
    const main = page.getByRole("group", { name: "The puzzle main" });
    await main.getByText("has 17 moves").waitFor();
    await button(main, "Tile 1").click();
    await main.getByText("has 16 moves").waitFor();
    const files = filesOfZip(await downloaded(page, () => button(page, "Download the handout").click()));
    assert.match(files["answers.txt"], /5 1 _ \/ 4 3 2/);
  }));

test("the lesson becomes a shorter test with a start for each student, without any TOML", () =>
  visit(browser, APP, {}, async (page) => {
    for (const id of ["undo", "route"]) {
      await button(page, `Edit ${id}`).click();
      await button(page, "Remove").click();
    }
    await page.getByText("13 questions").waitFor();
    await button(page, "Undo").click();
    await page.getByText("14 questions").waitFor();
    await page.getByLabel("It is for practice").uncheck();
    await page.getByLabel("a different start").first().check();

    const dir = folder({ "roster.csv": "id\nana\nben\n" });
    await choose(page, "Roster", dir, "roster.csv");
    const keys = filesOfZip(await downloaded(page, () => button(page, "Download the answer key").click()));
    assert.match(keys["ana/rubric.toml"], /purpose = "assessment"/);
    const [ana, ben] = [keys["ana/answers.txt"], keys["ben/answers.txt"]];
    await choose(page, "Submissions", folder({ "ana.txt": ana, "ben.txt": ben }), "ana.txt", "ben.txt");
    assert.deepEqual(await scoresOf(page), { ana: 34.25, ben: 34.25 });
    assert.match(filesOfZip(await downloadResults(page))["rubric.toml"], /^seed = /m);
  }));

test("a mistake is underlined and listed, and no class is graded until it is mended", () =>
  withHomework({}, async (page, dir) => {
    await choose(page, "Submissions", dir, "responses.csv");
    await page.getByText("Edit it as text").click();
    await editorOf(page).fill(`# Größe 🧩\n${RUBRIC.replace('kind = "route"', 'kind = "rout"')}`);
    await page.locator("#grade").getByText("has 1 mistake").waitFor();
    assert.equal(await page.locator(".editor mark").textContent(), '"rout"');
    assert.match(await page.getByRole("list", { name: "Mistakes" }).textContent(), /Line 10: .*route/);
    assert.ok(await button(page, "Download results").isHidden());

    const mended = RUBRIC.replace("goal = 3", "goal = 13");
    await editorOf(page).fill(mended);
    assert.deepEqual(await scoresOf(page), { "Ana Díaz": 16, "Ben Okoro": 13 });
    assert.equal(filesOfZip(await downloadResults(page))["rubric.toml"], mended);
  }));

test("a mark counts at once, survives a reload, and is forgotten on request", () =>
  withHomework({}, async (page, dir) => {
    await choose(page, "Submissions", dir, "responses.csv");
    await markEssays(page, "4", "2,5");
    await page.locator("#students tbody tr", { hasText: "Ben Okoro" }).getByText("5.5").waitFor();
    await page.reload();
    await choose(page, "Submissions", dir, "responses.csv");
    const scores = await downloaded(page, () => button(page, "Download the scores").click());
    assert.match(fs.readFileSync(scores, "utf8"), /Ana Díaz,.*10,10,0.*\n.*Ben Okoro,.*5\.5,10,0/);

    page.on("dialog", (dialog) => dialog.accept());
    await Promise.all([page.waitForEvent("load"), button(page, "Forget it all").click()]);
    await page.getByLabel("Open a class").getByText("The tile-swap lesson").waitFor({ state: "attached" });
    assert.equal(await page.getByLabel("Open a class").textContent(), "Class 1: The tile-swap lesson");
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /Homework 2|Ana/);
  }));

test("marks stay when the homework gets another title", () =>
  withHomework({}, async (page, dir) => {
    await choose(page, "Submissions", dir, "responses.csv");
    await markEssays(page, "4", "1");
    await page.getByLabel("Title").fill("Sliding tiles");
    await page.keyboard.press("Enter");
    await page.getByText("on “Sliding tiles”").waitFor();
    assert.deepEqual(await scoresOf(page), { "Ana Díaz": 10, "Ben Okoro": 4 });
    await choose(page, "Submissions", folder({ "responses.csv": `${RESPONSES}\n` }), "responses.csv");
    assert.deepEqual(await scoresOf(page), { "Ana Díaz": 10, "Ben Okoro": 4 });
  }));

test("the command line carries on from the zip, and the page from that folder", async () => {
  let results;
  await withHomework({}, async (page, dir) => {
    await choose(page, "Submissions", dir, "responses.csv");
    await markEssays(page, "4");
    results = path.join(dir, "results");
    unpack(await downloadResults(page), results);
    fs.writeFileSync(path.join(results, "more.csv"), "student,question,points\nBen Okoro,why,2\n");
    grade(["responses.csv", "--marks", "results/more.csv"], "", dir);
    assert.match(
      fs.readFileSync(path.join(results, "scores.csv"), "utf8"),
      /Ana Díaz,.*10,10,0.*\n.*Ben Okoro,.*5,10,0/,
    );
  });
  await withHomework({}, async (page, dir) => {
    await page.getByText("Carry on from earlier marks, or").click();
    await page.getByLabel("Folder of an earlier run").setInputFiles(results);
    await choose(page, "Submissions", dir, "responses.csv");
    assert.deepEqual(await scoresOf(page), { "Ana Díaz": 10, "Ben Okoro": 5 });
    await markEssays(page, "3");
    assert.deepEqual(await scoresOf(page), { "Ana Díaz": 9, "Ben Okoro": 5 });
  });
});

test("the page asks for the gradebook's column and for a work's owner, and keeps the marks", () => {
  const work = zipOf({ "101.txt": `route: ${SHORTEST}`, "homework.txt": `route: ${LONGER}\nwhy: It is.` });
  return withHomework({ "export.csv": GRADEBOOK, "class.zip": work }, async (page, dir) => {
    await choose(page, "Submissions", dir, "class.zip", "export.csv");
    await button(page, "Use it as the roster").click();
    await page.getByLabel("Column of the gradebook").selectOption("Puzzles");
    await button(page, "Continue").click();
    await page.locator("#grade form select:has(option[value=true])").selectOption("true");
    await button(page, "Continue").click();
    await markEssays(page, "4");
    assert.equal(
      await page
        .getByLabel(/^homework/)
        .locator(":checked")
        .textContent(),
      "Choose…",
    );
    await page.getByLabel(/^homework/).selectOption("102");
    assert.doesNotMatch(await page.locator("main").innerText(), /--[a-z]/);
    await page.getByText("scaled to 20").waitFor();
    await button(page, "Give it to these students").click();
    const gradebook = await downloaded(page, () => button(page, "Download the gradebook").click());
    assert.equal(
      fs.readFileSync(gradebook, "utf8"),
      GRADEBOOK.replace("ana,A,,", "ana,A,,12").replace("ben,A,,", "ben,A,,14"),
    );

    unpack(await downloadResults(page), path.join(dir, "results"));
    grade(["class.zip", "--roster", "export.csv"], "", dir);
    assert.deepEqual(fs.readFileSync(path.join(dir, "results/gradebook.csv")), fs.readFileSync(gradebook));
  });
});

test("the page asks what a doubtful column holds, and the answer can be changed", () =>
  withHomework(
    { "table.csv": `Name,Notes,Moves,Idea\nAna,${LONGER},${SHORTEST},Hm.\n` },
    async (page, dir) => {
      await choose(page, "Submissions", dir, "table.csv");
      assert.equal(await page.getByLabel("Column C, “Moves”").inputValue(), "route");
      await button(page, "Continue").click();
      assert.deepEqual(await scoresOf(page), { Ana: 6 });
      await page.getByText("Change how the files are read", { exact: true }).click();
      for (const [column, use] of Object.entries({ B: "route", C: "" }))
        await page.getByLabel(`Column ${column}`).selectOption(use);
      await button(page, "Read them this way").click();
      assert.deepEqual(await scoresOf(page), { Ana: 3 });

      const later = `${fs.readFileSync(path.join(dir, "table.csv"))}Ben,${SHORTEST},,\n`;
      await choose(page, "Submissions", folder({ "table (1).csv": later }), "table (1).csv");
      assert.deepEqual(await scoresOf(page), { Ana: 3, Ben: 6 });
      const { choices } = JSON.parse(filesOfZip(await downloadResults(page))["record.json"]);
      assert.deepEqual(choices.readColumns, { B: "route", C: "", D: "why" });
    },
  ));

test("a photo opens from the dropped zip, and a student's markup stays text", () => {
  const work = zipOf({
    "pia/page.png": PHOTO,
    "<img src=x>.txt": `route: ${SHORTEST}\nwhy: <script>alert(1)</script>`,
  });
  return withHomework({ "class.zip": work }, async (page, dir) => {
    await choose(page, "Submissions", dir, "class.zip");
    await button(page, "Mark answers").click();
    await page.waitForFunction(() => document.querySelector(".scans img")?.naturalWidth > 0);
    await button(page.locator("dialog[open]"), "Next").click();
    assert.equal(await page.locator("dialog[open] .essay").textContent(), "<script>alert(1)</script>");
    assert.equal(await page.locator("img[src=x]").count(), 0);
  });
});

test("dropped files are graded", () =>
  withHomework({}, async (page) => {
    const dataTransfer = await page.evaluateHandle((route) => {
      const dropped = new DataTransfer();
      for (const name of ["ana.txt", "ben.txt"]) dropped.items.add(new File([`route: ${route}`], name));
      return dropped;
    }, SHORTEST);
    await page.locator(".picker", { hasText: "Submissions" }).dispatchEvent("drop", { dataTransfer });
    assert.deepEqual(await scoresOf(page), { ana: 6, ben: 6 });
  }));

test("files of the wrong kind get a plain message, and the marks are kept", () =>
  withHomework({ "photo.png": PHOTO, "cut.zip": zipOf({ "a.txt": "1" }).slice(0, 40) }, async (page, dir) => {
    await choose(page, "Submissions", dir, "responses.csv");
    await markEssays(page, "4", "1");
    await choose(page, "Rubric", dir, "photo.png");
    await page.getByText("photo.png is not a homework.").waitFor();
    await choose(page, "Rubric", dir, "responses.csv");
    await page.getByText("responses.csv is not a homework.").waitFor();
    await choose(page, "Roster", dir, "photo.png");
    assert.match(await page.locator("#grade .note.bad").textContent(), /photo\.png/);
    await button(page, "Remove").click();
    await choose(page, "Submissions", dir, "cut.zip");
    await page.getByText(/cut\.zip: it cannot be unpacked.*download it again/).waitFor();
    assert.ok(await button(page, "Download results").isHidden());
    await choose(page, "Submissions", dir, "responses.csv");
    assert.deepEqual(await scoresOf(page), { "Ana Díaz": 10, "Ben Okoro": 4 });
  }));

test("a long search can be cancelled, and the page goes on", () => {
  const hard = RUBRIC.replace("4 1 2 / 5 _ 3", "_ 12 9 13 / 15 11 10 14 / 3 7 5 6 / 4 8 2 1").replace(
    /^goal = .*\n/m,
    "",
  );
  return withHomework({ "hard.toml": hard }, async (page, dir) => {
    await choose(page, "Rubric", dir, "hard.toml");
    await button(page, "Search for longer").click();
    await button(page, "Cancel").click();
    await page.getByText("Cancelled.").waitFor();
    await choose(page, "Rubric", dir, "rubric.toml");
    await page.getByText("A shortest route has 5 moves.").waitFor();
  });
});

test("when the engine runs out of memory the page says so, and the marks are kept", () =>
  withHomework({}, async (page, dir) => {
    await choose(page, "Submissions", dir, "responses.csv");
    await markEssays(page, "4", "1");
    await scoresOf(page);
    const failWrites = () =>
      (self.Blob = function () {
        throw new RangeError("out of memory");
      });
    for (const worker of page.workers()) await worker.evaluate(failWrites);
    await button(page, "Download results").click();
    await page.getByText("too large for this browser. Your marks are kept.").waitFor();
    assert.deepEqual(await scoresOf(page), { "Ana Díaz": 10, "Ben Okoro": 4 });
  }));

test("the content security policy forbids requests", async () => {
  const page = await browser.newPage();
  await page.goto(`file://${APP}`);
  const refusal = () =>
    new Promise((refused) => {
      addEventListener("securitypolicyviolation", (event) => refused(event.effectiveDirective));
      fetch("data:,").then(
        () => refused("nothing"),
        () => {},
      );
    });
  assert.equal(await page.evaluate(refusal), "connect-src");
  await page.close();
});

test("another browser carries on from the zip alone, with its homework and its choices", async () => {
  const dir = folder({
    "t.csv": `Name,Moves,Idea\nAna,4 1 2,Hm.\nKim,4 1 2,Oh.\n`,
    "roster.csv": "name\nAna\nKim\n",
  });
  const grading = async (page) => {
    await choose(page, "Roster", dir, "roster.csv");
    await choose(page, "Submissions", dir, "t.csv");
  };
  let zip;
  await withHomework({}, async (page) => {
    await page.getByText("Edit it as text").click();
    await editorOf(page).fill(
      RUBRIC.replace("4 1 2 / 5 _ 3", "1 2 3 / _ 4 5").replace("goal = 3", "legal = 1, goal = 3"),
    );
    await page.getByText("has 2 moves").waitFor();
    await grading(page);
    await button(page, "Continue").click();
    await page.getByText("Change how the files are read", { exact: true }).click();
    await page.getByLabel("The work of").selectOption("Kim");
    await page.getByLabel("belongs to").selectOption("");
    await button(page, "Give it to this student").click();
    await markEssays(page, "4");
    zip = await downloadResults(page);
  });
  await visit(browser, APP, {}, async (page) => {
    await page.getByLabel("Submissions").setInputFiles(zip);
    await page.getByText("_results.zip holds results, and no students' work.").waitFor();
    await page.getByLabel("Earlier marks").setInputFiles(zip);
    await grading(page);
    const [before, after] = [zip, await downloadResults(page)].map((file) => filesOfZip(file)["scores.csv"]);
    assert.equal(after, before);
    assert.equal(filesOfZip(await downloadResults(page))["rubric.toml"], filesOfZip(zip)["rubric.toml"]);
    assert.match(before, /Ana,.*4,11.*\nKim,.*absent/s);

    await page.getByLabel("Begin with").selectOption("one-route");
    await page.getByText("Which question does each of these columns").waitFor();
    await button(page, "Continue").click();
    await button(page, "Begin a new class").waitFor();
    assert.ok(await button(page, "Download results").isHidden());
  });
});

test("a rubric among loose files is a student's, and a folder with earlier results in it is still work", () =>
  withHomework(
    { "ana.txt": `route: ${LONGER}`, "ben.toml": RUBRIC.replace("goal = 3", "goal = 9") },
    async (page, dir) => {
      await choose(page, "Submissions", dir, "ana.txt", "ben.toml");
      assert.equal((await scoresOf(page)).ana, 3);
      const work = folder({
        "ana.txt": `route: ${LONGER}`,
        "ben/route.txt": SHORTEST,
        "ben/.grade-files": "",
      });
      await page.getByLabel("Folder of the class’s work").setInputFiles(work);
      assert.deepEqual(await scoresOf(page), { ana: 3, ben: 6 });
    },
  ));

test("a start that is changed while a class is graded can be put back, and moved files are noticed", () =>
  withHomework({ "class/ana.txt": `route: ${SHORTEST}` }, async (page, dir) => {
    await choose(page, "Submissions", dir, "class/ana.txt");
    await button(page, "Tile 1").click();
    await button(page, "Put it back").click();
    await page.getByText("has 5 moves").waitFor();
    assert.deepEqual(await scoresOf(page), { ana: 6 });
    fs.rmSync(path.join(dir, "class/ana.txt"));
    await button(page, "Tile 1").click();
    await page.getByText("Some files were moved or changed").waitFor();
  }));

test("a student who answered on paper is marked from the report's table", () =>
  withHomework(
    { "roster.csv": "id,name,Homework 2\n1,Ana Díaz,\n2,Ben Okoro,\n3,Isla,\n" },
    async (page, dir) => {
      await choose(page, "Roster", dir, "roster.csv");
      await choose(page, "Submissions", dir, "responses.csv");
      await page.locator("#students tbody tr", { hasText: "Isla" }).locator(".mark").first().click();
      await button(page, "Change this mark").first().click();
      await page.keyboard.type("5\n");
      await page.keyboard.press("Escape");
      assert.match(filesOfZip(await downloadResults(page))["gradebook.csv"], /3,Isla,5\n/);
    },
  ));
