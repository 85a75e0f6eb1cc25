// The marks given on this page: kept in the browser, and saved as a marks file.
import { download, followOtherTabs, recall, remember } from "../common/dom.js";
import { reviewCases, run } from "./results.js";

/** @typedef {{ points: string, comment: string }} Mark */

const MARKS_KEY = `marks ${run.rubric.title}`;
/** By fingerprint, so that a draft never passes to an answer that has changed. */
const drafts = recall(MARKS_KEY);
followOtherTabs(MARKS_KEY);

/** @param {ReviewCase} marked @returns {Mark} */
export function markOf({ marking: { fingerprint, given } }) {
  const { points, comment, replaces } = Object(drafts[fingerprint]);
  // A mark that reached the run after the draft was typed is the newer one.
  if (typeof points === "string" && replaces === String(given)) return { points, comment: String(comment) };
  return { points: String(given?.[0] ?? ""), comment: given?.[1] ?? "" };
}

/** False where the browser keeps nothing. @param {ReviewCase} marked @param {Mark} mark */
export function keepMark({ marking }, mark) {
  drafts[marking.fingerprint] = { ...mark, replaces: String(marking.given) };
  return remember(MARKS_KEY, drafts);
}

/** `""` for no mark, and `null` for one that cannot be given. @param {ReviewCase} marked */
export function pointsOf(marked) {
  const typed = markOf(marked).points.trim().replace(",", ".");
  if (typed === "") return "";
  return /^(\d+|\d*\.\d{1,4})$/.test(typed) && Number(typed) <= marked.question.max
    ? String(Number(typed))
    : null;
}

/** No spreadsheet may take it for a formula. @param {string} text */
function csvCell(text) {
  return `"${/^[' \n]*[=+\-@\t]/.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** Gives the number of rows. */
export function saveMarks() {
  const rows = reviewCases.flatMap((marked) => {
    const [points, comment] = [pointsOf(marked) ?? "", markOf(marked).comment.trim()];
    // `4,5` would be refused: it may be a decimal comma.
    const plain = /^\d+$/.test(points) && /^\d+$/.test(comment) ? `${points}.0` : points;
    const { student, question, answer, marking } = marked;
    return points || comment
      ? [[student.id, question.id, plain, comment, String(question.max), answer.text, marking.fingerprint]]
      : [];
  });
  const lines = rows.map((row) => `${row.map(csvCell).join(",")}\n`);
  download("marks.csv", `\ufeffstudent,question,points,comment,max,answer,fingerprint\n${lines.join("")}`);
  return rows.length;
}
