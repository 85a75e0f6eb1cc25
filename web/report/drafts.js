// The marks that were typed in this browser for one class's homework. All its windows share them.
import { loadStored, saveStored } from "../common/dom.js";

const MARKER_KEY = "marker";

/** Returns the keys under which a report keeps its drafts and the marker's place. @param {string} name */
export function storageKeysOf(name) {
  return { drafts: `drafts ${name}`, place: `place ${name}` };
}

/** It sends `change` whenever drafts are stored here, and `elsewhere` when another window has done so. */
export class Drafts extends EventTarget {
  /** @type {DraftsBySlot} */
  #stored = {};
  /** The changes that the browser refused to store. @type {Record<string, Draft | null>} */
  #refused = {};
  /** @type {Map<string, Draft>} */
  all = new Map();
  #marker = String(loadStored(MARKER_KEY).name ?? "");

  /** @param {string} name It stands for one class and homework. */
  constructor(name) {
    super();
    this.keys = storageKeysOf(name);
    this.reload();
  }

  /** Follows what other windows store. @param {AbortSignal} [signal] */
  watch(signal) {
    const follow = (/** @type {StorageEvent} */ { key }) => {
      if (key === MARKER_KEY) this.#marker = String(loadStored(MARKER_KEY).name ?? "");
      if (key !== this.keys.drafts) return;
      this.reload();
      this.dispatchEvent(new Event("elsewhere"));
    };
    addEventListener("storage", follow, { signal });
    return this;
  }

  reload() {
    this.#stored = /** @type {DraftsBySlot} */ (loadStored(this.keys.drafts));
    this.#merge();
  }

  #merge() {
    const entries = Object.entries({ ...this.#stored, ...this.#refused });
    this.all = new Map(
      entries.flatMap(([slot, draft]) => (draft ? [[slot, { ...draft, reading: draft.reading ?? "" }]] : [])),
    );
  }

  /**
   * Replaces or removes the drafts in some slots. If the browser refuses, the change lasts until the page is closed.
   * @param {Record<string, Draft | null>} changed
   */
  store(changed) {
    if (Object.keys(changed).length === 0) return;
    Object.assign(this.#refused, changed);
    this.#merge();
    const all = Object.fromEntries(this.all);
    if (saveStored(this.keys.drafts, all)) [this.#stored, this.#refused] = [all, {}];
    this.dispatchEvent(new Event("change"));
  }

  /** Whether a draft will outlast the page. @param {string} slot */
  isStored(slot) {
    return !(slot in this.#refused);
  }

  /** The name that new marks are given in. It may be empty. */
  get marker() {
    return this.#marker;
  }

  set marker(name) {
    this.#marker = name.trim();
    saveStored(MARKER_KEY, { name: this.#marker });
  }
}
