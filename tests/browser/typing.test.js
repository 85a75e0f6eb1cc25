// Routes and boards that are typed or pasted into the workshop.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  SHORTEST,
  boardOf,
  check,
  checkpoint,
  marksOf,
  ownRoute,
  routeBox,
  rubricWith,
  saveAnswers,
  savedText,
  slide,
  verdict,
} from "./student.js";
import { button, figures, handout, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());
const lesson = handout();
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

async function paste(field, text) {
  await field.evaluate((_, text) => navigator.clipboard.writeText(text), text);
  await field.press("ControlOrMeta+v");
}

test("a typed route is replayed, kept and saved as it was typed", () =>
  visit(browser, lesson, {}, async (page) => {
    const typed = `[${SHORTEST.replaceAll(" ", ", ")}]`;
    await slide(ownRoute(page), "5 4");
    await routeBox(page).fill(typed);
    await page.reload();
    assert.equal(await boardOf(ownRoute(page)), "3 5 2 / 4 _ 1");
    assert.match(await verdict(checkpoint(page, "route")), /17 moves.*is a shortest route/);
    assert.ok((await savedText(page)).includes(`route: ${typed}\n`));
    assert.equal(marksOf(await saveAnswers(page)).route.score, 10);

    await routeBox(page).fill("1 2 5");
    assert.match(await verdict(checkpoint(page, "route")), /Move 3 of your text, “5”, is not possible/);
    await routeBox(page).fill("");
    assert.equal(await boardOf(ownRoute(page)), "4 5 1 / _ 3 2");
  }));

test("a program's output is saved for the grader, though the board does not replay it", () =>
  visit(browser, lesson, {}, async (page) => {
    await routeBox(page).fill(`Start:\n5 0 1\n4 3 2\n\nSolution: ${SHORTEST}\nNodes expanded: 291\n`);
    assert.match(await verdict(checkpoint(page, "route")), /has not checked it/);
    assert.equal(marksOf(await saveAnswers(page)).route.score, 10);
  }));

test("playing on from a typed route leaves the text alone until the student says so", () =>
  visit(browser, lesson, {}, async (page) => {
    await routeBox(page).fill(SHORTEST.slice(0, -4));
    await slide(ownRoute(page), "2 1");
    assert.match(await ownRoute(page).innerText(), /Your answer is still the text that you typed/);
    assert.ok((await savedText(page)).includes(`route: ${SHORTEST.slice(0, -4)}\n`));
    await button(page, "Use this route, and clear the text").click();
    assert.equal(await routeBox(page).inputValue(), "");
    assert.ok((await savedText(page)).includes(`route: ${SHORTEST}\n`));
  }));

test("a pasted route of 39,478 moves is replayed and marked", () => {
  const rubric = rubricWith(`puzzles.main.start = "1 2 3 / 4 5 6 / _ 7 8"
questions = [{ id = "route", kind = "route", points = { goal = 1 } }]`);
  // Twelve moves round a square bring its tiles back.
  const moves = [..."URDL".repeat(3 * 3289), ..."UDUDUDUD", ..."RR"];
  const words = { U: "'Up'", D: "'Down'", L: "'Left'", R: "'Right'" };
  return visit(browser, handout(rubric), CLIPBOARD, async (page) => {
    await paste(routeBox(page), `[${moves.map((move) => words[move]).join(", ")}]`);
    assert.equal((await figures(ownRoute(page))).Moves, "39,478");
    assert.ok((await ownRoute(page).getByRole("listitem").count()) < 300);
    const { route } = marksOf(await saveAnswers(page), rubric);
    assert.deepEqual([route.verdict, route.route.moves], ["correct", 39_478]);
  });
});

test("a board is typed straight through, or pasted in any cell", () =>
  visit(browser, lesson, CLIPBOARD, async (page) => {
    const form = checkpoint(page, "after-five");
    const cells = form.getByRole("textbox");
    const board = () => cells.evaluateAll((all) => all.map((cell) => Number(cell.value) || "_").join(" "));
    for (const typed of ["501432", "5_1/432", "5 _ 1 / 4 3 2", "5, 0, 1, 4, 3, 2", "5  1 4 3 2"]) {
      await paste(cells.last(), "000000");
      await cells.first().focus();
      await page.keyboard.type(typed);
      assert.equal(await board(), "5 _ 1 4 3 2", typed);
    }
    await paste(cells.nth(2), "\t5\t2\r\n4\t1\t3\r\n");
    assert.equal(await check(form), "That is right.");
  }));

