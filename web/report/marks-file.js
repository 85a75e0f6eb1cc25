// The marks file that the page saves. src/course/marks/file.rs reads it.
import { readPoints } from "./marks.js";

const HEADINGS = "student,question,points,comment,reading,marked_by,answer,key";

/**
 * Quotes a CSV cell. Text that a spreadsheet would take for a formula gets a leading apostrophe, also where
 * a spreadsheet with another separator would begin a cell.
 * @param {string} text
 */
function csvCell(text) {
  const guarded = text.replace(/^(?=[' \n]*[=+\-@\t])|(?<=[;\t\n])(?=[' "]*[=+\-@])/g, "'");
  return `"${guarded.replaceAll('"', '""')}"`;
}

/** @param {Draft} draft */
function marksLine({ student, question, points, max, comment, reading, marker, answer, key, id, replaces }) {
  const history = [key, id, ...(replaces.length > 0 ? ["replaces", ...replaces] : [])].join(" ");
  const given = [readPoints(points, max) ?? "", comment.trim(), reading];
  const cells = [student, question, ...given, marker, answer, history];
  return `${cells.map(csvCell).join(",")}\n`;
}

/** @param {Draft[]} drafts */
export function marksFile(drafts) {
  return `\ufeff${HEADINGS}\n${drafts.map(marksLine).join("")}`;
}
