// What grade.html downloads equals what the command line writes, byte for byte, in Chromium and in Firefox.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { APP, ILLEGAL, LONGER, RESPONSES, RUBRIC, SHORTEST } from "./app.js";
import { choose, downloadResults, filesOfFolder, filesOfZip, writtenByCommand, zipOf } from "./app.js";
import { press, visitInFirefox } from "./firefox.js";
import { PDF, PHOTO } from "./scans.js";
import { ROOT, button, downloaded, folder, grade, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

const CANVAS_GRADEBOOK = `Student,ID,SIS User ID,SIS Login ID,Section,Homework 2 (8),Current Score\r
    Points Possible,,,,,10.00,(read only)\r
"Díaz, Ana",101,007,ana,A,,\r
"Lee, Sam",102,008,sam1,A,3.00,\r
"Lee, Sam",103,009,sam2,A,,\r
"Park, Pia",104,010,pia,A,,\r
"Gone, Gus",105,011,gus,A,,\r
`;
const SEEDED = RUBRIC.replace("[puzzles.main]", '[puzzles.main]\nseed = "autumn"');
const ROSTER = "id,name\nana,Ana Díaz\nben,Ben Okoro\ncem,Cem Aydın\n";

function canvasClass() {
  const download = zipOf({
    "diazana_LATE_101_9001_route.txt": SHORTEST,
    "leesam_102_9002_answers.txt": `route: ${LONGER}\nwhy: It is <short>.`,
    "leesam_103_9003_route.txt": ILLEGAL,
    "parkpia_104_9004_page1.png": PHOTO,
    "parkpia_104_9005_page2.pdf": PDF,
  });
  return folder({ "rubric.toml": RUBRIC, "download.zip": download, "export.csv": CANVAS_GRADEBOOK });
}

/** Ana hands in the key to her own puzzle, and Ben copies it. */
function seededClass() {
  const dir = folder({ "rubric.toml": SEEDED, "roster.csv": ROSTER });
  grade(["handout", "--roster", "roster.csv", "--key", "--out", "keys"], "", dir);
  const key = fs.readFileSync(path.join(dir, "keys/ana/answers.txt"), "utf8").replace(/^name:.*$/m, "");
  fs.writeFileSync(path.join(dir, "class.zip"), zipOf({ "ana/answers.txt": key, "ben.txt": key }));
  return dir;
}

/** Each of the tests' documents and archives is a student's work. */
function documentsClass() {
  const files = ["documents", "archives"].flatMap((kind) =>
    Object.entries(filesOfFolder(path.join(ROOT, "tests", kind))),
  );
  const work = files.map(([name, bytes], at) => [`s${at}/${name}`, Buffer.from(bytes, "latin1")]);
  const rubric = fs.readFileSync(path.join(ROOT, "tests/documents/rubric.toml"));
  return folder({ "rubric.toml": rubric, "class.zip": zipOf(Object.fromEntries(work)) });
}

/** Each class: its folder, the page's inputs, and the same as arguments. */
const CLASSES = {
  "the sample class": [folder(), null, [path.join(ROOT, "submissions")]],
  "a download from Canvas": [
    canvasClass(),
    { Rubric: "rubric.toml", Submissions: "download.zip", Roster: "export.csv" },
    ["download.zip", "--roster", "export.csv"],
  ],
  "a spreadsheet of responses": [
    folder({ "rubric.toml": RUBRIC, "responses.csv": RESPONSES }),
    { Submissions: "responses.csv", Rubric: "rubric.toml" },
    ["responses.csv"],
  ],
  "every kind of document and archive": [
    documentsClass(),
    { Rubric: "rubric.toml", Submissions: "class.zip" },
    ["class.zip"],
  ],
  "a seeded class": [
    seededClass(),
    { Roster: "roster.csv", Submissions: "class.zip", Rubric: "rubric.toml" },
    ["class.zip", "--roster", "roster.csv"],
  ],
};
const SAMPLE_BUTTON = "Try a made-up sample class";

function assertSameFiles(actual, expected) {
  assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort());
  for (const name of Object.keys(expected)) assert.equal(actual[name], expected[name], `${name} differs`);
}

