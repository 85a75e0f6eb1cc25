// The files of the class that is graded, and the teacher's choices about them.
import { withBoards } from "../common/board.js";
import { el, fill, linkButton, quiet } from "../common/dom.js";
import { NO_CHOICES, withAnswers } from "./choices.js";
import { fromKept, toKept } from "./kept-file.js";
import { asChoice, filePicker, partsOf } from "./pickers.js";

const RUNS_NOTHING =
  "This page runs no programs. To mark them, run the `grade` command on Linux with the same homework and work. Then choose its results folder under “Carry on from earlier marks”. Your marks stay, and this class keeps the programs’ outputs.";

/** @typedef {"submissions" | "roster" | "groups" | "earlier"} FileRole */

/** @param {ChosenFile[]} part @param {RegExp} ending */
function isFileOf(part, ending) {
  return !part[0].path.includes("/") && ending.test(part[0].path);
}

/** @param {ChosenFile[]} part */
function isPacked(part) {
  return part[0].path.includes("/") || isFileOf(part, /\.zip$/i);
}

/** @param {ChosenFile[]} part */
function isSheet(part) {
  return isFileOf(part, /\.(csv|xlsx|ods)$/i);
}

/** @param {ChosenFiles} earlier */
function holdsResults({ isFolder, name }) {
  return isFolder || /\.zip$/i.test(name);
}

/**
 * Sorts what was chosen as the submissions. Beside one zip, folder or spreadsheet there may be a rubric, and beside one
 * zip or folder a roster, if its name says so: any other spreadsheet may be a form's responses. The engine sorts
 * the rest.
 * @param {ChosenFile[]} files
 */
function sortChosen(files) {
  const parts = partsOf(files);
  const packed = parts.find(isPacked);
  const sheet = parts.find(isSheet);
  const rubric = parts.find((part) => isFileOf(part, /\.toml$/i));
  if (parts.length > [packed, sheet, rubric].filter(Boolean).length) return { submissions: files };
  if (packed && sheet && !/roster|grade(s|book)|student.?list|class.?list/i.test(sheet[0].path))
    return { submissions: [...packed, ...sheet], rubric };
  return { submissions: packed ?? sheet, roster: packed && sheet, rubric };
}

/** Splits submissions that are one zip or folder and one spreadsheet, which may be a roster. @param {ChosenFiles | null} submissions */
function withSheetAsRoster(submissions) {
  const parts = submissions && !submissions.isFolder ? partsOf(submissions.files) : [];
  const [packed, sheet] = [parts.find(isPacked), parts.find(isSheet)];
  return parts.length === 2 && packed && sheet && { submissions: asChoice(packed), roster: asChoice(sheet) };
}

/**
 * @param {OpenClass} kept @param {ClassHost} host @param {() => void} onChange
 * @param {(files: ChosenFiles, isOptional: boolean) => void} openRubric For a rubric that comes with the class's files.
 */
