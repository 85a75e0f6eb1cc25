// report.html: the report of the results that Rust wrote into the page.
import { pageData } from "../common/dom.js";
import { Drafts } from "./drafts.js";
import { mountReport } from "./report.js";

/** @param {SetViews} [sets] */
export function mountOwnData(sets) {
  const data = /** @type {ReportData} */ (pageData());
  mountReport(document.body, data, new Drafts(data.run.record).watch(), {
    scanUrl: async ({ file }) => String(file).split("/").map(encodeURIComponent).join("/"),
    sets,
  });
}
