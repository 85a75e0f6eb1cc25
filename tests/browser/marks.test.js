// The history of marks: what becomes of them through saving, regrading and reloading.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { button, downloaded, folder, grade, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());

const STUDENTS = ["ann", "bo", "cy"];
const RUBRIC = 'title = "Essays"\n[[questions]]\nid = "explain"\nkind = "text"\npoints = 5\n';

/** A class with an essay each, which has been graded once with `flags`. */
function essayClass(files = {}, flags = () => []) {
  const essays = STUDENTS.map((id) => [`class/${id}.txt`, `explain: The essay of ${id}.`]);
  const dir = folder({ "rubric.toml": RUBRIC, ...Object.fromEntries(essays), ...files });
  const at = (name) => path.join(dir, name);
  const read = (name) => fs.readFileSync(at(name), "utf8");
  let saved = 0;
  const desk = {
    at,
    read,
    report: at("results/report.html"),
    regrade: (...more) =>
      grade([at("class"), "--rubric", at("rubric.toml"), "--out", at("results"), ...more]),
    essays: () => JSON.parse(read("results/results.json")).students.map(({ answers }) => answers[0]),
    /** Each essay's score, or `null` if it waits. */
    scores: () => desk.essays().map(({ score, pending }) => (pending ? null : score)),
    /** Saves the page's marks into the results folder, under a name such as a browser gives. */
    save: async (page) => fs.copyFileSync(await saveFile(page), at(`results/marks (${++saved}).csv`)),
  };
  desk.regrade(...flags(at));
  return desk;
}

/** Opens the marking dialog on a student's essay, and returns its fields. */
async function openEssay(page, id) {
  await page.keyboard.press("Escape");
  await button(page, "Mark answers").click();
  const dialog = page.getByRole("dialog");
  const shown = async () => (await dialog.locator(".essay").textContent()).match(/of (\w+)\./)[1];
  for (let now = await shown(); now !== id; now = await shown())
    await button(dialog, now < id ? "Next" : "Previous").click();
  return {
    dialog,
    points: dialog.getByLabel("Points, of 5"),
    comment: dialog.getByLabel("Comment for the student"),
  };
}

async function give(page, id, points) {
  await (await openEssay(page, id)).points.fill(String(points));
}

async function pointsShown(page, id) {
  return (await openEssay(page, id)).points.inputValue();
}

async function saveFile(page) {
  if (!(await page.getByRole("dialog").isVisible())) await button(page, "Mark answers").click();
  return downloaded(page, () => button(page.getByRole("dialog"), "Save the marks file").click());
}

/** Runs `use` on the report in two browsers that share nothing. */
function visitTwice(desk, use) {
  return visit(browser, desk.report, {}, (one) =>
    visit(browser, desk.report, {}, (other) => use(one, other)),
  );
}

test("a mark that is changed in the old tab after a regrade is kept", () => {
  const desk = essayClass();
  return visit(browser, desk.report, {}, async (page) => {
    await give(page, "ann", 4);
    await desk.save(page);
    desk.regrade();
    await give(page, "ann", 2.5);
    await page.reload();
    assert.equal(await pointsShown(page, "ann"), "2.5");
    await desk.save(page);
    desk.regrade();
    assert.deepEqual(desk.scores(), [2.5, null, null]);
  });
});

test("two markers who correct different essays of the merged report make two changes", () => {
  const desk = essayClass();
  return visitTwice(desk, async (one, other) => {
    for (const [first, second, points] of [
      ["ann", "bo", 4],
      ["bo", "ann", 1],
    ]) {
      await give(one, first, points);
      await give(other, second, points + 1);
      for (const page of [one, other]) await desk.save(page);
      desk.regrade();
      for (const page of [one, other]) await page.reload();
    }
    assert.deepEqual(desk.scores(), [2, 1, null]);
  });
});

test("independent marks conflict, and only points settle that", () => {
  const desk = essayClass();
  return visitTwice(desk, async (one, other) => {
    await give(one, "ann", 4);
    await give(other, "ann", 3);
    await desk.save(one);
    desk.regrade();
    await other.reload();
    const { dialog } = await openEssay(other, "ann");
    assert.match(await dialog.textContent(), /Your points conflict.*4 of 5.*marks \(1\)\.csv/s);
    await desk.save(other);
    desk.regrade();
    assert.match(desk.essays()[0].review, /conflict: 4 .* and 3 /);
    await other.reload();
    await (await openEssay(other, "ann")).comment.pressSequentially("Ask");
    await desk.save(other);
    desk.regrade();
    assert.match(desk.essays()[0].review, /conflict: 4 .* and 3 /);
    await one.reload();
    await give(one, "ann", 4);
    await desk.save(one);
    desk.regrade();
    assert.deepEqual([desk.scores()[0], desk.essays()[0].mark.comment], [4, "Ask"]);
  });
});

