// The sheet of answers that the student hands in.

/**
 * Writes a label at the margin. An answer of several lines is indented below it, even its empty lines, so that
 * the grader takes none of them for a label; see src/reading/sheet/indented.rs.
 * @param {{ question: WorkshopQuestion, text(): string }} answer
 */
function sheetEntry({ question, text }) {
  // A NUL would make the sheet look like a binary file.
  const lines = text()
    .replaceAll("\0", "\ufffd")
    .split(/\r\n|[\n\v\f\r\u0085\u2028\u2029]/);
  if (lines.length === 1) return `${question.id}: ${lines[0]}`.trimEnd();
  const margin = question.form.input === "text" ? "  > " : "  ";
  return [`${question.id}:`, ...lines.map((line) => margin + line)].join("\n");
}

/** Returns a reminder of the questions that the sheet cannot answer, if there are any. @param {WorkshopData} lesson */
export function otherWork({ elsewhere }) {
  const ids = elsewhere.map(([id]) => id).join(", ");
  return ids ? [`The sheet is not all: hand in your own files for ${ids} too.`] : [];
}

/** @param {WorkshopData} lesson @param {string} name @param {Parameters<typeof sheetEntry>[0][]} answers */
export function sheetText(lesson, name, answers) {
  const oneLine = (/** @type {string} */ text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const prompts = [lesson.title, ...lesson.sheetHead, ...otherWork(lesson)].map(
    (line) => `#? ${oneLine(line)}\n`,
  );
  return `${[`${prompts.join("")}name: ${oneLine(name)}`, ...answers.map(sheetEntry)].join("\n\n")}\n`;
}

/**
 * Returns the sheet's file name, which a class run uses as the student's id.
 * @param {WorkshopData} lesson @param {string} name
 */
export function sheetName(lesson, name) {
  if (lesson.owner) return `${lesson.owner.file}.txt`;
  const safe = name.replace(/[<>:"/\\|?*~\p{C}\s]+/gu, " ").replace(/^[. ]+|[. ]+$/g, "");
  return `${[...safe].slice(0, 60).join("") || "answers"}.txt`;
}
