// Accessibility of grade.html: by keyboard, on a phone, and in light and dark.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { PHONE, assertAccessible, assertFits, tabTo } from "./access.js";
import { APP, ILLEGAL, RESPONSES, RUBRIC, choose } from "./app.js";
import { button, downloaded, folder, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());
const dir = folder({
  "rubric.toml": RUBRIC,
  "broken.toml": RUBRIC.replace("_ 3", "_ x"),
  "responses.csv": RESPONSES,
  "other.csv": RESPONSES.replace("must move", "moves"),
  "roster.csv": "Who,Form\nAna Díaz,7b\nBenjamin O.,7b\n",
});

async function inspect(page) {
  await assertFits(page);
  await assertAccessible(page);
}

for (const [name, options] of Object.entries({
  light: { colorScheme: "light" },
  "dark, on a phone": { colorScheme: "dark", ...PHONE },
})) {
  test(`the teacher's view fits and passes axe in ${name}`, () =>
    visit(browser, APP, options, async (page) => {
      page.on("dialog", (dialog) => dialog.accept());
      await button(page, "Edit after-five").click();
      await page.getByRole("combobox", { name: "Moves", exact: true }).selectOption("own");
      for (const fold of ["More settings", "Add a question"])
        await page.locator("summary", { hasText: fold }).click();
      await inspect(page);
      await choose(page, "Rubric", dir, "broken.toml");
      await page.getByText("The homework has 1 mistake").waitFor();
      await inspect(page);
      await choose(page, "Rubric", dir, "rubric.toml");
      await choose(page, "Roster", dir, "roster.csv");
      await choose(page, "Submissions", dir, "responses.csv");
      await page.getByLabel("Column of names").selectOption("Who");
      await inspect(page);
      await button(page, "Continue").click();
      for (const fold of ["Change how the files are read", /^Carry on from/])
        await page.getByText(fold, { exact: true }).click();
      await page.getByText("See what waits").click();
      await inspect(page);
      await choose(page, "Submissions", dir, "other.csv");
      await button(page, "Begin a new class").waitFor();
      await inspect(page);
    }));

  test(`the student's view fits and passes axe in ${name}`, () =>
    visit(browser, APP, options, async (page) => {
      await page.getByRole("link", { name: "I am a student" }).click();
      await page.getByLabel("Start").fill("4 1 2 / 5 _ 3");
      await page.getByLabel("Type or paste your route").fill(ILLEGAL);
      await button(page, "Check").click();
      await page.locator("#feedback").waitFor();
      await inspect(page);
    }));
}

test("a homework is set, graded, marked and handed back by keyboard", () =>
  visit(browser, APP, {}, async (page) => {
    const activate = async (target) => {
      await tabTo(target);
      await page.keyboard.press("Enter");
    };
    const pick = async (label, name) => {
      await tabTo(page.getByLabel(label));
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Space")]);
      await chooser.setFiles(path.join(dir, name));
    };
    await pick("Rubric", "rubric.toml");
    await page.getByText("has 5 moves").waitFor();
    await activate(button(page, "Tile 5"));
    await page.getByText("has 4 moves").waitFor();
    await page.keyboard.press("Enter");
    await page.getByText("has 5 moves").waitFor();
    await pick("Submissions", "responses.csv");
    await activate(button(page, "Mark answers"));
    await page.keyboard.type("4\n3\n");
    await page.keyboard.press("Enter");
    const scores = await downloaded(page, () => activate(button(page, "Download the scores")));
    assert.match(fs.readFileSync(scores, "utf8"), /Ben Okoro,.*6,10,0/);
  }));
