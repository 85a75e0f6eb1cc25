// A student in grade.html, and in the copy of it that a teacher gives out.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { PHONE } from "./access.js";
import { APP, ILLEGAL, LONGER, RUBRIC, SHORTEST, choose } from "./app.js";
import { button, downloaded, folder, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

async function feedbackOn(page, route) {
  await page.getByLabel("Type or paste your route").fill(route);
  await button(page, "Check").click();
  await page.locator("#feedback").waitFor();
  return page.locator("#feedback").innerText();
}

function asStudent(use) {
  return visit(browser, APP, PHONE, async (page) => {
    await page.getByRole("link", { name: "I am a student" }).click();
    await use(page);
  });
}

test("a route on a typed board gets feedback with boards and a replay, and no file positions", () =>
  asStudent(async (page) => {
    await page.getByLabel("Start").fill("4 1 2\n5 0 3");
    const illegal = await feedbackOn(page, `My route:\n${ILLEGAL}`);
    assert.match(illegal, /Not right yet.*Move 3 is illegal: tile 2 does not share a side with the blank/s);
    assert.match(illegal, /Not marked: line 1 \(text\)\./);
    assert.doesNotMatch(illegal, /`|-->|\bline 2|\.txt/);
    assert.equal(await page.locator("#feedback mark").textContent(), "2");
    assert.equal(await page.getByRole("img", { name: "_ 1 2 / 4 5 3", exact: true }).count(), 1);
    assert.match(await page.getByRole("group", { name: "Replay" }).innerText(), /Move 3, “2”, is illegal/);
    assert.match(await feedbackOn(page, LONGER), /Partly right/);
    assert.match(await feedbackOn(page, "left up right right down"), /\nRight\n/);
  }));

test("a mistyped board gets a plain message", () =>
  asStudent(async (page) => {
    await page.getByLabel("Start").fill("4 1 2\n5 3");
    await page.getByLabel("Type or paste your route").fill(SHORTEST);
    await button(page, "Check").click();
    const message = await page.locator(".note.bad").innerText();
    assert.match(message, /\brow 2\b/i);
    assert.doesNotMatch(message, /--|`|help:/);
  }));

test("a sheet is checked against the course's rubric", () =>
  asStudent(async (page) => {
    const dir = folder({ "rubric.toml": RUBRIC, "answers.txt": `route: ${SHORTEST}\nwhy: <i>Because</i>.` });
    await choose(page, "Rubric", dir, "answers.txt");
    await page.getByText("answers.txt is not a homework.").waitFor();
    await choose(page, "Rubric", dir, "rubric.toml");
    await page.getByRole("heading", { name: "Homework 2" }).waitFor();
    await choose(page, "Your file", dir, "answers.txt");
    await page.getByText("You have 6 of 10 points. Your teacher marks 4 more.").waitFor();
  }));

test("the students' copy opens on their view, and holds no typed answer", async () => {
  const secret =
    '\n[[questions]]\nid = "year"\nkind = "number"\nprompt = "When? </script>"\nanswer = 187954321\npoints = 1\n';
  let copy;
  await visit(browser, APP, {}, async (page) => {
    await choose(page, "Rubric", folder({ "rubric.toml": RUBRIC + secret }), "rubric.toml");
    await page.getByText("3 questions").waitFor();
    copy = await downloaded(page, () => button(page, "Download a page for checking").click());
  });
  assert.ok(!fs.readFileSync(copy, "utf8").includes("187954321"));
  await visit(browser, copy, PHONE, async (page) => {
    await page.getByRole("heading", { name: "Homework 2" }).waitFor();
    assert.match(await page.locator("header").innerText(), /not for a closed test/);
    assert.match(await feedbackOn(page, SHORTEST), /Right: 6 of 6 points/);
    assert.equal(await page.getByLabel("Submissions").count(), 0);
  });
});
