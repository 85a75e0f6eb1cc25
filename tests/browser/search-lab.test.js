// The workshop's inputs and checks for questions about a search, and the widget that steps through one.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import {
  check,
  checkpoint,
  keyOf,
  marksOf,
  ownRoute,
  routeBox,
  rubricWith,
  saveAnswers,
  slide,
  typeBoard,
  verdict,
} from "./student.js";
import { button, gradeClass, handout, launch, visit } from "./support.js";

const browser = await launch();
after(() => browser.close());
const lab = handout("search-lab");

/** Types lines such as `1 2 / 3 _ f=4` into a list of boards. */
async function typeNodes(form, lines) {
  for (const [at, line] of lines.entries()) {
    const [board, ...figures] = line.split(/ (?=[ghf]=)/);
    const grid = form.getByRole("group", { name: `Board ${at + 1}`, exact: true });
    if ((await grid.count()) === 0) await button(form, "Add a board").click();
    await typeBoard(grid, board);
    for (const [name, value] of figures.map((figure) => figure.split("=")))
      await form.getByLabel(`${name} of board ${at + 1}`, { exact: true }).fill(value);
  }
}

test("the search lab, filled in through the page, earns full marks", () =>
  visit(browser, lab, {}, async (page) => {
    const key = keyOf("search-lab");
    await page.getByLabel("Your name").fill("Sam");
    for (const id of ["misplaced", "manhattan", "inversions", "astar-generated", "expanded"])
      await checkpoint(page, id).getByRole("textbox").fill(key[id][0]);
    for (const id of ["bfs-order", "astar-order"]) await typeNodes(checkpoint(page, id), key[id]);
    await typeNodes(checkpoint(page, "astar-open"), key["astar-open"].toReversed());
    for (const id of Object.keys(key).filter((id) => !["name", "route"].includes(id)))
      assert.equal(await check(checkpoint(page, id)), "That is right.", id);

    const [form, boards] = [checkpoint(page, "route"), key.route.filter((line) => line.includes("h="))];
    const cells = boards.map((line) => line.split(" h=")[0].split(/[ /]+/));
    await routeBox(page).fill(
      cells
        .slice(1)
        .map((board, at) => board[cells[at].indexOf("_")])
        .join(" "),
    );
    assert.match(await verdict(form), /is a shortest route.*Now give each of its figures/);
    for (const [step, line] of boards.entries())
      await form
        .getByLabel(step === 0 ? "h of the start" : `h after move ${step}`, { exact: true })
        .fill(line.split("h=")[1]);
    await form.getByLabel("The route's cost").fill("25");
    assert.match(await verdict(form), /not right yet: “The route's cost”/);
    await form.getByLabel("The route's cost").fill("26");
    await page.reload();
    assert.match(await verdict(form), /Its figures are right/);
    assert.equal(await page.locator(".certificate").count(), 1);

    const [student] = gradeClass(path.dirname(await saveAnswers(page)), "--rubric", "search-lab").results()
      .students;
    assert.deepEqual(
      [student.score, student.answers.filter(({ verdict, review }) => verdict !== "correct" || review)],
      [40, []],
    );
  }));

test("a board is put into the middle of an order, and another is taken out", () =>
  visit(browser, lab, {}, async (page) => {
    const [form, right] = [checkpoint(page, "astar-order"), keyOf("search-lab")["astar-order"]];
    await typeNodes(form, [right[0], right[0], ...right.slice(1).toSpliced(1, 1)]);
    assert.match(await check(form), /Board 2 is not expanded next/);
    await button(form, "Remove board 1").click();
    await button(form, "Insert before board 3").click();
    await page.keyboard.type(right[2]);
    await page.reload();
    assert.equal(await check(form), "That is right.");
  }));

test("the search lab is done with output in the format that it asks for, and earns its marks", () =>
  visit(browser, lab, {}, async (page) => {
    const [key, form] = [keyOf("search-lab"), checkpoint(page, "route")];
    const boards = key.route.filter((line) => line.includes("h="));
    await routeBox(page).fill([...boards, "cost: 26", `nodes expanded: ${key.expanded[0]}`].join("\n"));
    await checkpoint(page, "expanded").getByRole("textbox").fill(key.expanded[0]);
    assert.equal(await form.locator(".badge.good").textContent(), "✓ Done");
    assert.equal(await form.getByRole("textbox").count(), 1);
    const { route, expanded } = marksOf(await saveAnswers(page), "search-lab");
    assert.deepEqual([route.score, expanded.score], [16, 4]);
  }));

test("a route's figures are checked and read back, in every notation and with tile costs", () => {
  const ids = ["tiles", "directions", "boards"];
  const question = (id) =>
    `{ id = "${id}", kind = "route", notation = "${id}", heuristic = "manhattan", values = ["cost", "depth", "g", "h", "f"], points = { goal = 1, values = 1 } }`;
  const rubric = rubricWith(`puzzles.main = { start = "1 _ 2 / 4 5 3", goal = "* 2 3 / * * *", cost = "tile" }
questions = [${ids.map(question)}, { id = "cost", kind = "legal-moves", points = 1 }]`);
  // For each board g, h and f, and then the cost and the depth.
  const figures = [0, 5, 5, 2, 3, 5, 5, 0, 5, 5, 2];
  return visit(browser, handout(rubric), {}, async (page) => {
    for (const id of ids) {
      await ownRoute(page).getByLabel("Route for").selectOption(id);
      await slide(ownRoute(page), "2 3");
      const fields = checkpoint(page, id)
        .getByRole("group", { name: "The route's figures" })
        .getByRole("textbox");
      for (const [at, figure] of figures.entries()) await fields.nth(at).fill(String(figure));
      assert.match(await verdict(checkpoint(page, id)), /Its figures are right/);
    }
    const marks = marksOf(await saveAnswers(page), rubric);
    assert.deepEqual(
      [...ids, "cost"].map((id) => marks[id].verdict),
      ["correct", "correct", "correct", "missing"],
    );

    await checkpoint(page, "tiles").getByLabel("h after move 1").fill("1");
    assert.match(await verdict(checkpoint(page, "tiles")), /not right yet: “h after move 1”/);
    assert.equal(marksOf(await saveAnswers(page), rubric).tiles.verdict, "partial");
  });
});

test("where a search's own route is asked for, a shorter one is wrong and does not replace it", () => {
  const rubric = rubricWith(`puzzles.main.start = "1 2 / _ 3"
searches.deep = { algorithm = "dfs", repeats = "parent" }
questions = [{ id = "route", kind = "route", search = "deep", points = 1 }]`);
  return visit(browser, handout(rubric), {}, async (page) => {
    const form = checkpoint(page, "route");
    await routeBox(page).fill("3");
    assert.match(await verdict(form), /finds another route: they part at move 1/);
    await routeBox(page).fill("");
    await slide(ownRoute(page), keyOf(rubric).route[0]);
    assert.doesNotMatch(await ownRoute(page).innerText(), /shorter/);
    await button(ownRoute(page), "Restart").click();
    await slide(ownRoute(page), "3");
    assert.match(await verdict(form), /11 moves. That is the route that the search finds/);
    assert.equal(marksOf(await saveAnswers(page), rubric).route.verdict, "correct");
  });
});

test("the steps of a search show the node taken and the open list that the key gives", () =>
  visit(browser, lab, {}, async (page) => {
    const [steps, key] = [page.getByRole("group", { name: "The steps of A* search" }), keyOf("search-lab")];
    const nodes = (selector) =>
      steps
        .locator(selector)
        .evaluateAll((all) =>
          all.map((node) => `${node.firstChild.ariaLabel} ${node.children[1].textContent.trim()}`),
        );
    const taken = [];
    while (await button(steps, "Next node").isEnabled()) {
      await button(steps, "Next node").press("Enter");
      taken.push(...(await nodes(".taken")));
      if (taken.length !== 2) continue;
      assert.deepEqual(
        (await nodes("li")).map((node) => node.replace(/ g=\d+ h=\d+/, "")),
        key["astar-open"],
      );
      assert.equal((await nodes("li.new")).length, 3);
    }
    assert.deepEqual(taken.map((node) => node.split(" g=")[0]).slice(0, -1), key["astar-order"]);
    assert.deepEqual(
      [taken[0], taken.at(-1)],
      ["2 8 3 / 1 6 4 / 7 _ 5 g=0 h=4 f=4", "1 2 3 / 8 _ 4 / 7 6 5 g=5 h=0 f=5"],
    );
    assert.match(await verdict(steps), /It meets the goal. The search has found the goal/);
  }));

test("the plain lesson steps through a long search as far as it has room, and shows no hidden puzzle", () => {
  const text = `puzzles.secret = { start = "8 6 7 / 2 5 4 / 3 _ 1", hidden = true }
puzzles.main.start = "7 2 4 / 5 _ 6 / 8 3 1"
searches.wide.algorithm = "bfs"
questions = [{ id = "on-{puzzle}", kind = "expansion-order", search = "wide", first = 2, puzzles = "all", points = 1 }]`;
  const [practice, assessment] = ["practice", "assessment"].map((purpose) =>
    handout(rubricWith(text, purpose)),
  );
  const dataOf = (file) =>
    fs
      .readFileSync(file, "utf8")
      .match(/id="data">.*/)[0]
      .replace(/"digits":"[^"]*"/g, "");
  for (const file of [practice, assessment])
    assert.doesNotMatch(dataOf(file), /secret|8\W+6\W+7\W+2\W+5\W+4/);
  assert.doesNotMatch(dataOf(assessment), /"(right|steps|states)":/);
  return visit(browser, practice, {}, async (page) => {
    const steps = page.getByRole("group", { name: "The steps of breadth-first search" });
    await button(steps, "Last").click();
    assert.match(await steps.innerText(), /Step 100:.*no room for more steps[^]*And \d+ more/);
  });
});
