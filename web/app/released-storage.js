// Takes over what the released page kept: one homework, choices by the names of files, and the last class's marks.
import { loadStored, saveStored } from "../common/dom.js";
import { newClass } from "./school-class.js";

const [HOMEWORK, CHOICES, MARKS] = ["homework", "choices", "marks"].map((part) => `grade.html ${part}`);
const CLASS_ID = "released";

/** Makes a class of the stored homework, once. @param {import("./class-store.js").ClassStore} store */
export async function adoptReleasedHomework(store) {
  const { name, text, isEdited, isUnsaved } = loadStored(HOMEWORK);
  if (typeof name !== "string" || typeof text !== "string") return;
  const homework = { name, text, isEdited: isEdited === true, isUnsaved: isUnsaved === true };
  await store.update(
    CLASS_ID,
    (stored) => stored ?? { ...newClass("Earlier class", homework), id: CLASS_ID },
  );
  if (!store.refused.has(CLASS_ID)) localStorage.removeItem(HOMEWORK);
}

/** A browser numbers the second download of a file. @param {string} name */
function unnumbered(name) {
  return name.replace(/ ?\(\d+\)(?=\.\w+$|$)/, "");
}

/** @param {string} key @param {string[]} parts */
function forget(key, parts) {
  if (parts.length === 0) return;
  saveStored(
    key,
    Object.fromEntries(Object.entries(loadStored(key)).filter(([part]) => !parts.includes(part))),
  );
}

/**
 * Returns the choices that were made for files of these names, and a function to call once a class has stored them.
 * @param {ReadHomework} homework @param {string} submissions @param {string} roster
 */
export function releasedChoices({ title, questions }, submissions, roster) {
  const [stored, work, list] = [loadStored(CHOICES), unnumbered(submissions), unnumbered(roster)];
  const scopes = [
    ["roster", list],
    ["gradebook", title, list],
    ["class", title, work],
    ["columns", title, work, questions],
  ];
  const keys = scopes.map((scope) => JSON.stringify(scope)).filter((key) => key in stored);
  const { matches = {}, scale, ...rest } = Object.assign({}, ...keys.map((key) => stored[key]));
  delete rest.skipUnreviewed;
  const owners = Object.fromEntries(Object.entries(matches).map(([id, owner]) => [id, [owner]]));
  /** Not to scale was no choice then. @type {Partial<ClassChoices>} */
  const choices = { ...rest, scale: scale || null, matches: owners };
  return keys.length > 0 ? { choices, forget: () => forget(CHOICES, keys) } : null;
}

/**
 * Returns the marks file that was applied to these submissions, and a function to call once a record holds it.
 * @param {SchoolClass} entry @param {ChosenFiles} submissions
 */
export function releasedMarks({ id }, { name, files }) {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  for (const [identity, text] of Object.entries(loadStored(MARKS))) {
    const [wasName, wasCount, wasSize] = JSON.parse(identity);
    // Late work may have been added since, but only the class of the stored homework can count on that.
    const isSameSize = wasCount === files.length && wasSize === size;
    if (unnumbered(wasName) === unnumbered(name) && (isSameSize || id === CLASS_ID))
      return { text: String(text), forget: () => forget(MARKS, [identity]) };
  }
  return null;
}
