// A line plot of one measure against the optimum.
import { el } from "../common/dom.js";

const [WIDTH, HEIGHT] = [280, 180];
/** The edges of the area within the axes. */
const [LEFT, RIGHT, TOP, BOTTOM] = [46, 270, 10, 140];
/** Values that are so many times apart get a log axis. */
const WIDE_SPAN = 100;
const TICK = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @typedef {[optimum: number, value: number][]} Line */

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** Returns about five round numbers that span a range. @param {number} least @param {number} most @param {number} finest */
function roundTicks(least, most, finest) {
  const rough = Math.max((most - least) / 5, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, at) => (first + at) * step);
}

/** Places values between two edges, at the first and the last tick. @param {number[]} ticks @param {number} from @param {number} to */
function scale(ticks, from, to) {
  return (/** @type {number} */ value) =>
    from + ((value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0])) * (to - from);
}

/**
 * Draws `main` over the `faint` lines. It is hidden from screen readers, which have the table.
 * @param {import("./views.js").Measure} measure @param {Line} main @param {Line[]} faint
 */
export function plot({ title, top, mayBeLog }, main, faint) {
  const points = [main, ...faint].flat();
  const [optima, values] = [points.map(([x]) => x), points.map(([, y]) => y).filter((y) => y > 0)];
  const [least, most] = [Math.min(...values), Math.max(0, ...values)];
  const isLog = mayBeLog && most / least >= WIDE_SPAN;
  const xTicks = roundTicks(Math.min(...optima), Math.max(...optima), 1);
  const yTicks = isLog
    ? roundTicks(Math.log10(least), Math.log10(most), 1)
    : roundTicks(0, top ?? (most || 1), 0);
  const [x, y] = [scale(xTicks, LEFT, RIGHT), scale(yTicks, BOTTOM, TOP)];
  /** A log axis has no place for a zero. @param {Line} line */
  const placed = (line) =>
    line.filter(([, it]) => !isLog || it > 0).map(([at, it]) => [x(at), y(isLog ? Math.log10(it) : it)]);
  const drawn = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
    ...yTicks.flatMap((tick) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: y(tick), y2: y(tick) }),
      svg("text", { x: LEFT - 7, y: y(tick) + 4, class: "value" }, TICK.format(isLog ? 10 ** tick : tick)),
    ]),
    ...xTicks.map((tick) => svg("text", { x: x(tick), y: BOTTOM + 17 }, String(tick))),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 5 }, "Fewest moves to the goal"),
    ...faint.map((line) => svg("polyline", { points: placed(line).join(" "), class: "faint" })),
    svg("polyline", { points: placed(main).join(" ") }),
    ...placed(main).map(([cx, cy]) => svg("circle", { cx, cy, r: 2.5 })),
  );
  return el("figure", { class: "plot" }, el("figcaption", {}, title, isLog && ", log scale"), drawn);
}
