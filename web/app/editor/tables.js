// Reading a rubric's tables, whatever mistakes they have.

/** @param {unknown} value @returns {value is TomlTable} */
export function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {RubricTables | null} tables @param {RubricPath} path @returns {any} */
export function valueAt(tables, path) {
  return path.reduce((/** @type {any} */ value, step) => value?.[step], tables);
}

/** Returns a value as a list, as a rubric may give one thing in place of a list. @param {any} value @returns {any[]} */
export function listOf(value) {
  return [value ?? []].flat();
}

/** @param {RubricTables | null} tables @param {"questions" | "lesson"} key @returns {TomlTable[]} */
export function listed(tables, key) {
  return Array.isArray(tables?.[key]) ? tables[key].map((table) => (isTable(table) ? table : {})) : [];
}

/** @param {RubricTables | null} tables @param {"puzzles" | "searches" | "programs"} key @returns {[string, TomlTable][]} */
export function named(tables, key) {
  return isTable(tables?.[key]) ? Object.entries(tables[key]).filter(([, table]) => isTable(table)) : [];
}

/** @param {RubricTables | null} tables @param {"puzzles" | "searches"} key */
export function namesOf(tables, key) {
  return named(tables, key).map(([name]) => name);
}

/** Returns the puzzles that a question may be about. @param {TomlTable} question @param {RubricTables | null} tables @returns {string[]} */
export function puzzlesOf(question, tables) {
  const names = question.puzzle ?? question.puzzles ?? "all";
  return names === "all" ? namesOf(tables, "puzzles") : listOf(names);
}

/** Returns the id of each question that a table stands for. @param {TomlTable} question @param {RubricTables} tables */
export function idsOf(question, tables) {
  const id = String(question.id);
  const pattern = id.includes("{puzzle}") || !question.puzzles ? id : `${id}-{puzzle}`;
  const ids = puzzlesOf(question, tables).map((name) => pattern.replaceAll("{puzzle}", name));
  return pattern === id && !id.includes("{puzzle}") ? [id] : ids;
}

/** @param {RubricPath} path @param {RubricPath} start */
export function beginsWith(path, start) {
  return start.every((step, at) => step === path[at]);
}

/** @param {RubricPath} path @param {unknown} value Nothing removes it. @returns {RubricEdit} */
export function set(path, value) {
  return { path, value: value ?? null };
}
