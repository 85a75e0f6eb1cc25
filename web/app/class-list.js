// The card in which a teacher names, opens, exports, imports and deletes classes.
import {
  button,
  download,
  el,
  fill,
  forgetStored,
  linkButton,
  quiet,
  saveStored,
  statusLine,
} from "../common/dom.js";
import { storageKeysOf } from "../report/drafts.js";
import { isReleasedReportKey } from "../report/released-drafts.js";
import { field, optionsOf } from "../common/forms.js";
import { asChoice, fileButton } from "./pickers.js";
import { classFile, downloadName, readClassFile } from "./school-class.js";

export const NOT_KEPT =
  "This browser does not keep your classes: its storage is full or switched off. Export each class before you close the page.";

/** Removes what is kept for classes outside the database. @param {string[]} ids @param {(key: string) => boolean} [isAlso] */
function forgetDrafts(ids, isAlso = () => false) {
  const own = ids.flatMap((id) => Object.values(storageKeysOf(id)));
  forgetStored((key) => own.includes(key) || isAlso(key));
}

/**
 * @param {import("./class-store.js").ClassStore} store
 * @param {{ current(): { kept: OpenClass, drafts: Drafts }, close(): Promise<unknown>, open(id?: string): void, start(earlier?: ChosenFiles): void }} page
 * Without an id, `open` opens any class. `start` begins a new one.
 */
export function classList(store, page) {
  const [status, risk] = [statusLine(), statusLine()];
  const list = el("select", { change: () => page.open(list.value) });
  const name = el("input", {
    type: "text",
    input: () => page.current().kept.change({ name: name.value.trim() }),
  });

  async function drawList() {
    const [all, { entry }] = [await store.all(), page.current().kept];
    const shown = all.some(({ id }) => id === entry.id) ? all : [...all, entry];
    fill(
      list,
      optionsOf(
        shown.map(({ id, name, title }) => [id, [name || "Unnamed", title].filter(Boolean).join(": ")]),
      ),
    );
    list.value = entry.id;
    risk.show(store.refused.size > 0 && NOT_KEPT, "bad");
  }

  async function exportClass() {
    const { kept, drafts } = page.current();
    await kept.refresh();
    const file = downloadName(kept.entry, "class.json");
    download(file, classFile(kept.entry, Object.fromEntries(drafts.all)));
    status.show(
      `Downloaded ${file}. It has the homework, the roster and your marks, but not the students’ files.`,
      "good",
    );
  }

  /** @param {ChosenFile[]} files */
  async function importClass([file]) {
    if (!file) return;
    if (/\.zip$/i.test(file.path)) return page.start(asChoice([file]));
    const read = readClassFile(await file.blob.text().catch(() => ""));
    if (!read)
      return status.show(
        `${file.path} is not a class. Choose a file that “Export the class” gave, or a zip of results.`,
        "bad",
      );
    const { entry, drafts } = read;
    const isTaken = (await store.all()).some(
      ({ name, title }) => name === entry.name && title === entry.title,
    );
    await store.update(entry.id, () => (isTaken ? { ...entry, name: `${entry.name} (imported)` } : entry));
    saveStored(storageKeysOf(entry.id).drafts, drafts);
    page.open(entry.id);
  }

  async function deleteClass() {
    const { id, name } = page.current().kept.entry;
    if (!confirm(`Delete “${name}” with its homework, roster and marks? Files that you downloaded stay.`))
      return;
    await page.close();
    await store.delete(id);
    forgetDrafts([id]);
    page.open();
  }

  async function forgetAll() {
    if (!confirm("Forget every class, with its homework, roster and marks? Files that you downloaded stay."))
      return;
    await page.close();
    const ids = [page.current().kept.entry, ...(await store.all())].map(({ id }) => id);
    await store.delete();
    forgetDrafts(ids, (key) => key.startsWith("grade.html ") || key === "marker" || isReleasedReportKey(key));
    location.reload();
  }

  store.addEventListener("change", drawList);
  addEventListener("focus", drawList);
  addEventListener("beforeunload", (event) => store.refused.size > 0 && event.preventDefault());
  const node = el(
    "section",
    { id: "classes" },
    el("h2", {}, "Your classes"),
    el(
      "div",
      { class: "card" },
      el("div", { class: "pair" }, field("Open a class", list), field("Name of this class", name)),
      el(
        "div",
        { class: "row" },
        button("New class", () => page.start()),
        button("Export the class", exportClass),
        fileButton("Import a class", { "aria-label": "Import a class" }, importClass),
        button("Delete the class", deleteClass),
      ),
      status.node,
      risk.node,
      quiet(
        "Begin a new class for each group and each homework. This browser keeps its homework, roster, choices and marks, but not the students’ files: choose those again after a reload. On a shared computer: ",
        linkButton("Forget it all", forgetAll),
      ),
    ),
  );

  /** Shows the class that was just opened. @param {Child} [notice] */
  function show(notice) {
    name.value = page.current().kept.entry.name;
    status.show(notice, "wait");
    drawList();
  }
  return { node, show, focusName: () => (name.focus(), name.select()) };
}
