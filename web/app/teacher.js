// The teacher's view: choose a class, set its homework, grade, mark and hand back.
import { button, el, loadStored, pageHeader, saveStored } from "../common/dom.js";
import { Drafts } from "../report/drafts.js";
import { classFiles } from "./class-files.js";
import { classList } from "./class-list.js";
import { ClassStore } from "./class-store.js";
import { gradingSections } from "./grading.js";
import { homeworkSection, unedited } from "./homework.js";
import { app, bytesOfBase64 } from "./page-data.js";
import { chosenFile } from "./pickers.js";
import { adoptReleasedHomework } from "./released-storage.js";
import { OpenClass, downloadName, isEqual, newClass, setupOf } from "./school-class.js";

const LAST_OPENED = "grade.html class";
const SAMPLE_ID = "sample";

/** @returns {SchoolClass} */
function sampleClass() {
  return { ...newClass("Sample class", unedited(app.builtIn[0])), id: SAMPLE_ID };
}

/** @returns {ChosenFiles} */
function sampleWork() {
  const files = app.samples.map(([path, base64]) => chosenFile(path, new Blob([bytesOfBase64(base64)])));
  return { name: "submissions", isFolder: true, files };
}

/** Draws the four steps for one class. Nothing of them outlasts it. @param {OpenClass} kept @param {BroughtFiles} brought @param {ClassHost} host */
function classSteps(kept, brought, host) {
  const life = new AbortController();
  const drafts = new Drafts(kept.entry.id).watch(life.signal);
  const files = classFiles(
    kept,
    host,
    () => {
      grading.regrade();
      homework.recount();
    },
    (...rubric) => homework.open(...rubric),
  );
  const grading = gradingSections(kept, drafts, files, host, life.signal);
  const homework = homeworkSection({
    homework: kept.entry.homework,
    async keep(homework) {
      if ((await kept.keepHomework(homework)) || life.signal.aborted) return;
      const notice =
        "This homework was changed in another tab. Here it is as it is now, without your last change.";
      host.reopen({ submissions: files.current().submissions }, notice);
    },
    onChange: grading.useHomework,
    wasAnswered: () => kept.entry.graded !== null || files.current().submissions !== null,
    roster: files,
    fileName: (ending) => downloadName(kept.entry, ending),
    signal: life.signal,
  });
  files.bring(brought);
  return { kept, drafts, life, nodes: [homework.node, ...grading.nodes] };
}

export async function teacherView() {
  const store = new ClassStore();
  await adoptReleasedHomework(store);
  /** @type {ReturnType<typeof classSteps>} */
  let shown;

  /** Ends the work on the open class, and waits until it is stored. */
  async function close() {
    shown?.life.abort();
    await shown?.kept.refresh();
  }

  /** @param {SchoolClass} entry @param {BroughtFiles} [brought] @param {Child} [notice] */
  function show(entry, brought = {}, notice) {
    shown?.life.abort();
    for (const node of shown?.nodes ?? []) node.remove();
    const isSample = entry.id === SAMPLE_ID;
    shown = classSteps(new OpenClass(store, entry), isSample ? { submissions: sampleWork() } : brought, host);
    main.append(...shown.nodes);
    list.show(notice);
    if (!isSample) saveStored(LAST_OPENED, { id: entry.id });
  }

  /** @param {Homework} homework */
  async function unnamedClass(homework) {
    const names = (await store.all()).map(({ name }) => name);
    const numbered = Array.from({ length: names.length + 1 }, (_, at) => `Class ${at + 1}`);
    return newClass(String(numbered.find((name) => !names.includes(name))), homework);
  }

  /** Opens a class, or else the one that was open last, or any. @param {string} [id] @param {BroughtFiles} [brought] @param {Child} [notice] */
  async function open(id, brought, notice) {
    await close();
    const [all, last] = [await store.all(), loadStored(LAST_OPENED).id];
    const own = all.filter((entry) => entry.id !== SAMPLE_ID);
    const wanted = all.find((entry) => entry.id === id) ?? (id === SAMPLE_ID ? sampleClass() : undefined);
    const entry = wanted ?? own.find((entry) => entry.id === last) ?? own[0];
    show(entry ?? (await unnamedClass(unedited(app.builtIn[0]))), brought, notice);
  }

  /** Begins a class with the homework that is open. @param {Partial<SchoolClass>} setup @param {BroughtFiles} brought */
  async function start(setup, brought) {
    await close();
    const entry = { ...(await unnamedClass(shown.kept.entry.homework)), ...setup };
    // Nobody in a new class has been given it.
    entry.homework = { ...entry.homework, givenOut: null };
    await store.update(entry.id, () => entry);
    show(entry, brought);
    list.focusName();
  }

  /** @type {ClassHost} */
  const host = {
    reopen: (brought, notice) => open(shown.kept.entry.id, brought, notice),
    async split(setup, brought) {
      const { kept } = shown;
      const { homework, graded } = kept.entry;
      await close();
      if (graded) await kept.change(setupOf(graded));
      await start({ homework, ...setup }, brought);
    },
    divert(brought) {
      const { id, homework, roster, groups } = shown.kept.entry;
      if (id !== SAMPLE_ID) return false;
      // The sample class takes no other work. What was set for that work goes with it.
      const sample = sampleClass();
      const isAsItWas = isEqual([homework, roster, groups], [sample.homework, null, null]);
      if (isAsItWas) open(undefined, brought);
      else shown.kept.change(setupOf(sample)).then(() => start({ homework, roster, groups }, brought));
      return true;
    },
  };
  const list = classList(store, {
    current: () => shown,
    close,
    open,
    start: (earlier) => start({}, { earlier }),
  });
  const main = el("main", { class: "page" }, list.node);
  await open();

  async function trySample() {
    await open(SAMPLE_ID);
    document.getElementById("grade")?.scrollIntoView();
  }
  const header = pageHeader(
    "grade",
    "Sliding-tile homework",
    [...main.querySelectorAll("section")].filter((node) => node.parentNode === main),
    el(
      "p",
      {},
      "Set a homework, grade the class and hand back the scores. It all happens in this page, so your students’ work never leaves this computer.",
    ),
    el(
      "div",
      { class: "row ways-in" },
      button("Try a made-up sample class", trySample, { class: "primary" }),
      el("a", { href: "#student" }, "I am a student, and want to check my route"),
    ),
  );
  return el("div", {}, header, main);
}