export function classFiles(kept, host, onChange, openRubric) {
  const { entry } = kept;
  /** @type {Record<FileRole, ChosenFiles | null>} */
  const chosen = {
    submissions: null,
    roster: fromKept(entry.roster),
    groups: fromKept(entry.groups),
    earlier: null,
  };

  const rosterOffer = el("div");
  const programsNote = el("p", { class: "note", hidden: true }, withBoards(RUNS_NOTHING));

  let hasPrograms = false;

  /** @param {boolean} has Whether the homework has programs. */
  function showPrograms(has) {
    if (has && !hasPrograms && !entry.runs) more.open = true;
    programsNote.hidden = !(hasPrograms = has);
  }

  function showChosen() {
    for (const [role, picker] of Object.entries(pickers)) picker.show(chosen[/** @type {FileRole} */ (role)]);
    const split = withSheetAsRoster(chosen.submissions);
    const onPaper = { name: "work on paper", isFolder: true, files: [] };
    fill(
      rosterOffer,
      chosen.roster &&
        !chosen.submissions &&
        el(
          "p",
          {},
          linkButton("Everyone answered on paper", () => set({ submissions: onPaper })),
        ),
      split &&
        quiet(
          el("bdi", {}, split.roster.name),
          " is read as students’ answers. Is it your list of students, or a gradebook? ",
          linkButton("Use it as the roster", () => set(split)),
        ),
    );
  }

  /** @param {Partial<typeof chosen>} changed */
  function set(changed) {
    Object.assign(chosen, changed);
    for (const role of /** @type {const} */ (["roster", "groups"]))
      if (role in changed) kept.keepFile(role, toKept(chosen[role]));
    showChosen();
    onChange();
  }

  /** @param {BroughtFiles} files */
  function bring({ rubric, ...files }) {
    if (files.earlier && holdsResults(files.earlier)) openRubric(files.earlier, true);
    if (rubric) openRubric(rubric, false);
    set(Object.fromEntries(Object.entries(files).filter(([, choice]) => choice)));
  }

  /** @param {ChosenFile[]} files */
  function takeSubmissions(files) {
    const parts = Object.entries(sortChosen(files)).map(([role, part]) => [role, part && asChoice(part)]);
    const brought = Object.fromEntries(parts);
    if (!brought.submissions || !host.divert(brought)) bring(brought);
  }

  /** @param {FileRole} role @param {ChosenFiles} files */
  function take(role, files) {
    // Results come with a record, which must not take the place of this class's. Those of programs join it.
    if (role === "earlier" && holdsResults(files) && entry.record !== null && !hasPrograms && !entry.runs)
      host.split(
        { roster: entry.roster, groups: entry.groups },
        { earlier: files, submissions: chosen.submissions },
      );
    else bring({ [role]: files });
  }

  /** @param {FileRole} role @param {Omit<Parameters<typeof filePicker>[0], "onRemove">} options */
  function optional(role, options) {
    return filePicker({ ...options, onRemove: () => set({ [role]: null }) }, (files) =>
      take(role, asChoice(files)),
    );
  }

  const pickers = {
    submissions: filePicker(
      {
        label: "Submissions",
        hint: "What the class handed in: a zip, a folder, a file for each student, a form’s spreadsheet, or several of these.",
        isMultiple: true,
        folderLabel: "Folder of the class’s work",
      },
      takeSubmissions,
    ),
    roster: optional("roster", {
      label: "Roster",
      hint: "If you have one: a list of your students, or your platform’s gradebook to fill in.",
    }),
    groups: optional("groups", {
      label: "Groups",
      hint: "For work in groups: a list with each student’s group. It needs a roster.",
    }),
    earlier: optional("earlier", {
      label: "Earlier marks",
      hint: "To carry on from another day or computer: the results zip or folder. Choose the class’s work too.",
      isMultiple: true,
      folderLabel: "Folder of an earlier run",
    }),
  };

  pickers.roster.node.dataset.input = "roster";
  pickers.groups.node.dataset.input = "groups";
  pickers.earlier.node.dataset.input = "marks";

  /** @param {ClassChoices} choices */
  function setChoices(choices) {
    kept.change({ choices });
    onChange();
  }

  /** Returns what is to be graded, but for the homework. */
  function current() {
    const { submissions, roster, groups, earlier } = chosen;
    const tables = { roster: roster?.files[0] ?? null, groups: groups?.files[0] ?? null };
    return { submissions, ...tables, earlier, choices: entry.choices };
  }

  /** Puts the earlier marks aside, now that the record has them. */
  function dropEarlier() {
    chosen.earlier = null;
    showChosen();
  }

  const more = el(
    "details",
    {},
    el("summary", {}, "Carry on from earlier marks, or grade work in groups"),
    el("div", { class: "pair" }, pickers.earlier.node, pickers.groups.node),
  );
  const node = el(
    "div",
    {},
    el("div", { class: "pair" }, pickers.submissions.node, pickers.roster.node),
    rosterOffer,
    programsNote,
    more,
  );
  return {
    node,
    current,
    bring,
    dropEarlier,
    showPrograms,
    choose: (/** @type {ChoiceAnswer[]} */ answers) => setChoices(withAnswers(entry.choices, answers)),
    forgetChoices: () => setChoices(NO_CHOICES),
    useRoster: (/** @type {ChosenFiles | null} */ roster) => set({ roster }),
    browse: pickers.roster.browse,
  };
}
