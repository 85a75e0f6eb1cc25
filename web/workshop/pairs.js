// Other pairs of tiles to exchange, on a board of their own.
import { gallery } from "../common/board.js";
import { formatNumber, el, figures, fill } from "../common/dom.js";
import { player } from "./player.js";
import { newPlay } from "./stored.js";

/** @param {WorkshopData} lesson @param {TilePair[]} pairs @param {number} ownPuzzle */
export function otherPairs(lesson, pairs, ownPuzzle) {
  const choice = el(
    "select",
    { change: show },
    pairs.map(({ tiles }) => el("option", {}, tiles.join(" and "))),
  );
  const facts = el("div", { class: "row spread heading", "aria-live": "polite" });
  const box = el("div", { class: "finding" });

  function show() {
    const pair = pairs[choice.selectedIndex];
    const puzzle = lesson.puzzles[pair.puzzle];
    const numbers = figures([
      ["Fewest moves", puzzle.optimum ?? "no route"],
      ["Shortest routes", formatNumber(BigInt(pair.routes))],
      ["First goal boards", pair.goalCount],
    ]);
    fill(facts, numbers, gallery(pair.firstGoals, puzzle));
    fill(box, player(lesson, puzzle, newPlay()));
  }
  choice.selectedIndex = Math.max(
    0,
    pairs.findIndex((pair) => pair.puzzle !== ownPuzzle),
  );
  show();
  return el(
    "div",
    { class: "card whole", role: "group", "aria-label": "Another pair of tiles" },
    el("label", { class: "row heading" }, "Exchange tiles", choice),
    facts,
    box,
  );
}
