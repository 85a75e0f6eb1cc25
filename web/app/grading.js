// The sections in which a class is graded, marked and handed back.
import { withBoards } from "../common/board.js";
import { button, count, el, fill, linkButton, quiet } from "../common/dom.js";
import { mountReport } from "../report/report.js";
import { setViews } from "../sets/views.js";
import { activity } from "./activity.js";
import { adjustmentForms } from "./adjustments.js";
import { describeChoices, forQuestions, withEarlier } from "./choices.js";
import { ClassRun } from "./class-run.js";
import { EngineProblem } from "./engine.js";
import { remedyButton } from "./remedies.js";
import { handBackSection } from "./hand-back.js";
import { releasedChoices } from "./released-storage.js";
import { doubtAbout, traitsOf } from "./same-class.js";
import { isEqual, setupOf } from "./school-class.js";

/** What differs from the last grading, and how a teacher says that it is the same class and homework. */
const DOUBTS = {
  work: ["These files lack some of the work that was graded for", "It is the same class, with newer work"],
  puzzles: ["The puzzles are not those that were marked for", "I corrected this homework"],
  roster: ["This roster lacks most of the students of", "It is the same class"],
};

class Doubt extends Error {
  /** @param {keyof typeof DOUBTS} about */
  constructor(about) {
    super(about);
    this.about = about;
  }
}

/** How many photos and PDFs stay in memory after they were shown. */
const SCANS_KEPT = 40;

/** Gives the report a class's photos and PDFs, which are read when they are shown. @param {ClassRun} classRun @returns {Pick<ReportHost, "scanUrl">} */
function scanHost(classRun) {
  /** @type {string[]} */
  const urls = [];
  return {
    async scanUrl({ file, mediaType }) {
      const bytes = await classRun.scan(String(file));
      // With any other type, a student's file could open as a page of this site.
      const url = URL.createObjectURL(new Blob([bytes], { type: mediaType ?? "application/octet-stream" }));
      urls.push(url);
      for (const old of urls.splice(0, urls.length - SCANS_KEPT)) URL.revokeObjectURL(old);
      return url;
    },
  };
}

/**
 * @param {OpenClass} kept @param {Drafts} drafts @param {ReturnType<typeof import("./class-files.js").classFiles>} files
 * @param {ClassHost} host @param {AbortSignal} signal
 */
