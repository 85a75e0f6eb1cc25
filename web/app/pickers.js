// Choosing files and folders, by a button or by dropping them.
import { count, el, fill, linkButton } from "../common/dom.js";
import { groupBy } from "../common/group-by.js";

let lastFileId = 0;

/** @param {string} path @param {Blob} blob @returns {ChosenFile} */
export function chosenFile(path, blob) {
  return { id: ++lastFileId, path, size: blob.size, blob };
}

/** @param {ChosenFile[]} files @returns {ChosenFiles} */
export function looseFiles(files) {
  return { name: files.length === 1 ? files[0].path : "the chosen files", isFolder: false, files };
}

/**
 * Splits what was chosen into its parts: each folder, and each file that is in none.
 * @param {ChosenFile[]} files Their paths begin with the folder.
 */
export function partsOf(files) {
  return [...groupBy(files, ({ path }) => path.split("/")[0]).values()];
}

/**
 * Returns files as one choice. If they are all in one folder, the choice is that folder.
 * @param {ChosenFile[]} files @returns {ChosenFiles}
 */
export function asChoice(files) {
  const [name, ...rest] = files[0].path.split("/");
  if (rest.length === 0 || partsOf(files).length > 1) return looseFiles(files);
  const within = files.map((file) => ({ ...file, path: file.path.slice(name.length + 1) }));
  return { name, isFolder: true, files: within };
}

/** @param {FileSystemEntry} entry @returns {Promise<ChosenFile[]>} */
async function filesWithin(entry) {
  if (entry.isFile) {
    const file = new Promise((got, failed) => /** @type {FileSystemFileEntry} */ (entry).file(got, failed));
    return [chosenFile(entry.fullPath.slice(1), await file)];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** A reader gives a folder's entries in batches, and then an empty one. @type {FileSystemEntry[]} */
    const batch = await new Promise((got, failed) => reader.readEntries(got, failed));
    if (batch.length === 0) return files.flat(2);
    files.push(await Promise.all(batch.map(filesWithin)));
  }
}

/** @param {DataTransfer} dropped */
async function droppedFiles({ items }) {
  const parts = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesWithin(entry) : file ? [chosenFile(file.name, file)] : [];
  });
  return (await Promise.all(parts)).flat();
}

/**
 * The input lies unseen over a button's face, since its own words cannot be changed.
 * @param {string} face @param {Attributes} attributes @param {(files: ChosenFile[]) => void} onChoose
 */
export function fileButton(face, attributes, onChoose) {
  const input = el("input", { type: "file", ...attributes });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])].map((file) =>
      chosenFile(file.webkitRelativePath || file.name, file),
    );
    // The same file may be chosen again after it has changed.
    input.value = "";
    onChoose(files);
  });
  return el("span", { class: "file-button" }, input, el("span", { "aria-hidden": "true" }, face));
}

/**
 * Makes a place to choose or drop files. `onChoose` gets at least one file, with the folders in its path.
 * @param {{ label: string, hint: Child, isMultiple?: boolean, folderLabel?: string, onRemove?: () => void }} options
 * With `folderLabel`, a folder can be chosen too. With `onRemove`, what is chosen can be taken away.
 * @param {(files: ChosenFile[]) => void} onChoose
 */
export function filePicker({ label, hint, isMultiple = false, folderLabel, onRemove }, onChoose) {
  const chosen = el("p", { class: "chosen", role: "status" });
  const refuse = (/** @type {string} */ why) => fill(chosen, el("span", { class: "note bad" }, why));

  /** @param {ChosenFile[]} files */
  function take(files) {
    if (files.length === 0) refuse("That holds no files. Choose something else.");
    else if (files.length > 1 && !isMultiple) refuse("Only one file can go here.");
    else onChoose(files);
  }

  const id = `choose-${label.toLowerCase().replaceAll(" ", "-")}`;
  const node = el(
    "div",
    { class: "picker" },
    el("label", { for: id }, label),
    el("p", { class: "quiet", id: `${id}-hint` }, hint),
    el(
      "div",
      { class: "row" },
      fileButton(
        isMultiple ? "Choose files" : "Choose a file",
        {
          id,
          multiple: isMultiple,
          "aria-describedby": `${id}-hint`,
        },
        take,
      ),
      folderLabel &&
        fileButton("Choose a folder", { webkitdirectory: true, "aria-label": folderLabel }, take),
      el("span", { class: "quiet or-drop" }, "or drop here"),
    ),
    chosen,
  );
  node.addEventListener("dragover", (event) => {
    event.preventDefault();
    event.stopPropagation();
    node.classList.add("over");
  });
  node.addEventListener("dragleave", () => node.classList.remove("over"));
  node.addEventListener("drop", (event) => {
    event.preventDefault();
    node.classList.remove("over");
    const unread = () => refuse("That could not be read. Use the button to choose it.");
    if (event.dataTransfer) droppedFiles(event.dataTransfer).then(take, unread);
  });

  /** Says what is chosen. @param {ChosenFiles | null} choice */
  function show(choice) {
    if (!choice) return fill(chosen);
    const { name, isFolder, files } = choice;
    const number = count(files.length, "file");
    const words = isFolder ? `${name} (${number})` : files.length > 1 ? number : name;
    const remove = () => {
      document.getElementById(id)?.focus();
      onRemove?.();
    };
    fill(chosen, el("b", {}, el("bdi", {}, words)), " ", onRemove && linkButton("Remove", remove));
  }
  return { node, show, browse: () => document.getElementById(id)?.click() };
}

/** A file that is dropped beside a picker would open in place of the page. */
export function refuseStrayDrops() {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "none";
  });
}
