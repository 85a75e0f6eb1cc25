// Sets of boards and students' programs, in the three pages.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { APP, choose, downloadResults, filesOfFolder, filesOfZip, zipOf } from "./app.js";
import { button, downloaded, folder, grade, gradeClass, handout, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

const RUBRIC = `title = "Solvers"

[programs.mine]
run = ["sh", "solver.sh", "{start:commas}"]

[puzzles.few]
starts = ["1 2 3 / 4 _ 5", "1 _ 2 / 4 5 3", "4 1 2 / 5 _ 3"]

[[questions]]
id = "run"
kind = "route"
program = "mine"
points = { goal = 3, shortest = 3 }

[[questions]]
id = "typed"
kind = "route"
points = 3

[[questions]]
id = "why"
kind = "text"
prompt = "Why?"
points = 4
`;
const solver = (last) => `case $1 in
1,2,3,4,0,5) echo 5; echo nodes expanded: 2;;
1,0,2,4,5,3) echo 2 3; echo nodes expanded: 30;;
*) ${last}
esac`;
const dir = folder({
  "rubric.toml": RUBRIC,
  "marks.csv": "student,question,points\nben,why,1\n",
  "class/ana/solver.sh": solver("echo 5 4 1 2 3; echo nodes expanded: 900;;"),
  "class/ana/answers.txt": "why: It must.",
  "class/ben/solver.sh": solver("echo oops >&2; exit 3;;"),
  "class/ben/answers.txt": "typed:\n5\n2 3\n5 5 5 4 1 2 3\nwhy: It may.",
});
grade(["class", "--marks", "marks.csv"], "", dir);

/** Returns the scores, the feedback and the runs among some results. */
function handedBack(files) {
  return Object.fromEntries(
    Object.entries(files).filter(([name]) => /^(scores|feedback\/|runs\/)/.test(name)),
  );
}

async function rowsOf(scope, name) {
  const rows = await scope.getByRole("group", { name }).getByRole("row").allInnerTexts();
  return rows.map((row) => row.split("\t"));
}

test("the report has a table and plots for the class and for each student", () =>
  visit(browser, path.join(dir, "results/report.html"), {}, async (page) => {
    const withoutTime = (rows) => rows.map((row) => row.toSpliced(4, 1).join());
    assert.deepEqual(withoutTime(await rowsOf(page, "run by optimum")), [
      "Fewest moves,Boards,Solved (%),Excess moves,Nodes expanded",
      "1,1,100,0,2",
      "2,1,100,0,30",
      "5,1,50,0,900",
    ]);
    assert.deepEqual((await rowsOf(page, "typed by optimum")).at(-1), ["5", "1", "100", "2"]);
    await page.getByText("Nodes expanded, log scale").waitFor();
    await button(page.locator("#students"), "ben").click();
    const run = page.locator("dialog .answer").first();
    assert.equal(withoutTime(await rowsOf(run, "run by optimum")).at(-1), "5,1,0,–,–");
    await button(run, "Change this mark").click();
    const marking = page.locator("dialog.marking");
    assert.match(await marking.innerText(), /Output or error text of ben[^]*oops[^]*your program fails/);
    assert.equal(await marking.getByLabel("What the student wrote").count(), 0);
    assert.doesNotMatch(fs.readFileSync(gradeClass().report, "utf8"), /polyline/);
  }));

test("grade.html marks programs from kept runs, and keeps them and its own marks", () =>
  visit(browser, APP, {}, async (page) => {
    const results = async () => handedBack(filesOfZip(await downloadResults(page)));
    await choose(page, "Rubric", dir, "rubric.toml");
    await page.getByText("This page runs no programs").waitFor();
    await choose(page, "Folder of the class’s work", dir, "class");
    await page.getByText("the marks of 2 students wait").waitFor();
    await page.getByText("Written answers to mark").click();
    await button(page.getByRole("listitem").filter({ hasText: "ana, why" }), "ana").click();
    await page.keyboard.type("3\n");
    await page.keyboard.press("Escape");
    await downloadResults(page);

    // One machine's part, as `--shard` leaves it.
    const runs = Object.entries(filesOfFolder(path.join(dir, "results"))).filter(([it]) => /^runs/.test(it));
    await choose(
      page,
      "Earlier marks",
      folder({ "part.zip": zipOf(Object.fromEntries([runs[0]])) }),
      "part.zip",
    );
    await page.getByText("the marks of 1 student wait").waitFor();
    await choose(page, "Folder of an earlier run", dir, "results");
    await page.getByText("No programs are run here").waitFor({ state: "detached" });
    const before = await results();

    fs.appendFileSync(path.join(dir, "marks.csv"), "ana,why,3\n");
    grade(["class", "--marks", "marks.csv"], "", dir);
    assert.deepEqual(before, handedBack(filesOfFolder(path.join(dir, "results"))));
    await page.reload();
    await choose(page, "Folder of the class’s work", dir, "class");
    assert.deepEqual(await results(), before);
  }));

test("the editor shows a set as a set, and the student's check runs nothing", () =>
  visit(browser, APP, {}, async (page) => {
    assert.equal(await page.getByLabel("Begin with").locator("[value=solver]").count(), 0);
    await choose(page, "Rubric", dir, "rubric.toml");
    const card = page.getByRole("group", { name: "The puzzle few" });
    await card.getByText("A set of 3 boards, 1 to 5 moves from the goal.").waitFor();
    assert.doesNotMatch(await card.innerText(), /Shuffle|Rows|different start/);
    await button(page, "Edit run").click();
    await button(page, "Copy").click();
    await page.getByText("4 questions, 19 points").waitFor();
    await button(card, "Edit the boards as text").click();
    assert.equal((await page.locator(":focus").inputValue()).match(/program = "mine"/g).length, 2);

    await page.getByRole("link", { name: "I am a student" }).click();
    const student = page.locator(".for-students");
    await choose(student, "Rubric", dir, "rubric.toml");
    await student.getByText("This page cannot run programs").waitFor();
    await choose(student, "Your file", dir, "class/ana/solver.sh");
    await student.getByText("Not checked: run.").waitFor();
  }));

test("the workshop's sheet answers a typed set, and says what it lacks", () =>
  visit(browser, handout(path.join(dir, "rubric.toml")), {}, async (page) => {
    await page.locator("#checkpoint-typed textarea").fill("Board 1: 5\nBoard 3: 5 4 1 2 3\nBoard 2: 2 3");
    const sheet = await downloaded(page, () => button(page, "Save answers").click());
    await page.getByRole("status").getByText("hand in your own files for run too").waitFor();
    assert.match(grade(["check", sheet, "--question", "typed"], "", dir), /Score: 3 of 3/);
  }));
