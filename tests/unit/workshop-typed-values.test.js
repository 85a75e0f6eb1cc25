// A board that is pasted into a grid lands as it was written, or is refused.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseBoard } from "../../web/workshop/typed-values.js";

const SMALL = { start: [5, 0, 1, 4, 3, 2], columns: 3 };
const LARGE = { start: [...Array(12).keys()], columns: 4 };

for (const text of [
  "_ 5 2 / 4 1 3",
  "[[None, 5, 2], [4, 1, 3]]",
  "[[0 5 2]\n [4 1 3]]",
  "(0, 5, 2, 4, 1, 3)",
  "052413",
  "_52\n413\n",
  "０５２４１３",
  "- 5 2, 4 1 3",
  "\t5\t2\r\n4\t1\t3\r\n",
  "|  | 5 | 2 |\n|---|---|---|\n| 4 | 1 | 3 |",
  "┌───┬───┬───┐\n│   │ 5 │ 2 │\n│ 4 │ 1 │ 3 │\n└───┴───┴───┘",
])
  test(`${JSON.stringify(text)} lands`, () => assert.deepEqual(parseBoard(text, SMALL), [0, 5, 2, 4, 1, 3]));

for (const text of [
  "  5 2\n4 1 3",
  "Step 1:\n5   2\n4 1 3",
  "5   2\n4 1 3 h=3",
  "0 5\n2 4\n1 3",
  "0 5 2 4\n1 3",
  "-1 5 2 / 4 1 3",
  "0 5 2 / 4 1 3 / 6 7 8",
  "0 5 2",
  "10 52 41",
  "",
])
  test(`${JSON.stringify(text)} is refused`, () => assert.equal(parseBoard(text, SMALL), undefined));

test("where tiles have two digits, digits are never split", () => {
  assert.deepEqual(parseBoard("0 1 2 3\n4 5 6 7\n8 9 10 11", LARGE), LARGE.start);
  assert.equal(parseBoard("123456789101", LARGE), undefined);
});