test("review.csv overrules a mark from the page, and the page overrules that", () => {
  const desk = essayClass();
  return visit(browser, desk.report, {}, async (page) => {
    await give(page, "ann", 4);
    await desk.save(page);
    desk.regrade();
    fs.appendFileSync(desk.at("results/review.csv"), "ann,explain,3\n");
    desk.regrade();
    await page.reload();
    assert.deepEqual([desk.scores()[0], await pointsShown(page, "ann")], [3, "3"]);
    await give(page, "ann", 4);
    await desk.save(page);
    desk.regrade();
    assert.equal(desk.scores()[0], 4);
  });
});

test("a comment without points is shown in another browser, and saved from it", () => {
  const desk = essayClass();
  const words = "See me;=1+1\n- soon";
  return visitTwice(desk, async (one, other) => {
    await (await openEssay(one, "ann")).comment.fill(words);
    desk.regrade("--marks", await saveFile(one));
    await other.reload();
    assert.equal(await (await openEssay(other, "ann")).comment.inputValue(), words);
    await give(other, "ann", 3);
    const marks = await saveFile(other);
    assert.match(fs.readFileSync(marks, "utf8"), /See me;'=1\+1\n'- soon/);
    desk.regrade("--marks", marks);
    assert.equal(desk.essays()[0].mark.comment, words);
  });
});

test("an emptied mark is taken back", () => {
  const desk = essayClass();
  return visit(browser, desk.report, {}, async (page) => {
    for (const id of ["ann", "bo"]) await give(page, id, 4);
    await desk.save(page);
    desk.regrade();
    await page.reload();
    await give(page, "ann", "");
    await desk.save(page);
    desk.regrade();
    assert.deepEqual(desk.scores(), [null, 4, null]);
  });
});

test("points such as 5/6 cannot be dismissed unnoticed, and nothing is saved until they are mended", () => {
  const desk = essayClass();
  return visit(browser, desk.report, {}, async (page) => {
    const { dialog, points } = await openEssay(page, "bo");
    await points.pressSequentially("5/6");
    await page.keyboard.press("Escape");
    for (const name of ["Close", "Next"]) await button(dialog, name).click();
    assert.match(await dialog.innerText(), /The essay of bo.*from 0 to 5/s);
    await button(dialog, "Save the marks file").click();
    await dialog.getByText("Not saved.").waitFor();
    await page.reload();
    const bar = page.getByLabel("Unsaved marks");
    assert.match(await bar.innerText(), /“5\/6” for bo on explain do not count/);
    await button(bar, "Correct the points").click();
    await page.keyboard.type("4");
    await desk.save(page);
    desk.regrade();
    assert.deepEqual(desk.scores(), [null, 4, null]);
  });
});

test("the report says that the browser holds marks until they are in its scores, saved or not", () => {
  const desk = essayClass();
  return visit(browser, desk.report, {}, async (page) => {
    const bar = page.getByLabel("Unsaved marks");
    assert.equal(await bar.isVisible(), false);
    for (const id of ["ann", "bo"]) await give(page, id, 4);
    await page.reload();
    assert.match(await bar.innerText(), /holds 2 marks that are not in these scores. 2 marks not saved yet/);
    const file = await downloaded(page, () => button(bar, "Save marks").click());
    assert.match(await bar.innerText(), /Saved 2 marks/);
    desk.regrade();
    await page.reload();
    assert.match(await bar.innerText(), /holds 2 marks that are not in these scores. Put the file/);
    desk.regrade("--marks", file);
    await page.reload();
    assert.equal(await bar.isVisible(), false);
  });
});

test("a saved file and its marks carry the marker's name, which is asked for once", () => {
  const desk = essayClass();
  return visitTwice(desk, async (one, other) => {
    const asked = [];
    one.on("dialog", (dialog) => (asked.push(dialog.message()), dialog.accept("Zoë O'Neil")));
    for (const id of ["ann", "bo"]) {
      await give(one, id, 4);
      assert.equal(path.basename(await saveFile(one)), "marks-Zoë-O-Neil.csv");
    }
    await desk.save(one);
    desk.regrade();
    assert.deepEqual([asked.length, desk.essays()[0].mark.marked_by], [1, ["Zoë O'Neil"]]);
    await give(other, "cy", 1);
    assert.match(path.basename(await saveFile(other)), /^marks-unsigned-\w{6}\.csv$/);
  });
});

