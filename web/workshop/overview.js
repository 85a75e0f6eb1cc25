// An overview of the puzzles: their starts, goals and rules.
import { captioned } from "../common/board.js";
import { el, formatList, quiet } from "../common/dom.js";
import { tilesAmong } from "../common/puzzle.js";
import { startToCopy } from "./given.js";

/**
 * The rules that differ from puzzle to puzzle.
 * @param {WorkshopPuzzle} puzzle
 */
function ownRules({ goal, mover, costsTile }) {
  return [
    goal.includes(null)
      ? "Gold tiles have a fixed target: they must end where the goal shows them. A ∗ may hold anything."
      : "Every tile must end where the goal shows it.",
    mover === "tile"
      ? "“Left” means that a tile slides left, so the blank goes right."
      : "“Left” means that the blank goes left, so a tile slides right.",
    costsTile ? "A slide costs the number on its tile." : "Each slide counts as one move.",
  ];
}

/** @param {WorkshopPuzzle[]} puzzles */
export function puzzleOverview(puzzles) {
  const isAlone = puzzles.length === 1;
  const common = ownRules(puzzles[0]);
  const hasExceptions = puzzles.some((puzzle) => String(ownRules(puzzle)) !== String(common));
  const drawn = puzzles.map((puzzle) => {
    const className = isAlone ? "large" : "";
    const own = ownRules(puzzle).filter((rule) => !common.includes(rule));
    const free = tilesAmong(puzzle.start).filter((tile) => !puzzle.goal.includes(tile));
    return el(
      "div",
      {},
      !isAlone && el("h3", {}, puzzle.name),
      el(
        "div",
        { class: "start-to-goal" },
        captioned("Start", puzzle.start, puzzle, className),
        el("span", { "aria-hidden": "true" }, "→"),
        captioned("Goal", puzzle.goal, puzzle, className),
      ),
      startToCopy(puzzle),
      free.length > 0 && quiet(`Free to end anywhere: ${formatList(free)}.`),
      own.length > 0 && quiet(own.join(" ")),
    );
  });
  const rules = [
    "A tile slides into a blank that shares a side with it. It cannot go across a corner, jump, or be lifted.",
    ...common,
  ];
  return el(
    "div",
    { class: `card overview whole ${isAlone ? "" : "several"}` },
    drawn,
    el(
      "div",
      { class: "rules" },
      el("h3", {}, hasExceptions ? "The rules, unless a puzzle says otherwise" : "The rules"),
      el(
        "ul",
        {},
        rules.map((rule) => el("li", {}, rule)),
      ),
    ),
  );
}
