// Accessibility of the workshop and the report: by keyboard, on a phone, in light and dark, and on paper.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, assertAccessible, assertFits, tabTo } from "./access.js";
import { PHOTO } from "./scans.js";
import { boardOf, check, checkpoint, ownRoute, routeBox, slide, tick } from "./student.js";
import { VARIANTS, button, downloaded, folder, gradeClass, handout, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());
const [lesson, variants, { report }] = [handout(), handout(VARIANTS), gradeClass()];

for (const [name, options] of Object.entries({
  light: { colorScheme: "light" },
  "dark, on a phone": { colorScheme: "dark", ...PHONE },
})) {
  const inspect = async (page) => {
    await assertFits(page);
    await assertAccessible(page);
  };

  test(`the workshop fits and passes axe in ${name}`, () =>
    visit(browser, lesson, options, async (page) => {
      // Put a message of each colour on the page, so that all are checked.
      await slide(ownRoute(page), "1 1 2");
      await tick(checkpoint(page, "fixed-tiles"), "1", "2");
      await tick(checkpoint(page, "movable"), "1");
      for (const id of ["fixed-tiles", "movable"]) await check(checkpoint(page, id));
      await button(page, "Last layer").click();
      await inspect(page);
      await button(page, "Start afresh").click();
      await inspect(page);
      const [red] = await page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/g));
      assert.equal(red < 128, options.colorScheme === "dark");
    }));

  test(`the other inputs fit and pass axe in ${name}`, () =>
    visit(browser, variants, options, async (page) => {
      await tick(checkpoint(page, "two-blanks"), "There is no route");
      await slide(ownRoute(page), "3");
      await inspect(page);
    }));

  test(`the search lab fits and passes axe in ${name}`, () =>
    visit(browser, handout("search-lab"), options, async (page) => {
      await button(page, "Next node").click();
      await button(checkpoint(page, "astar-open"), "Add a board").click();
      await routeBox(page).fill("LURDDLURRULLDRRDLURULDDLUU");
      await page.getByLabel("h of the start").fill("18");
      await inspect(page);
    }));

  test(`the report and its dialogs fit and pass axe in ${name}`, () =>
    visit(browser, report, options, async (page) => {
      await inspect(page);
      for (const opener of [button(page.locator("#students"), "Chidi"), button(page, "Mark answers")]) {
        await opener.click();
        await inspect(page);
        await button(page, "Close").click();
      }
    }));
}

test("a photo, the queue's controls and an earlier comment fit and pass axe", async () => {
  const { report } = gradeClass(folder({ "ann.png": PHOTO, "bo.txt": "fixed-tiles: ?" }));
  for (const options of [{ colorScheme: "light" }, { colorScheme: "dark", ...PHONE }])
    await visit(browser, report, options, async (page) => {
      await button(page, "Mark answers").click();
      await page.getByText("Filter, share and sign").click();
      await page.getByLabel("Comment for the student").first().fill("A long comment. ".repeat(10));
      await button(page, "Turn").click();
      for (const then of [
        button(page.getByRole("dialog"), "Next"),
        button(page, "Close"),
        button(page.locator("#students"), "ann"),
        null,
      ]) {
        await assertFits(page);
        await assertAccessible(page);
        await then?.click();
      }
    });
});

test("a 4x4 is played by touch on a phone", () =>
  visit(browser, handout("fifteen-puzzle"), PHONE, async (page) => {
    await button(ownRoute(page), "Tile 11").tap();
    assert.match(await boardOf(ownRoute(page)), /13 6 11 _/);
    await assertFits(page);
  }));

test("on a phone, the warning about the name is whole, and each step shows its move", () =>
  visit(browser, lesson, PHONE, async (page) => {
    await downloaded(page, () => button(page, "Save answers").tap());
    const warning = page.getByRole("complementary").getByRole("status");
    assert.match(await warning.textContent(), /with no name/);
    const { x, width } = await warning.boundingBox();
    assert.ok(
      x + width <= PHONE.viewport.width &&
        (await warning.evaluate((node) => node.scrollWidth <= node.clientWidth)),
    );
    assert.match(
      await checkpoint(page, "trace").getByRole("listitem").nth(15).innerText(),
      /Step 16\s+slide 2/,
    );
  }));

