// The student's work, kept in this browser.
import { followOtherTabs, forgetStored, loadStored, saveStored } from "../common/dom.js";
import { isWorkshopKey, readWork } from "./stored.js";

/** Storing a text of more characters at every key would slow the typing, so it waits for a pause. */
export const LONG_TEXT = 50_000;
const PAUSE = 700;

/**
 * Loads the lesson's work. `onStored` is told, now and after every change, whether the browser has kept it.
 * @param {WorkshopData} lesson @param {(isKept: boolean) => void} onStored @returns {Work}
 */
export function openWork(lesson, onStored) {
  const stored = readWork(lesson, loadStored);
  /** @type {(() => void)[]} */
  const watchers = [];
  /** The timer of a change that is not stored yet, or 0. */
  let waiting = 0;

  function store() {
    clearTimeout(waiting);
    waiting = 0;
    onStored(saveStored(stored.keys.current, stored.record));
  }
  const isLong = (/** @type {string} */ text) => text.length > LONG_TEXT;
  const hasLongText = () =>
    Object.values(stored.plays).some(({ typed }) => isLong(typed)) ||
    Object.values(stored.entries).some(({ values }) => values.some(isLong));

  for (const type of ["pagehide", "visibilitychange", "blur"])
    addEventListener(type, () => waiting && store());
  Object.values(stored.keys).forEach(followOtherTabs);
  // The test of storage uses a spare key, so as not to overwrite what another tab has just stored.
  onStored(saveStored("workshop", {}));
  return {
    ...stored,
    watch(watcher) {
      watchers.push(watcher);
      watcher();
    },
    changed() {
      clearTimeout(waiting);
      if (hasLongText()) waiting = setTimeout(store, PAUSE);
      else store();
      for (const watcher of watchers) watcher();
    },
    startAfresh() {
      clearTimeout(waiting);
      waiting = 0;
      forgetStored(isWorkshopKey);
      history.scrollRestoration = "manual";
      history.replaceState(null, "", location.href.split("#")[0]);
      location.reload();
    },
  };
}
