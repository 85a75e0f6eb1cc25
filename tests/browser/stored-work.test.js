// The workshop never loses a student's work, and clears it when it says so.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  SHORTEST,
  boardOf,
  checkpoint,
  marksOf,
  ownRoute,
  routeBox,
  rubricWith,
  savedText,
  slide,
  tick,
} from "./student.js";
import { ROOT, VARIANTS, button, downloaded, handout, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());
const lesson = handout();
const RELEASED = path.join(ROOT, "tests/released/ceed1f6/workshop");

async function savedRoute(page) {
  return (await savedText(page)).match(/^route: ?(.*)$/m)[1];
}

async function startAfresh(page) {
  await button(page, "Start afresh").click();
  await Promise.all([page.waitForEvent("load"), button(page, "Clear everything").click()]);
}

/** Returns a handout with a route and an essay. All such have the same title and start. */
function handoutFor(goal) {
  return handout(
    rubricWith(`puzzles.main = { start = "1 2 / _ 3", goal = "${goal}" }
questions = [{ id = "route", kind = "route", points = 1 }, { id = "why", kind = "text", points = 1 }]`),
  );
}

test("a finished route stays the answer until a better one, or the student, replaces it", () =>
  visit(browser, lesson, {}, async (page) => {
    const [board, longer] = [ownRoute(page), `5 5 ${SHORTEST}`];
    await slide(board, `${longer} 1`);
    await button(board, "Restart").click();
    await slide(board, "1");
    await page.reload();
    assert.equal(await savedRoute(page), longer);
    assert.match(await board.innerText(), /still the route of 19 moves that you finished earlier/);

    await slide(board, SHORTEST.slice(2));
    assert.equal(await savedRoute(page), SHORTEST);
    await slide(board, "1 1");
    assert.equal(await savedRoute(page), SHORTEST);
    await button(board, "Use this route instead").click();
    await page.reload();
    assert.equal(await savedRoute(page), `${SHORTEST} 1 1`);
  }));

test("the claim that there is no route outlasts play on the board", () =>
  visit(browser, handoutFor("1 2 / 3 _"), {}, async (page) => {
    await tick(checkpoint(page, "route"), "There is no route");
    await slide(ownRoute(page), "1");
    await button(ownRoute(page), "Undo").click();
    await slide(ownRoute(page), "3");
    assert.equal(await savedRoute(page), "no solution");
    assert.match(await ownRoute(page).innerText(), /Your answer is still that there is no route/);
    await button(ownRoute(page), "Use this route instead").click();
    assert.equal(await savedRoute(page), "3");
  }));

test("handouts that differ only in their goal keep their own work, and starting afresh clears both", () => {
  const files = [handoutFor("1 2 / 3 _"), handoutFor("_ 2 / 1 3")];
  // Both are opened under one address, as the test allows no request for another.
  const [file, pages] = [files[0], files.map((file) => fs.readFileSync(file))];
  return visit(browser, file, {}, async (page) => {
    const open = async (at) => {
      fs.writeFileSync(file, pages[at]);
      await page.goto(pathToFileURL(file).href);
    };
    await page.evaluate(() => localStorage.setItem("marks", "kept"));
    for (const [at, tile] of ["3", "1"].entries()) {
      await open(at);
      await slide(ownRoute(page), tile);
      await checkpoint(page, "why").getByRole("textbox").fill(`Essay ${at}`);
    }
    await open(0);
    assert.match(await savedText(page), /route: 3\n\nwhy: Essay 0/);
    await startAfresh(page);
    await open(1);
    assert.match(await savedText(page), /route:\n\nwhy:\n/);
    assert.equal(await page.evaluate(() => localStorage.getItem("marks")), "kept");
  });
});