test("a mark is undone, also one that was saved", () => {
  const desk = essayClass();
  return visit(browser, desk.report, {}, async (page) => {
    await give(page, "ann", 4);
    await give(page, "bo", 3);
    await give(page, "ann", 1);
    await desk.save(page);
    await button(page, "Undo").click();
    assert.equal(await page.getByLabel("Points, of 5").inputValue(), "4");
    await button(page, "Undo").click();
    assert.match(await page.locator("dialog[open] .essay").textContent(), /of bo/);
    await desk.save(page);
    desk.regrade();
    assert.deepEqual(desk.scores(), [4, null, null]);
  });
});

test("a mark that was typed for work that has changed since is listed and saved, and stays off the new work", () => {
  const desk = essayClass();
  return visit(browser, desk.report, {}, async (page) => {
    await give(page, "ann", 4);
    fs.writeFileSync(desk.at("class/ann.txt"), "explain: Another essay of ann.");
    desk.regrade();
    await page.reload();
    assert.match(await page.locator("#attention").innerText(), /work that has changed 1\s+ann, explain: 4/);
    assert.equal(await pointsShown(page, "ann"), "");
    await desk.save(page);
    desk.regrade();
    await page.reload();
    assert.deepEqual(desk.scores(), [null, null, null]);
    assert.match(await (await openEssay(page, "ann")).dialog.innerText(), /4.*then:\s+The essay of ann/s);
    assert.equal(await page.getByLabel("Unsaved marks").isVisible(), false);
  });
});

test("drafts stay with the work when the title and a prompt are mended, and reach no other class", () => {
  const desk = essayClass();
  const otherClass = essayClass({ "class/bo.txt": "explain: No essay of bo.", "class/cy.txt": "" });
  return visit(browser, desk.report, {}, async (page) => {
    await give(page, "ann", 4);
    fs.writeFileSync(desk.at("rubric.toml"), `${RUBRIC.replace("Essays", "Proofs")}prompt = "Why?"\n`);
    desk.regrade();
    await page.reload();
    assert.equal(await pointsShown(page, "ann"), "4");
    fs.writeFileSync(desk.report, otherClass.read("results/report.html"));
    await page.reload();
    assert.equal(await page.getByLabel("Unsaved marks").isVisible(), false);
    assert.equal(await pointsShown(page, "ann"), "");
  });
});

test("typing in one window leaves the other as it is, and neither loses a mark", () => {
  const desk = essayClass();
  return visit(browser, desk.report, {}, async (one) => {
    const other = await one.context().newPage();
    await other.goto(pathToFileURL(desk.report).href);
    const { dialog, points } = await openEssay(other, "bo");
    await give(one, "ann", 4);
    await other.getByText("1 mark not saved yet").first().waitFor();
    assert.match(await dialog.textContent(), /The essay of bo/);
    await points.fill("2");
    await one.getByText("2 marks not saved yet").first().waitFor();
    await desk.save(one);
    desk.regrade();
    assert.deepEqual(desk.scores(), [4, 2, null]);
  });
});

test("saved and unsaved marks follow their work when it is matched", () => {
  const roster = (at) => ["--roster", at("roster.csv")];
  const desk = essayClass({ "roster.csv": "id,name\n1,Xi Wu\n2,Uma Rao\n3,Ed Ek\n" }, roster);
  return visit(browser, desk.report, {}, async (page) => {
    await give(page, "ann", 4);
    await desk.save(page);
    await give(page, "bo", 2);
    const flags = [...roster(desk.at), ...STUDENTS.flatMap((id, at) => ["--match", `${id}=${at + 1}`])];
    assert.doesNotMatch(desk.regrade(...flags), /has changed/);
    await page.reload();
    await desk.save(page);
    desk.regrade(...flags);
    assert.deepEqual(desk.scores(), [4, 2, null]);
  });
});

test("an answer that is back in review shows why, and its earlier mark", () => {
  const desk = essayClass();
  return visit(browser, desk.report, {}, async (page) => {
    const { points, comment } = await openEssay(page, "ann");
    await points.fill("4");
    await comment.fill("Nearly there");
    await desk.save(page);
    fs.writeFileSync(desk.at("class/ann.txt"), "explain: Another essay of ann.");
    desk.regrade();
    await page.reload();
    const back = await openEssay(page, "ann");
    assert.equal(await back.points.inputValue(), "");
    assert.match(
      await back.dialog.textContent(),
      /before the answer or its question changed:4 .*Nearly there.*The essay of ann/,
    );
  });
});

