// What a student does in the workshop.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { button, downloaded, folder, grade } from "./support.js";

export const SHORTEST = "1 2 3 1 5 4 1 3 2 5 3 1 4 3 5 2 1";

/** Writes a rubric with this text after its first lines, and returns its path. */
export function rubricWith(text, purpose = "practice") {
  const rubric = `format = 1\ntitle = "Test"\npurpose = "${purpose}"\n${text}`;
  return path.join(folder({ "rubric.toml": rubric }), "rubric.toml");
}

/** Grades a sheet, and returns its answers by question. */
export function marksOf(sheet, rubric = "tile-swap") {
  const { students } = JSON.parse(grade(["check", sheet, "--rubric", rubric, "--json"]));
  assert.equal(students.length, 1);
  return Object.fromEntries(students[0].answers.map((answer) => [answer.question, answer]));
}

/** Returns the lines of each answer of the instructor's key. */
export function keyOf(rubric) {
  const out = folder();
  grade(["handout", "--rubric", rubric, "--key", "--out", out]);
  const entries = fs
    .readFileSync(path.join(out, "answers.txt"), "utf8")
    .matchAll(/^([\w-]+):(.*(?:\n .*)*)/gm);
  return Object.fromEntries([...entries].map(([, id, text]) => [id, text.trim().split(/\n */)]));
}

export function ownRoute(page) {
  return page.getByRole("region", { name: "Your route" });
}

export function checkpoint(page, id) {
  return page.locator(`#checkpoint-${id}`);
}

export async function slide(scope, tiles) {
  for (const tile of tiles.split(" ")) await button(scope, `Tile ${tile}`).click();
}

/** Returns the board as text, such as `5 _ 1 / 4 3 2`. */
export async function boardOf(scope) {
  return (await scope.locator(".tray").getAttribute("aria-label")).replace("Board: ", "");
}

export function saveAnswers(page) {
  return downloaded(page, () => button(page, "Save answers").click());
}

export async function savedText(page) {
  return fs.readFileSync(await saveAnswers(page), "utf8");
}

export function routeBox(page, id = "route") {
  return checkpoint(page, id).getByLabel("Type or paste your route");
}

export function verdict(form) {
  return form.getByRole("status").textContent();
}

export async function typeBoard(grid, board) {
  await grid.locator("input").first().focus();
  // A space goes on to the next cell.
  await grid.page().keyboard.type(board.replaceAll(" /", "").replaceAll("_", ""));
}

export async function typeBoards(form, boards) {
  for (const [at, board] of boards.entries()) {
    if (at > 0) await button(form, "Add a board").click();
    await typeBoard(form.getByRole("group", { name: `Board ${at + 1}`, exact: true }), board);
  }
}

export async function tick(form, ...labels) {
  for (const label of labels) await form.getByLabel(label, { exact: true }).check();
}

/** Presses Check, and returns the verdict. */
export async function check(form) {
  await button(form, "Check").click();
  return verdict(form);
}