for (const [name, [dir, inputs, args]] of Object.entries(CLASSES)) {
  const expected = writtenByCommand(dir, ...args);

  test(`in Chromium, ${name} gives the command line's files`, () =>
    visit(browser, APP, {}, async (page) => {
      if (!inputs) await button(page, SAMPLE_BUTTON).click();
      for (const [label, file] of Object.entries(inputs ?? {})) await choose(page, label, dir, file);
      assertSameFiles(filesOfZip(await downloadResults(page)), expected);
    }));

  test(`in Firefox, ${name} gives the command line's files`, () =>
    visitInFirefox(APP, async (page, downloadedInFirefox) => {
      if (!inputs) await press(page, SAMPLE_BUTTON);
      for (const [label, file] of Object.entries(inputs ?? {}))
        await (await page.waitForSelector(`#choose-${label.toLowerCase()}`)).uploadFile(path.join(dir, file));
      assertSameFiles(filesOfZip(await downloadedInFirefox(() => press(page, "Download results"))), expected);
    }));
}

test("a chosen folder, and loose files, give the command line's files", () =>
  visit(browser, APP, {}, async (page) => {
    await choose(page, "Folder of the class’s work", ROOT, "submissions");
    assertSameFiles(
      filesOfZip(await downloadResults(page)),
      writtenByCommand(folder(), path.join(ROOT, "submissions")),
    );
    // The record names where the work came from, and this is what the page calls loose files.
    const dir = folder({
      "the chosen files/ana.txt": "arrangements: 720",
      "the chosen files/ben.zip": zipOf({ "answers.txt": "reachable: 360" }),
    });
    const loose = path.join(dir, "the chosen files");
    await choose(page, "Submissions", loose, "ben.zip", "ana.txt");
    assertSameFiles(filesOfZip(await downloadResults(page)), writtenByCommand(folder(), loose));
  }));

test("the handouts are the command line's, also one for each student", () =>
  visit(browser, APP, {}, async (page) => {
    const dir = folder({ "rubric.toml": RUBRIC, "seeded.toml": SEEDED, "roster.csv": ROSTER });
    const zipFrom = async (name) => filesOfZip(await downloaded(page, () => button(page, name).click()));
    await choose(page, "Rubric", dir, "rubric.toml");
    await page.getByText("A shortest route has 5 moves.").waitFor();
    assertSameFiles(await zipFrom("Download the handout"), writtenByCommand(dir, "handout"));

    await choose(page, "Rubric", dir, "seeded.toml");
    await page.getByLabel("a different start").and(page.locator(":checked")).waitFor();
    await button(page, "Download one for each student").click();
    await page.getByText("This needs your students.").waitFor();
    await choose(page, "Roster", dir, "roster.csv");
    const expected = writtenByCommand(dir, "handout", "--rubric", "seeded.toml", "--roster", "roster.csv");
    assertSameFiles(await zipFrom("Download one for each student"), expected);
  }));

test("the page is under 5 MB, and holds no path of the computer that built it", () => {
  const page = fs.readFileSync(APP, "utf8");
  const engine = gunzipSync(Buffer.from(page.match(/"engine":"(.*?)"/)[1], "base64"));
  assert.ok(Buffer.byteLength(page) < 5e6);
  for (const place of [ROOT, os.homedir() + path.sep])
    assert.ok(!engine.includes(place) && !page.includes(place));
});

test("a form and zips that are chosen together are one class, unless each zip is a student's", async () => {
  const dir = folder({
    "rubric.toml": RUBRIC,
    "form.csv": `Timestamp,Name,route\n2026-10-02 9:00,Ana Díaz,${SHORTEST}\n2026-10-02 9:05,Cem Aydın,${SHORTEST}\n`,
    "files.zip": zipOf({ "Ben Okoro.txt": SHORTEST, "Cem Aydın.txt": LONGER }),
    "ana.zip": zipOf({ "route.txt": SHORTEST }),
    "ben.zip": zipOf({ "route.txt": LONGER }),
  });
  for (const [sources, students] of [
    [["files.zip", "form.csv"], 3],
    [["ana.zip", "ben.zip"], 2],
  ]) {
    await visit(browser, APP, {}, async (page) => {
      await choose(page, "Rubric", dir, "rubric.toml");
      await choose(page, "Submissions", dir, ...sources);
      const scores = filesOfZip(await downloadResults(page))["scores.csv"];
      assert.equal(scores, writtenByCommand(dir, ...sources)["scores.csv"]);
      assert.equal(scores.trim().split("\n").length, 1 + students);
    });
  }
});
