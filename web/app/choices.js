// The teacher's choices about how a class's files are read.

/** @type {ClassChoices} */
export const NO_CHOICES = Object.freeze({
  column: null,
  scale: null,
  assignment: null,
  sheet: null,
  dates: null,
  rosterColumns: {},
  readColumns: {},
  matches: {},
});

/** Returns the choices with the answers to the engine's questions. @param {ClassChoices} choices @param {ChoiceAnswer[]} answers @returns {ClassChoices} */
export function withAnswers(choices, answers) {
  const next = Object(structuredClone(choices));
  for (const [{ field, key }, value] of answers) {
    // The scale was chosen for the column.
    if (field === "column" && value !== next.column) next.scale = null;
    if (field === "nameColumn") next.readColumns[value] = "name";
    else if (field === "scale") next.scale = value === "true";
    else if (key === null) next[field] = value;
    else next[field] = { ...next[field], [key]: field === "matches" ? [value] : value };
  }
  return next;
}

/** Fills in from `earlier` whatever is not chosen. @param {ClassChoices} choices @param {Partial<ClassChoices>} earlier @returns {ClassChoices} */
export function withEarlier(choices, earlier) {
  const merged = Object.entries(choices).map(([field, own]) => {
    const other = Object(earlier)[field];
    return [field, own instanceof Object ? { ...other, ...own } : (own ?? other ?? null)];
  });
  return Object.fromEntries(merged);
}

/** What a spreadsheet's column can hold besides an answer. */
const OTHER_USES = ["", "name", "student", "timestamp", "attempt"];

/** Drops the columns that were given to questions which the homework no longer has. @param {ClassChoices} choices @param {string[]} questions */
export function forQuestions(choices, questions) {
  const uses = new Set([...OTHER_USES, ...questions]);
  const fitting = Object.entries(choices.readColumns).filter(([, use]) => uses.has(use));
  return { ...choices, readColumns: Object.fromEntries(fitting) };
}

/** Says each choice about the files in a few words. @param {ClassChoices} choices */
export function describeChoices({
  column,
  scale,
  assignment,
  sheet,
  dates,
  rosterColumns,
  readColumns,
  matches,
}) {
  return [
    column && `the scores go into “${column}”`,
    scale !== null && `the scores are ${scale ? "" : "not "}scaled to the column’s points`,
    assignment && `the assignment is “${assignment}”`,
    sheet && `the sheet is “${sheet}”`,
    dates && `dates are ${dates}`,
    ...Object.entries(rosterColumns).map(
      ([role, heading]) => heading && `the roster’s ${role} is in “${heading}”`,
    ),
    ...Object.entries(readColumns).map(
      ([letters, use]) => `column ${letters} is ${use ? `“${use}”` : "left out"}`,
    ),
    ...Object.entries(matches).map(
      ([work, owners]) => `“${work}” belongs to ${owners.join(" and ") || "nobody"}`,
    ),
  ].filter(Boolean);
}
