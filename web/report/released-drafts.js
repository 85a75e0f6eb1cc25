// Takes over the drafts of the released reports. They kept them by the homework's title and the answer's fingerprint.
import { loadStored, saveStored } from "../common/dom.js";
import { draftFor, randomHex, readPoints } from "./marks.js";

const FINGERPRINT_DIGITS = 16;
/** Each old draft goes to one class only. The rest of the old storage is left as it is. */
const ADOPTED_KEY = "adopted marks";

/** Whether a key of the browser's storage holds what a released report kept. @param {string} key */
export function isReleasedReportKey(key) {
  return /^(typed marks:|marking place:|marks) /.test(key) || key === ADOPTED_KEY;
}

/** The second release kept a list, whose last draft counts. @param {Case} marked @param {unknown[]} stored @returns {Draft} */
function fromSecondRelease(marked, stored) {
  const { name, points, comment, marker, replaces, state } = Object(stored.at(-1));
  const id = `${name}:${readPoints(points, marked.question.max) ?? points}`;
  return {
    ...draftFor(marked),
    id,
    points,
    comment,
    reading: "",
    marker,
    replaces,
    state: state === "written" ? "sent" : state,
  };
}

/**
 * In the first release, `replaces` is the points and the comment that the answer had, as in `4,Good`.
 * @param {Case} marked @param {unknown} stored @returns {Draft | null}
 */
function fromFirstRelease(marked, stored) {
  const { points, comment, replaces: replaced } = Object(stored);
  const given = marked.answer.marking?.marks ?? [];
  const withText = (/** @type {string} */ text) =>
    given.filter((mark) => `${mark.points ?? ""},${mark.comment}` === text);
  if (withText(`${readPoints(points, marked.question.max)},${comment.trim()}`).length > 0) return null;
  const replaces = withText(replaced).map(({ id }) => id);
  if (!points && !comment && replaces.length === 0) return null;
  return {
    ...draftFor(marked),
    id: `m${randomHex(6)}`,
    points,
    comment,
    reading: "",
    marker: "",
    replaces,
    state: "typed",
  };
}

/** @param {Marks} marks */
export function adoptReleasedDrafts({ results, drafts }) {
  const { rubric, questions } = results.run;
  const adopted = loadStored(ADOPTED_KEY);
  const stored = { ...loadStored(`marks ${rubric.title}`), ...loadStored(`typed marks: ${rubric.title}`) };
  const nameOf = (/** @type {string} */ key) =>
    `${rubric.title} ${key} ${Object(Object(stored[key]).at?.(-1)).name ?? ""}`;
  const open = new Set(Object.keys(stored).filter((key) => !adopted[nameOf(key)]));
  if (open.size === 0) return;
  const found = results.findCases().flatMap((marked) => {
    const from = questions.indexOf(marked.question) * FINGERPRINT_DIGITS;
    const prints = [
      `h${marked.student.fingerprints.slice(from, from + FINGERPRINT_DIGITS)}`,
      marked.answer.marking?.formerly ?? "",
    ];
    const keys = [...prints.map((print) => `${print} ${marked.question.id}`), ...prints].filter((key) =>
      open.has(key),
    );
    return keys.length > 0 ? [{ marked, keys }] : [];
  });
  // A mark for work on paper fits any class's pupil with that id, so it goes where the other drafts go.
  const hasWork = found.some(({ marked }) => marked.answer.text || marked.student.scans);
  if (!hasWork && found.flatMap(({ keys }) => keys).length < open.size) return;
  /** @type {Record<string, Draft | null>} */
  const changed = {};
  for (const { marked, keys } of found.filter(({ marked }) => !drafts.all.has(marked.slot))) {
    const old = stored[keys[0]];
    if (!Array.isArray(old)) changed[marked.slot] = fromFirstRelease(marked, old);
    else if (old.length > 0) changed[marked.slot] = fromSecondRelease(marked, old);
  }
  drafts.store(changed);
  for (const { marked, keys } of found)
    for (const key of keys) adopted[nameOf(key)] = drafts.isStored(marked.slot);
  saveStored(ADOPTED_KEY, adopted);
}
