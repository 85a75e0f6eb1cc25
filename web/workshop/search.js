// The breadth-first search, shown one layer at a time.
import { barChart } from "../common/bars.js";
import { gallery, stepper } from "../common/board.js";
import { count, el, figures, fill, formatNumber, quiet, statusLine } from "../common/dom.js";

const LAYER_BOARDS_SHOWN = 120;

/**
 * Says how many of a layer's boards meet the goal.
 * @param {number} size @param {number} met
 */
function goalSentence(size, met) {
  if (size === 1) return met === 0 ? "It does not meet the goal." : "It meets the goal.";
  if (met === 0) return "None meets the goal.";
  return `${formatNumber(met)} of them ${met === 1 ? "meets" : "meet"} the goal.`;
}

/**
 * Shows what share of all arrangements can be reached by sliding.
 * @param {SearchWidget} search
 */
function reachedShare({ arrangements, reachable }) {
  if (!arrangements || !reachable)
    return quiet("The arrangements of this board are too many to write out as a number.");
  const [all, reached] = [BigInt(arrangements), BigInt(reachable)];
  const share = el("div", { class: "share", style: `--share:${Number((reached * 1000n) / all) / 10}%` });
  return el(
    "div",
    { class: "finding" },
    el("h3", {}, "Written down, and reached"),
    figures([
      ["All arrangements", formatNumber(all)],
      ["Reachable by sliding", formatNumber(reached)],
      ["Out of reach", formatNumber(all - reached)],
    ]),
    share,
  );
}

/** @param {WorkshopPuzzle} puzzle @param {SearchWidget} search */
export function layerSearch(puzzle, search) {
  const { sizes, goals, boards, isWhole } = search;
  const last = sizes.length - 1;
  const firstGoal = goals.findIndex((met) => met > 0);
  const numbers = el("div");
  const chart = el("div");
  const layerBox = el("div");
  const goalBox = el("div");
  const status = statusLine();

  /** @param {number} layer */
  function message(layer) {
    const size = `Layer ${layer} has ${count(sizes[layer], "board")}.`;
    const met = goalSentence(sizes[layer], goals[layer]);
    const first =
      layer === firstGoal
        ? ` No earlier layer has a goal board, so it takes ${count(layer, "move")} and no fewer.`
        : "";
    const end = isWhole
      ? " Every move from here leads to a board seen before: the search is over."
      : " The later layers are too large for this page.";
    return `${size} ${met}${first}${layer === last ? end : ""}`;
  }

  const steps = stepper(
    last,
    (layer) => {
      const seen = sizes.slice(0, layer + 1).reduce((sum, size) => sum + size);
      fill(
        numbers,
        figures([
          ["Layer", layer],
          ["Boards in it", formatNumber(sizes[layer])],
          ["Boards so far", formatNumber(seen)],
        ]),
      );
      const bars = sizes.map((size, at) => ({
        tick: String(at),
        spoken: `Layer ${at}: ${at <= layer ? count(size, "board") : "not searched yet"}`,
        value: at <= layer ? size : undefined,
        className: `${at === layer ? "current" : ""} ${goals[at] > 0 ? "marked" : ""}`,
      }));
      fill(chart, barChart("Boards in each layer", Math.max(...sizes), bars));
      status.show(message(layer), layer === firstGoal ? "good" : "");
      const shown = boards[layer]?.slice(0, LAYER_BOARDS_SHOWN) ?? [];
      const rest =
        shown.length === 0
          ? "The boards of this layer are too many to list."
          : `And ${formatNumber(sizes[layer] - shown.length)} more.`;
      fill(layerBox, gallery(shown, puzzle), shown.length < sizes[layer] && quiet(rest));
      const isFound = firstGoal >= 0 && layer >= firstGoal && search.firstGoals.length > 0;
      const title = el("h3", {}, `The first goal boards, in layer ${firstGoal}`);
      fill(goalBox, isFound && el("div", { class: "finding" }, title, gallery(search.firstGoals, puzzle)));
    },
    ["Layer 0", "Back", "Next layer", "Last layer"],
  );
  steps.go(0);
  // Print the last layer, so that the whole chart is on paper.
  addEventListener("beforeprint", () => {
    const layer = steps.at();
    steps.go(last);
    addEventListener("afterprint", () => steps.go(layer), { once: true });
  });
  const legend = quiet("Each bar counts the boards in one layer. Gold layers hold a goal board.");
  return el(
    "div",
    { class: "card", role: "group", "aria-label": "The search" },
    numbers,
    chart,
    legend,
    steps.node,
    status.node,
    layerBox,
    goalBox,
    reachedShare(search),
  );
}