export function gradingSections(kept, drafts, files, host, signal) {
  const { entry } = kept;
  const stale = () =>
    host.reopen(
      { submissions: files.current().submissions },
      "This class was changed in another tab. Here it is as it is now.",
    );
  const classRun = new ClassRun(
    kept,
    { results: showResults, drafts: () => report?.finishedDrafts() ?? [], stale },
    signal,
  );
  const work = activity(classRun.engine);
  const handBack = handBackSection(classRun, kept);
  const forms = adjustmentForms(files.choose);
  const [notes, reportBox] = [el("div", { class: "how-read" }), el("div")];
  const outcome = el("div", { hidden: true }, notes, forms.node);
  const made = quiet();
  const notYet = quiet("The class’s report comes here, with the answers that wait for you.");
  /** It is `null` while it is being changed. @type {ReadHomework | null} */
  let homework = null;
  /** The submissions that are known to be this class's. @type {ChosenFiles | null} */
  let admitted = null;
  /** @type {ReturnType<typeof mountReport> | undefined} */
  let report;
  let [isGraded, summary, warningCount] = [false, "", 0];

  /** @param {ClassView} view */
  function showResults(view) {
    if (report) report.update(view.report);
    else
      report = mountReport(reportBox, view.report, drafts, {
        ...scanHost(classRun),
        apply: applyMarks,
        remedyButton,
        sets: setViews,
        signal,
      });
    summary = `Graded ${count(view.report.students.length, "student")} on “${view.report.run.rubric.title}”. `;
    warningCount = view.report.run.warnings.length;
    fill(
      notes,
      view.notes.map((note) => el(note.includes("\n") ? "pre" : "p", { class: "quiet" }, withBoards(note))),
    );
    forms.show(view, entry.choices);
    handBack.show(view, report.marks);
  }

  /** Results that are not of the chosen files are never on view. @param {boolean} is */
  function setGraded(is) {
    if (outcome.contains(document.activeElement)) work.node.focus({ preventScroll: true });
    isGraded = is;
    outcome.hidden = reportBox.hidden = !is;
    notYet.hidden = is;
    handBack.setReady(is);
  }

  /** Asks whether to go on in a new class. @param {Doubt | EngineProblem} why */
  function askAboutClass(why) {
    const { submissions, earlier } = files.current();
    const [isNewWork, last] = [submissions !== admitted, entry.graded];
    // The next homework is for the same students. For other work, only a list that was chosen for it goes along.
    const isNext = !isNewWork && isEqual(entry.roster, last?.roster ?? entry.roster);
    const list = (/** @type {"roster" | "groups"} */ role) =>
      isNext || !isEqual(entry[role], last?.[role]) ? entry[role] : null;
    const setup = { roster: list("roster"), groups: list("groups"), ...(isNext && { name: entry.name }) };
    const split = () => host.split(setup, isNewWork ? { submissions, earlier } : {});
    async function putBack() {
      if (last) await kept.change(setupOf(last));
      host.reopen({ submissions: admitted });
    }
    const [differs, isSame] = why instanceof Doubt ? DOUBTS[why.about] : [];
    const question = differs
      ? `${differs} “${entry.name}”. Another group or the next homework needs a new class, so that no mark is carried over.`
      : why.message;
    const answers = [
      button("Begin a new class", split, { class: "primary" }),
      isSame && button(isSame, () => regrade(true)),
      button("Go back", putBack),
    ];
    work.show([withBoards(question), el("span", { class: "row replies" }, answers)], "wait");
  }

  /** @param {ReadHomework} rubric @param {ChosenFiles} submissions @param {boolean} isVouchedFor @returns {import("./class-run.js").ClassInputs} */
  function inputsOf(rubric, submissions, isVouchedFor) {
    const released = releasedChoices(rubric, submissions.name, files.current().roster?.path ?? "");
    let choices = forQuestions(
      withEarlier(entry.choices, released?.choices ?? {}),
      rubric.questions.split(","),
    );
    return {
      request: () => ({ ...files.current(), rubric, submissions, choices }),
      admit(view) {
        const traits = traitsOf(view.report, rubric.puzzles);
        const hasMarks = entry.record !== null || drafts.all.size > 0;
        const doubt = doubtAbout(entry, traits, { hasMarks, isNewWork: submissions !== admitted });
        if (doubt && !isVouchedFor) throw new Doubt(doubt);
        [admitted, choices] = [submissions, view.choices];
        kept
          .change({ choices, graded: { ...setupOf(entry), choices, ...traits } })
          .then(() => kept.isAtRisk || released?.forget());
        showChoices();
      },
      onKept() {
        if (!files.current().earlier) return;
        kept.change({ isCarriedOn: true });
        files.dropEarlier();
      },
    };
  }

  function showChoices() {
    const chosen = describeChoices(entry.choices);
    const undo = linkButton("Undo my choices", files.forgetChoices);
    fill(made, chosen.length > 0 && [`You chose that ${chosen.join("; ")}. `, undo]);
  }

  /** @param {boolean} [isVouchedFor] Whether the teacher has said that it is the same class and homework. */
  function regrade(isVouchedFor = false) {
    const { submissions } = files.current();
    setGraded(false);
    showChoices();
    classRun.use(submissions && homework && inputsOf(homework, submissions, isVouchedFor));
    if (!submissions) return work.show(entry.graded && "Choose this class’s work again to see its marks.");
    if (!homework) return work.show("Waiting for the homework.");
    const grade = async () => {
      try {
        await classRun.settle();
      } catch (error) {
        if (error instanceof Doubt || (error instanceof EngineProblem && error.isOtherClass))
          return askAboutClass(error);
        throw error;
      }
      setGraded(true);
      return [
        summary,
        el("a", { href: "#mark" }, "Mark"),
        " what waits for you, then ",
        el("a", { href: "#hand-back" }, "hand back"),
        ".",
        warningCount > 0 && [" ", el("b", {}, `First read the report’s ${count(warningCount, "warning")}.`)],
      ];
    };
    work.perform("Grading", grade, files.choose);
  }

  function applyMarks() {
    if (isGraded) handBack.applyMarks();
  }

  // Another tab may have given marks meanwhile.
  addEventListener("focus", () => document.querySelector("dialog[open]") || applyMarks(), { signal });
  setGraded(false);
  classRun.engine.start();
  const nodes = [
    el(
      "section",
      { id: "grade" },
      el("h2", {}, "2. Grade"),
      el("div", { class: "card" }, files.node, work.node, outcome, made),
    ),
    el("section", { id: "mark" }, el("h2", {}, "3. Mark"), notYet, reportBox),
    handBack.node,
  ];
  /** @param {ReadHomework | null} next */
  function useHomework(next) {
    if (next?.text === homework?.text && next?.name === homework?.name) return;
    homework = next;
    if (next?.questions) files.showPrograms(next.hasPrograms);
    if (next?.title) kept.change({ title: next.title });
    regrade();
  }
  return { nodes, regrade: () => regrade(), useHomework };
}
