// Opens grade.html, and makes the classes that its tests grade.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { unzipSync, zipSync } from "fflate";
import { ROOT, button, downloaded, folder, grade } from "./support.js";

export const APP = path.join(ROOT, "target/page/grade.html");
assert.ok(fs.existsSync(APP), "build the page first: release/build-page target/page");

export const [SHORTEST, LONGER, ILLEGAL] = ["5 4 1 2 3", "5 5 5 4 1 2 3", "5 4 2 1 3"];
export const RUBRIC = `title = "Homework 2"

[puzzles.main]
start = "4 1 2 / 5 _ 3" # an easy one
goal = "1 2 3 / 4 5 _"

[[questions]]
id = "route"
kind = "route"
points = { goal = 3, shortest = 3 }

[[questions]]
id = "why"
kind = "text"
prompt = "Why is no route shorter?"
points = 4
`;
export const RESPONSES = `Timestamp,Your name,route,Why is no route shorter?
2026-10-01 09:00:00,Ana Díaz,${SHORTEST},Five tiles are out of place.
2026-10-01 09:05:00,Ben Okoro,${LONGER},<b>Every tile</b> must move.
2026-10-01 09:30:00,Ana Díaz,${SHORTEST},Five tiles are out of place.
`;

/** Returns a zip of `files`, given as path and content. */
export function zipOf(files, level = 6) {
  const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
  return zipSync(Object.fromEntries(entries), { level });
}

/** Returns each file of a zip by its path. Latin-1 keeps every byte, and shows a difference as text. */
export function filesOfZip(file) {
  const entries = Object.entries(unzipSync(fs.readFileSync(file)));
  return Object.fromEntries(entries.map(([name, bytes]) => [name, Buffer.from(bytes).toString("latin1")]));
}

/** Returns each file below a folder, as `filesOfZip` does. */
export function filesOfFolder(dir) {
  const names = fs
    .readdirSync(dir, { recursive: true })
    .filter((name) => fs.statSync(path.join(dir, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(dir, name), "latin1")]));
}

/** Unpacks a zip into `dir`. */
export function unpack(file, dir) {
  for (const [name, bytes] of Object.entries(filesOfZip(file))) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), bytes, "latin1");
  }
}

/** Runs `grade` in `dir`, and returns the files that it writes. */
export function writtenByCommand(dir, ...args) {
  const out = folder();
  grade([...args, "--out", out], "", dir);
  return filesOfFolder(out);
}

/** Gives files of `dir` to the input with this label. */
export function choose(page, label, dir, ...names) {
  return page.getByLabel(label).setInputFiles(names.map((name) => path.join(dir, name)));
}

export function downloadResults(page) {
  return downloaded(page, () => button(page, "Download results").click());
}

/** Types points for one answer after another, and closes the dialog. */
export async function markEssays(page, ...points) {
  await button(page, "Mark answers").click();
  for (const typed of points) await page.keyboard.type(`${typed}\n`);
  await page.keyboard.press("Escape");
}

/** Downloads the results, and returns each student's id and score. */
export async function scoresOf(page) {
  const text = Buffer.from(filesOfZip(await downloadResults(page))["results.json"], "latin1").toString();
  return Object.fromEntries(JSON.parse(text).students.map(({ id, score }) => [id, score]));
}
