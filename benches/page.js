// Times grade.html beside the command line on one thread, on made-up classes. docs/benchmarks.md has the command.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { APP, choose, downloadResults, zipOf } from "../tests/browser/app.js";
import { PHOTO } from "../tests/browser/scans.js";
import { ROOT, button, folder, grade, launch, visit } from "../tests/browser/support.js";

const STUDENTS = 300;
const PHOTO_BYTES = 500e6;
process.env.RAYON_NUM_THREADS = "1";

/** Each student has the sheet of one of the sample class, with an essay of their own. */
function sheets() {
  const sample = (name) => fs.readFileSync(path.join(ROOT, "submissions", name), "utf8");
  const texts = ["ben.txt", "dana/answers.txt", "goran.txt", "kofi/answers.txt"].map(sample);
  const sheet = (_, at) => [`s${at}/answers.txt`, `${texts[at % texts.length]}\nI am number ${at}.\n`];
  return Object.fromEntries(Array.from({ length: STUDENTS }, sheet));
}

/** A picture may be followed by any bytes, and random ones cannot be compressed. */
function photos() {
  const photo = (_, at) => [
    `s${at}/page.png`,
    Buffer.concat([PHOTO, randomBytes(Math.ceil(PHOTO_BYTES / STUDENTS))]),
  ];
  return Object.fromEntries(Array.from({ length: STUDENTS }, photo));
}

async function milliseconds(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** Returns the times of the command line, and of the page from its opening until the report is on screen. */
async function round(dir) {
  const command = await milliseconds(() => grade(["class.zip", "--out", folder()], "", dir));
  const times = { command };
  await visit(browser, APP, {}, async (page) => {
    page.setDefaultTimeout(300_000);
    await page.evaluate(() => addEventListener("change", () => (window.chosenAt = performance.now()), true));
    await choose(page, "Submissions", dir, "class.zip");
    const onScreen = () => document.querySelector("#students")?.checkVisibility() && performance.now();
    times.page = await (await page.waitForFunction(onScreen)).jsonValue();
    times.grading = times.page - (await page.evaluate(() => window.chosenAt));
    await button(page, "Mark answers").waitFor();
    times.download = await milliseconds(async () => fs.rmSync(await downloadResults(page)));
  });
  return times;
}

async function printRow(work, zip, rounds) {
  const [dir, all] = [folder({ "class.zip": zip }), []];
  while (all.length < rounds) all.push(await round(dir));
  const median = (part) => all.map((times) => times[part]).sort((a, b) => a - b)[rounds >> 1];
  const [command, page, grading, download] = ["command", "page", "grading", "download"].map(median);
  const cells = [command, 3 * command + 1000, grading, page, download].map(
    (time) => `${(time / 1000).toFixed(2)} s`,
  );
  console.log(`| ${work} | ${cells.join(" | ")} |`);
}

/** Returns the times until the editor shows its first optimum, and from a slide on a 3x3 until it shows the next. */
async function editorRound() {
  const times = {};
  await visit(browser, APP, {}, async (page) => {
    const whenShown = async (words) => {
      const isShown = (words) =>
        document.querySelector(".puzzle")?.textContent.includes(words) && performance.now();
      return (await page.waitForFunction(isShown, words)).jsonValue();
    };
    times.ready = await whenShown("has 17 moves");
    await page.getByLabel("Begin with").selectOption("one-route");
    await whenShown("has 8 moves");
    await page.evaluate(() => addEventListener("click", () => (window.clickedAt = performance.now()), true));
    const [shown] = await Promise.all([whenShown("has 7 moves"), button(page, "Tile 2").click()]);
    times.change = shown - (await page.evaluate(() => window.clickedAt));
  });
  return times;
}

async function printEditor(rounds) {
  const all = [];
  while (all.length < rounds) all.push(await editorRound());
  const sorted = (part) => all.map((times) => times[part]).sort((a, b) => a - b);
  const median = (part) => sorted(part)[rounds >> 1].toFixed(0);
  console.log(
    `The editor is ready after ${median("ready")} ms, and answers a slide in ${median("change")} ms.\n`,
  );
}

const browser = await launch();
console.log(`grade.html has ${(fs.statSync(APP).size / 1e6).toFixed(2)} MB.\n`);
await printEditor(11);
console.log(
  "| class | command line | three times, plus a second | page, from choosing | from opening | its zip |\n|---|---|---|---|---|---|",
);
await printRow(`${STUDENTS} students`, zipOf(sheets()), 11);
await printRow("the same with 500 MB of photos", zipOf({ ...sheets(), ...photos() }, 0), 3);
await browser.close();
