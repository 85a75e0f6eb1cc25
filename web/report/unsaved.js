// Saves the marks that are not in the scores, and shows a bar while there are any.
import { asFileName, button, count, download, el, fill } from "../common/dom.js";
import { marksFile } from "./marks-file.js";
import { isValid, randomHex } from "./marks.js";
import { fullName } from "./results.js";

export const NOT_KEPT = "This browser does not keep your marks. Download them before you close the page.";
const NEXT_STEP = "Put the file into the results folder, and grade again.";

/** Returns a sentence about typed points that cannot count, if there are any. @param {Marks} marks */
export function invalidPoints(marks) {
  const faulty = marks.faulty();
  if (!faulty) return null;
  const { student, question } = faulty;
  return `The points “${marks.markOf(faulty).points}” for ${fullName(student)} on ${question.id} do not count. They must be a number from 0 to ${question.max}.`;
}

/** Downloads the marks file, and returns what to tell the marker. @param {Marks} marks @returns {[string, Tone]} */
export function saveMarks(marks) {
  const [{ drafts }, invalid] = [marks, invalidPoints(marks)];
  if (invalid) return [`Not saved. ${invalid}`, "bad"];
  if (marks.held().length === 0) return ["There is nothing to save: every mark is in these scores.", ""];
  drafts.marker ||= prompt("What is your name? It signs your marks and names the file.") ?? "";
  const saved = marks.release("saved");
  // One marker's file must not take the place of another's, even if they gave no names.
  const name = `marks-${asFileName(drafts.marker) || `unsigned-${randomHex(3)}`}.csv`;
  download(name, marksFile(saved));
  return [`Saved ${count(saved.length, "mark")} as ${name}. ${NEXT_STEP}`, "good"];
}

/** Where the host applies marks at once, it tells only of those that cannot count. @param {ReportView} view @param {ReportHost} host */
export function unsavedBar({ marks, openMarking }, host) {
  const words = el("span", { role: "status" });
  const mend = button("Correct the points", () => openMarking(marks.faulty()));
  const save = button("Save marks", () => fill(words, saveMarks(marks)[0]));
  const node = el(
    "aside",
    { class: "unsaved row", "aria-label": "Unsaved marks" },
    words,
    el("span", { class: "row controls" }, mend, save),
  );
  const held = () => (host.apply ? [] : marks.held().filter(({ draft }) => isValid(draft)));
  const unsaved = () => held().filter(({ draft }) => draft.state !== "saved");
  const isAtRisk = () => unsaved().some(({ slot }) => !marks.drafts.isStored(slot));
  function update() {
    const [all, open, invalid] = [held().length, unsaved().length, invalidPoints(marks)];
    const sentences = [
      all > 0 &&
        `This browser holds ${count(all, "mark")} that ${all === 1 ? "is" : "are"} not in these scores.`,
      all > 0 && (open > 0 ? `${count(open, "mark")} not saved yet.` : NEXT_STEP),
      isAtRisk() && NOT_KEPT,
      invalid,
    ].filter(Boolean);
    fill(words, sentences.join(" "));
    [node.hidden, mend.hidden, save.hidden] = [
      sentences.length === 0,
      !invalid,
      all === 0 || Boolean(invalid),
    ];
  }
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault(), { signal: host.signal });
  update();
  return { node, update };
}