test("the first release's marks file and the drafts of its page still apply", () => {
  const desk = essayClass();
  const prints = desk
    .read("results/report.html")
    .match(/(?<="fingerprints":")\w{16}/g)
    .map((digits) => `h${digits}`);
  const rows = [0, 1].map((at) => `"${STUDENTS[at]}","explain","4","Good","5","","${prints[at]}"\n`);
  const headings = "\ufeffstudent,question,points,comment,max,answer,fingerprint\n";
  fs.writeFileSync(desk.at("results/marks.csv"), headings + rows.join(""));
  desk.regrade();
  const stored = {
    [prints[0]]: { points: "4", comment: "Good", replaces: "null" },
    [prints[1]]: { points: "2,5", comment: "On second thoughts", replaces: "4,Good" },
    [prints[2]]: { points: "1", comment: "", replaces: "null" },
  };
  return visit(browser, desk.report, {}, async (page) => {
    await page.evaluate((text) => localStorage.setItem("marks Essays", text), JSON.stringify(stored));
    await page.reload();
    await page.getByText("2 marks not saved yet").first().waitFor();
    await desk.save(page);
    desk.regrade();
    assert.deepEqual(desk.scores(), [4, 2.5, 1]);
  });
});

test("through random marking, saving, regrading and reloading, the last mark stands or is in a conflict", async () => {
  const seen = { conflicts: 0, replacements: 0 };
  for (const seed of [1, 2, 3]) {
    let state = seed;
    const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
    const desk = essayClass();
    // The model: each mark with the marks that its marker's page knew of. Every mark has other points.
    const [inFolder, typed] = [new Set(), []];
    let inReport = [];
    const standing = (marks, id) =>
      [...new Set(marks)].filter((mark) => mark.id === id && !marks.some(({ knew }) => knew.has(mark)));
    const withKnown = (marks) => marks.flatMap((mark) => [mark, ...mark.knew]);

    await visitTwice(desk, async (...pages) => {
      const markers = pages.map((page) => ({ page, own: [], loaded: [] }));
      const known = ({ own, loaded }) => withKnown([...own, ...loaded]);
      const steps = {
        async mark(marker) {
          const id = pick(STUDENTS);
          const knew = new Set(known(marker).filter((mark) => mark.id === id));
          const mark = { id, points: (typed.length + 1) / 16, knew };
          await give(marker.page, id, mark.points);
          for (const list of [typed, marker.own]) list.push(mark);
        },
        async save(marker) {
          if (!(await marker.page.getByText("not in these scores").count())) return;
          await desk.save(marker.page);
          for (const mark of known(marker)) inFolder.add(mark);
        },
        regrade() {
          desk.regrade();
          inReport = [...inFolder];
          for (const [at, { score, review }] of desk.essays().entries()) {
            const points = standing(inReport, STUDENTS[at]).map((mark) => mark.points);
            const listed = [...(review ?? "").matchAll(/([\d.]+) \([^()]*marks/g)].map((found) =>
              Number(found[1]),
            );
            assert.deepEqual((review ? listed : [score]).sort(), points.sort(), `seed ${seed}: ${review}`);
            seen.conflicts += points.length > 1;
          }
        },
        async reload(marker) {
          await marker.page.reload();
          marker.loaded = inReport;
          const id = pick(STUDENTS);
          const [marks, { dialog, points }] = [standing(known(marker), id), await openEssay(marker.page, id)];
          // A marker's own draft stays in its field beside the marks that it conflicts with.
          const draft = marks.find((mark) => marker.own.includes(mark) && !inReport.includes(mark));
          const shown = marks.length === 1 ? marks[0] : draft;
          assert.equal(await points.inputValue(), String(shown?.points ?? ""), `seed ${seed}`);
          assert.equal(/conflict/.test(await dialog.textContent()), marks.length > 1, `seed ${seed}`);
        },
      };
      for (let step = 0; step < 40; step++)
        await steps[pick(["mark", "mark", "save", "save", "regrade", "reload", "reload"])](pick(markers));
      for (const marker of markers) await steps.save(marker);
      steps.regrade();
      for (const last of STUDENTS.flatMap((id) => typed.findLast((mark) => mark.id === id) ?? []))
        assert.ok(standing(inReport, last.id).includes(last), `seed ${seed}`);
      seen.replacements += typed.filter(({ knew }) => knew.size > 0).length;
    });
  }
  assert.ok(seen.conflicts > 0 && seen.replacements > 0, JSON.stringify(seen));
});
