// Setting a homework in grade.html with the controls alone.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { tabTo } from "./access.js";
import { APP, RUBRIC, choose, filesOfZip } from "./app.js";
import { button, downloaded, folder, gradeClass, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

const openCard = (page) => page.locator(".question.open");
const list = (scope, name) => scope.getByRole("combobox", { name, exact: true });
const box = (scope, name) => scope.getByRole("textbox", { name, exact: true });
const download = (page, name) => downloaded(page, () => button(page, name).click());
const savedText = async (page) => fs.readFileSync(await download(page, "Save the homework"), "utf8");

function fromNothing(use) {
  return visit(browser, APP, {}, async (page) => {
    await page.getByLabel("Begin with").selectOption("empty");
    await page.getByText("has 8 moves").waitFor();
    await use(page);
  });
}

async function add(page, kind) {
  await page.locator("summary", { hasText: "Add a question" }).click();
  await button(page, kind).click();
  await openCard(page).getByRole("heading", { name: kind }).waitFor();
  return openCard(page);
}

/** The command line grades the page's key by the rubric that the page saves. */
async function assertKeyEarns(page, points) {
  const rubric = await download(page, "Save the homework");
  const key = Buffer.from(
    filesOfZip(await download(page, "Download the answer key"))["answers.txt"],
    "latin1",
  );
  const [{ score, max }] = gradeClass(folder({ "key.txt": key }), "--rubric", rubric).results().students;
  assert.deepEqual([score, max], [points, points]);
}

test("a 4x4 of a given difficulty, with played moves and a multiple choice", () =>
  fromNothing(async (page) => {
    for (const side of ["Rows", "Columns"]) await list(page, side).selectOption("4");
    await page.getByLabel("About").first().fill("9");
    await button(page, "Draw a start").click();
    await page.getByText("has 9 moves").waitFor();
    await box(page, "Type or paste the start").fill("1\t2\t3\t4\n5\t6\t7\t8\n9\t0\t10\t11\n13\t14\t15\t12");
    await page.getByText("has 3 moves").waitFor();
    await box(await add(page, "Find a route to the goal"), "Points for being shortest").fill("2,5");

    const card = await add(page, "What is the board after some moves?");
    await card.getByText("More settings").click();
    await list(card, "Begins on").selectOption("shortest");
    await box(card, "Begins on: how many moves").fill("1");
    await list(card, "Moves").selectOption("own");
    for (const tile of [7, 3]) await button(card, `Tile ${tile}`).click();
    await card.locator(".right-answer").getByLabel("1 2 _ 4 / 5 6 3 8").waitFor();

    await add(page, "Multiple choice");
    await card.getByText("No choice is right").waitFor();
    await button(card, "Add a choice").click();
    await box(card, "Choice c").fill("Half of them");
    await card.getByRole("checkbox", { name: "c", exact: true }).check();
    await button(card, "Remove choice a").click();
    await card.getByText("(b) Half of them").waitFor();
    await assertKeyEarns(page, 7.5);

    await box(page, "Type or paste the start").fill("1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 15 14 _");
    await page.getByText("No route reaches the goal").waitFor();
    await page.locator(".question", { hasText: "board after" }).getByText("is illegal").waitFor();
    await button(page, "Use moves that follow the start").click();
    await button(card, "It fits").click();
    await button(page, "Download the handout").waitFor();
  }));

test("a goal with free cells, by keyboard", () =>
  fromNothing(async (page) => {
    const press = async (target, key = "Enter") => {
      await tabTo(target);
      await page.keyboard.press(key);
    };
    await press(list(page, "Goal"), "ArrowDown");
    await press(button(page, "Goal, row 3, column 2: 8"));
    await press(page.getByLabel("A tap frees a cell"), "Space");
    for (const cell of ["column 1: 7", "column 2: blank"])
      await button(page, `Goal, row 3, ${cell}`).press("Enter");
    for (const kind of ["Which tiles can move first?", "Which tiles have a fixed target?"]) {
      await press(page.locator("summary", { hasText: "Add a question" }));
      await press(button(page, kind));
      await openCard(page).getByRole("heading", { name: kind }).waitFor();
    }
    await press(button(page, "Move up"));
    await page.getByRole("heading", { name: "1. Which tiles have" }).waitFor();
    assert.equal(await page.locator(".open :focus").textContent(), "Move up");
    await press(button(page, "Copy"));
    await page.getByText("3 questions").waitFor();
    const text = await savedText(page);
    assert.match(text, /goal = "1 2 3 \/ 4 5 6 \/ \* \* 8"/);
    assert.deepEqual(text.match(/(?<=^id = ").*(?=")/gm), ["fixed-tiles", "fixed-tiles-2", "movable"]);
    await assertKeyEarns(page, 3);
  }));

test("questions about a search on a swap, and their preview", () =>
  fromNothing(async (page) => {
    await list(page, "Rows").selectOption("2");
    await list(page, "Goal").selectOption("swap");
    await list(page, "The other").selectOption("3");
    await button(page, "Shuffle").click();
    await box(await add(page, "In which order does a search expand boards?"), "Only the first so many").fill(
      "3",
    );
    await list(await add(page, "How many nodes does a search use?"), "What is counted").selectOption(
      "generated",
    );
    await list(page, "Algorithm").selectOption("bfs");
    await assertKeyEarns(page, 2);
    await button(page, "Preview").click();
    await page.frameLocator("iframe").getByText("Run breadth-first search").first().waitFor();
  }));

test("a class is told of too few starts, and keeps those that it was given", () =>
  visit(browser, APP, {}, async (page) => {
    await page.getByLabel("a different start").first().check();
    await page
      .getByLabel("Names, one on each line")
      .fill(Array.from({ length: 12 }, (_, at) => `Kim ${"ABCDEFGHIJKL"[at]}`).join(", "));
    await page.getByText("12 names").waitFor();
    await page.getByText("12 students will get 2 different starts").waitFor();
    await button(page, "Get more starts").click();
    await page.getByText(/will get (8|9|1\d) different starts/).waitFor();
    const given = await savedText(page);
    await download(page, "Download the worksheet");

    await page.getByLabel("a different start").first().uncheck();
    await button(page, "Put it back").waitFor();
    await page.reload();
    await page.getByLabel("a different start").first().check();
    assert.equal(await savedText(page), given);
    await button(page, "Tile 1").click();
    await box(page, "Title").fill("Later");
    await button(page, "Put it back").click();
    assert.equal(await savedText(page), given.replace('"The tile-swap lesson"', '"Later"'));
    await button(page, "Undo").click();
    await page.getByText("has 16 moves").first().waitFor();
  }));

test("a title that was just typed is in a download, whose rubric does not open as the homework", () =>
  visit(browser, APP, {}, async (page) => {
    await choose(page, "Rubric", folder({ "rubric.toml": RUBRIC }), "rubric.toml");
    await page.getByText("has 5 moves").waitFor();
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.getByText("has 5 moves").waitFor();

    await box(page, "Title").fill("Just typed");
    const zip = await downloaded(page, () => button(page, "Download the handout").dispatchEvent("click"));
    const copy = filesOfZip(zip)["rubric.toml"];
    assert.match(`${path.basename(zip)} ${copy}`, /Just-typed.*title = "Just typed"/s);
    await choose(page, "Rubric", folder({ "rubric.toml": copy }), "rubric.toml");
    await page.getByText("is a student’s copy").waitFor();

    await button(other, "Tile 5").dispatchEvent("click");
    await other.getByText("changed in another tab").waitFor();
    assert.equal(await savedText(other), RUBRIC.replace("Homework 2", "Just typed"));
  }));

test("the check page shows what a question needs, and no feedback for another board", () =>
  visit(browser, APP, {}, async (page) => {
    const rubric = await download(page, "Save the homework");
    await page.getByRole("link", { name: "I am a student" }).click();
    await box(page, "Start").fill("1 _ / 3 2");
    await page.getByLabel("Type or paste your route").fill("2");
    await button(page, "Check").click();
    await page.locator("#feedback").waitFor();
    await box(page, "Start").fill("_ 1 / 3 2");
    assert.ok(await page.locator("#feedback").isHidden());
    await page.getByLabel("Rubric").setInputFiles(rubric);
    await list(page, "Question").selectOption("trace");
    await page.getByText("in order: 1 2 3 1 5 4 1 3 2").waitFor();
    await list(page, "Question").selectOption("other-pair");
    await page.getByRole("img", { name: "5 _ 1 / 4 3 2" }).waitFor();
  }));