test("a pasted board that might land in the wrong cells is refused", () =>
  visit(browser, lesson, CLIPBOARD, async (page) => {
    const form = checkpoint(page, "after-five");
    const cells = form.getByRole("textbox");
    await cells.first().fill("052413");
    await paste(cells.first(), "5   2\n4 1 3");
    await cells.first().fill("5 2 4 1 3");
    assert.match(await form.getByRole("alert").textContent(), /Not pasted. Give just 2 rows of 3 cells/);
    assert.match(await savedText(page), /after-five: _ 5 2 \/ 4 1 3\n/);
    await paste(cells.last(), "1");
    assert.equal(await form.getByRole("alert").count(), 0);
    assert.match(await savedText(page), /after-five: _ 5 2 \/ 4 1 1\n/);
  }));

test("text that the page has not checked is not shown in green", async () => {
  for (const purpose of ["practice", "assessment"]) {
    const rubric = rubricWith(
      `puzzles.main.start = "1 2 / _ 3"
questions = [{ id = "route", kind = "route", points = 1 }, { id = "why", kind = "text", points = 1 }]`,
      purpose,
    );
    await visit(browser, handout(rubric), {}, async (page) => {
      const green = page.locator(".checkpoint .good, .player .good");
      await checkpoint(page, "why").getByRole("textbox").fill("No idea.");
      await routeBox(page).fill("3");
      assert.equal(await green.count(), purpose === "practice" ? 3 : 2);
      for (const [text, said] of [
        ["3 1 1", /is not possible/],
        ["My route is 1", /has not checked it/],
      ]) {
        await routeBox(page).fill(text);
        assert.match(await verdict(checkpoint(page, "route")), said);
        assert.equal(await green.count(), 0);
      }
    });
  }
});

test("after a paste of 2 MB, a key does not lay out, store or replay it, and nothing is lost", () =>
  visit(browser, lesson, CLIPBOARD, async (page) => {
    const long = `${`5${" ".repeat(99)}`.repeat(20_000)}${SHORTEST.slice(0, -1).replaceAll(" ", " ".repeat(99))}`;
    await page.clock.install();
    await page.reload();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.evaluate(() => {
      const { setItem } = Storage.prototype;
      window.writes = 0;
      Storage.prototype.setItem = function (...item) {
        window.writes++;
        setItem.apply(this, item);
      };
    });
    await paste(routeBox(page), long);
    await page.keyboard.type("1");
    assert.ok((await routeBox(page).inputValue()).length < 10_000);
    assert.match(await verdict(checkpoint(page, "route")), /when you leave the box/);
    await page.getByLabel("Your name").pressSequentially("Sa");
    assert.match(await verdict(checkpoint(page, "route")), /reached the goal in 20,017 moves/);
    assert.equal(await page.evaluate(() => window.writes), 0);
    await page.clock.runFor(1000);
    assert.equal(await page.evaluate(() => window.writes), 1);

    await page.keyboard.type("m");
    await page.reload();
    const sheet = await savedText(page);
    assert.ok(sheet.includes("name: Sam\n") && sheet.includes(`route: ${long}1\n`));
    await routeBox(page).fill("1 2");
    assert.match(await savedText(page), /route: 1 2\n/);
  }));

test("a board with two-digit tiles is typed straight through", () => {
  const rubric = rubricWith(`puzzles.main.start = "1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 _ 14 15"
questions = [{ id = "board", kind = "board-after", moves = "14", points = 1 }]`);
  return visit(browser, handout(rubric), {}, async (page) => {
    await checkpoint(page, "board").getByRole("textbox").first().focus();
    await page.keyboard.type("1 2345678910111213 14015");
    assert.equal(await check(checkpoint(page, "board")), "That is right.");
  });
});

test("the start is copied with its blank, by the button or by selecting it", () =>
  visit(browser, lesson, CLIPBOARD, async (page) => {
    const copied = () => page.evaluate(() => navigator.clipboard.readText());
    await button(checkpoint(page, "route"), "Copy the start").click();
    assert.equal(await copied(), "5 _ 1 / 4 3 2");
    await page.locator(".overview .mini").first().selectText();
    await page.keyboard.press("ControlOrMeta+c");
    assert.deepEqual((await copied()).trim().split(/\s+/), ["5", "_", "1", "4", "3", "2"]);
  }));
