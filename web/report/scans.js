// A student's photos and PDFs, one below the other.
import { count, el, formatList, linkButton } from "../common/dom.js";

const MOST_NAMED = 5;

/** @param {string} url @param {string} path */
function photo(url, path) {
  const image = el("img", { src: url, alt: `The photo ${path}`, loading: "lazy" });
  const frame = el("div", { class: "photo" }, image);
  image.addEventListener("error", () => {
    const advice =
      "This browser cannot show the picture, or its copy is missing. Choose “Open” to try another program.";
    frame.replaceWith(el("p", { class: "note wait" }, advice));
  });
  let quarters = 0;
  function turn() {
    quarters = (quarters + 1) % 4;
    image.style.rotate = `${90 * quarters}deg`;
    frame.classList.toggle("sideways", quarters % 2 === 1);
    frame.style.setProperty("--sideways", `${image.naturalHeight} / ${image.naturalWidth}`);
  }
  return { node: frame, turn: linkButton("Turn", turn) };
}

/** A browser without a viewer, as on a phone, would download a PDF in a frame unasked. @param {string} url @param {string} path */
function pdf(url, path) {
  const node = navigator.pdfViewerEnabled
    ? el("iframe", { src: `${url}#view=FitH&navpanes=0`, title: `The PDF ${path}`, loading: "lazy" })
    : el("p", { class: "note" }, "This browser shows no PDF within a page. Choose “Open”.");
  return { node, turn: null };
}

/** @param {ReportScan} scan @param {string} number @param {ReportHost} host */
function scanFigure(scan, number, host) {
  const name = el("span", {}, number, el("bdi", {}, scan.path));
  const caption = el("figcaption", { class: "row spread" }, name);
  const figure = el("figure", {}, caption);
  /** @param {string} url */
  function show(url) {
    const { node, turn } = (scan.mediaType === "application/pdf" ? pdf : photo)(url, scan.path);
    const open = el("a", { href: url, target: "_blank" }, "Open");
    caption.append(el("span", { class: "row controls" }, turn, open));
    figure.append(node);
  }
  const failed = el("p", { class: "note wait" }, "This file could not be read. Look among the submissions.");
  host.scanUrl(scan).then(show, () => figure.append(failed));
  return figure;
}

/** @param {ReportScan[]} scans @param {ReportHost} host */
export function scansView(scans, host) {
  const shown = scans.filter(({ file }) => file);
  const others = scans.filter(({ file }) => !file).map(({ path }) => path);
  if (others.length > MOST_NAMED) others.push(count(others.splice(MOST_NAMED - 1).length, "more file"));
  return el(
    "div",
    { class: "scans", role: "group", "aria-label": "Photos and PDFs", tabindex: 0 },
    others.length > 0 &&
      el("p", { class: "note wait" }, `Not shown here: ${formatList(others)}. Look among the submissions.`),
    shown.map((scan, at) => scanFigure(scan, shown.length > 1 ? `${at + 1} of ${shown.length}: ` : "", host)),
  );
}
