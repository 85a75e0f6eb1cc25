// The names that a teacher types in place of a roster, and how many starts they need.

/** Starts are drawn for each student alone, so a class needs several times as many as it has students. */
const STARTS_PER_STUDENT = 4;
export const USUAL_CLASS = 30;

/**
 * Reads names, one on each line or with commas. Lines that each have one comma, as in `Díaz, Ana`, are one name each.
 * @param {string} text
 */
export function readNames(text) {
  const split = (/** @type {string} */ line) =>
    line
      .split(/[,;，、]/)
      .map((name) => name.trim().replaceAll(/\s+/g, " "))
      .filter(Boolean);
  const lines = text.split(/[\r\n]/).map((line) => split(line.replace(/^\s*(\d+[.)]|[-•*])\s/, "")));
  const filled = lines.filter((names) => names.length > 0);
  const isSurnameFirst = filled.length > 1 && filled.every((names) => names.length === 2);
  return isSurnameFirst ? filled.map((parts) => parts.join(", ")) : filled.flat();
}

/** @param {string[]} names */
export function rosterOf(names) {
  return ["name", ...names.map((name) => `"${name.replaceAll('"', '""')}"`), ""].join("\n");
}

/** Returns the names in a text that `rosterOf` wrote. @param {string} roster */
export function namesIn(roster) {
  return roster
    .split("\n")
    .slice(1, -1)
    .map((cell) => cell.slice(1, -1).replaceAll('""', '"'));
}

/**
 * Returns the least variety that gives a class enough starts, or else the most. Renumbering comes first, since it
 * keeps the difficulty.
 * @param {Pick<SeededStarts, "pools" | "renumberings">} starts @param {number} students
 */
export function enoughVariety({ pools, renumberings }, students) {
  const isEnough = (/** @type {number} */ pool) => pool >= STARTS_PER_STUDENT * students;
  if (pools.length === 0 || isEnough(pools[0])) return { renumber: false, spread: 0 };
  const spread = pools.findIndex((pool) => isEnough(pool * renumberings));
  return { renumber: renumberings > 1, spread: spread < 0 ? pools.indexOf(pools[pools.length - 1]) : spread };
}