test("the workshop works by keyboard alone", () =>
  visit(browser, lesson, {}, async (page) => {
    const [{ keyboard }, board] = [page, ownRoute(page)];
    await tabTo(page.getByLabel("Your name"));
    await keyboard.type("Kay");
    await tabTo(button(board, "Tile 1"));
    for (const key of ["Enter", "ArrowUp", "ArrowRight"]) await keyboard.press(key);
    assert.equal(await boardOf(board), "5 1 2 / 4 _ 3");
    await tabTo(button(board, "Undo"));
    for (let presses = 0; presses < 4; presses++) await keyboard.press("Space");
    // With nothing left to undo, the button still holds the focus.
    for (const key of ["Tab", "Enter"]) await keyboard.press(key);
    assert.equal(await boardOf(board), "5 1 _ / 4 3 2");
    await tabTo(checkpoint(page, "after-five").getByRole("textbox").first());
    await keyboard.type(" 5 2 4 1 3\n");
    assert.equal(await checkpoint(page, "after-five").getByRole("status").textContent(), "That is right.");

    await page.reload();
    await tabTo(button(page, "Save answers"));
    assert.match(await downloaded(page, () => keyboard.press("Enter")), /Kay\.txt$/);
  }));

test("the report works by keyboard alone", () =>
  visit(browser, report, {}, async (page) => {
    const { keyboard } = page;
    await tabTo(button(page, "Mark answers"));
    await keyboard.type("\n1\n");
    await page.getByRole("dialog", { name: "Answer 2 of 26" }).waitFor();
    await tabTo(button(page, "Save the marks file"));
    assert.match(await downloaded(page, () => keyboard.press("Enter")), /marks-unsigned-\w+\.csv$/);
    await keyboard.press("Escape");

    const chidi = button(page.locator("#students"), "Chidi");
    await tabTo(chidi);
    await keyboard.press("Enter");
    const replay = page.getByRole("group", { name: "Replay" });
    await tabTo(button(replay, "Start"));
    await keyboard.press("Enter");
    assert.equal(await boardOf(replay), "5 _ 1 / 4 3 2");
    await keyboard.press("Escape");
    assert.ok(await chidi.evaluate((node) => node === document.activeElement));
  }));

/** Returns the printed text, and checks that it fits and is dark whatever the screen's colours are. */
async function printed(page) {
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).color), "rgb(34, 41, 47)");
  await assertFits(page);
  const text = await page.locator("body").innerText();
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await page.emulateMedia({ media: "screen" });
  return text;
}

// The width of A4 within the margins.
const PAPER = { colorScheme: "dark", viewport: { width: 680, height: 1000 } };

test("the workshop prints with the essay and the whole search, and without its buttons", () =>
  visit(browser, lesson, PAPER, async (page) => {
    await checkpoint(page, "explain")
      .getByRole("textbox")
      .fill(`${"A line.\n".repeat(30)}The end.`);
    const text = await printed(page);
    assert.match(text, /The first goal boards[^]*The end\./);
    assert.doesNotMatch(text, /Save answers|Next layer|Restart/);
    assert.equal(await button(page, "Layer 0").isEnabled(), false);
  }));

test("a blank workshop prints with room for each answer", () =>
  visit(browser, lesson, PAPER, async (page) => {
    assert.doesNotMatch(await printed(page), /on your board|Choose a tile|paste/);
    await page.emulateMedia({ media: "print" });
    for (const form of await page.locator(".checkpoint").all())
      assert.ok((await form.locator("input:visible, .printed:visible").count()) > 0, await form.innerText());
    assert.ok((await checkpoint(page, "route").locator(".printed").boundingBox()).height > 150);
    assert.equal(await checkpoint(page, "first-goals").locator(".grid:visible").count(), 12);
  }));

test("the report prints unfolded, or one student alone", () =>
  visit(browser, report, PAPER, async (page) => {
    const whole = await printed(page);
    assert.match(whole, /emil\/solver\.py/);
    assert.doesNotMatch(whole, /Mark answers/);
    await button(page.locator("#students"), "Chidi").click();
    const alone = await printed(page);
    assert.match(alone, /^Chidi[^]*Move 6 is illegal/);
    assert.doesNotMatch(alone, /Farah/);
  }));