test("work that a page of the first release stored is found, and can be cleared", () =>
  visit(browser, lesson, {}, async (page) => {
    const released = (name) => fs.readFileSync(path.join(ROOT, "tests/released/workshop", name), "utf8");
    const blank = await savedText(page);
    await page.evaluate((items) => Object.assign(localStorage, items), JSON.parse(released("storage.json")));
    await page.reload();
    assert.equal(await savedText(page), released("Sam.txt"));
    assert.equal(await boardOf(ownRoute(page)), "5 1 _ / 4 3 2");

    await checkpoint(page, "undo").getByRole("textbox").fill("6");
    await page.reload();
    assert.equal(await savedText(page), released("Sam.txt").replace("undo: 5", "undo: 6"));
    await startAfresh(page);
    assert.equal(await savedText(page), blank);
  }));

for (const name of ["tile-swap", "search-lab"]) {
  test(`work that a page of the second release stored is found whole: ${name}`, () =>
    visit(browser, handout(name), {}, async (page) => {
      const released = (type) => fs.readFileSync(path.join(RELEASED, `${name}.${type}`), "utf8");
      const items = JSON.parse(released("json"));
      await page.evaluate((items) => Object.assign(localStorage, items), items);
      await page.reload();
      assert.equal(await savedText(page), released("txt"));

      // A change stores everything again, the moves behind a typed route too.
      await page.getByLabel("Your name").dispatchEvent("input");
      const parsed = (items) =>
        Object.entries(items)
          .map(([key, text]) => [key, JSON.parse(text)])
          .sort();
      assert.deepEqual(parsed(await page.evaluate(() => ({ ...localStorage }))), parsed(items));
    }));
}

test("a sheet that the second release saved with a program's output earns its marks", () => {
  const { route, reachable, explain } = marksOf(path.join(RELEASED, "tile-swap.txt"));
  assert.deepEqual([route.verdict, reachable.verdict], ["correct", "correct"]);
  assert.match(explain.text, /no earlier layer/);
});

test("“Saved as” clears when an answer changes", () =>
  visit(browser, lesson, {}, async (page) => {
    for (const change of [() => slide(ownRoute(page), "1"), () => tick(checkpoint(page, "movable"), "1")]) {
      for (const name of ["Save answers", "Download the sheet"])
        await downloaded(page, () => button(page, name).click());
      assert.equal(await page.getByText("Saved as").count(), 2);
      await change();
      assert.equal(await page.getByText("Saved as").count(), 0);
    }
  }));

test("a full storage is announced in view, until the work is kept again", () =>
  visit(browser, lesson, {}, async (page) => {
    await page.evaluate(() => {
      for (let size = 1 << 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(`other ${size}`, "x".repeat(size));
        } catch {
          // There may be room for a smaller one.
        }
      }
    });
    await checkpoint(page, "explain").getByRole("textbox").fill("Because.");
    const warning = page.getByRole("alert");
    assert.match(await warning.textContent(), /storage is full/);
    const { y } = await warning.boundingBox();
    assert.ok(y >= 0 && y < 200 && (await page.evaluate(() => scrollY)) > 1000);
    assert.match(await savedText(page), /explain: Because\./);

    await page.evaluate(() => localStorage.clear());
    await checkpoint(page, "explain").getByRole("textbox").fill("Because!");
    assert.equal(await page.getByText("storage is full").count(), 0);
  }));

test("a reload returns to the route that was being played", () =>
  visit(browser, handout(VARIANTS), {}, async (page) => {
    const choice = ownRoute(page).getByLabel("Route for");
    await choice.selectOption("costly");
    await slide(ownRoute(page), "8");
    await page.reload();
    assert.deepEqual(
      [await choice.inputValue(), await boardOf(ownRoute(page))],
      ["costly", "4 1 3 / 7 2 5 / _ 8 6"],
    );
    await routeBox(page, "stuck").fill("3");
    await page.reload();
    assert.deepEqual([await choice.inputValue(), await boardOf(ownRoute(page))], ["stuck", "2 1 / _ 3"]);
  }));
