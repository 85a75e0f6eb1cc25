// Helpers for building elements, formatting, downloads and storage. Text is never inserted as markup.

/** @param {Child} child @returns {(Node | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : String(child)];
}

/**
 * Replaces an element's children. `false`, `null` and `undefined` are skipped.
 * @param {Element} parent @param {Child[]} children
 */
export function fill(parent, ...children) {
  const all = document.createDocumentFragment();
  for (const child of flatten(children)) all.append(child);
  parent.replaceChildren(all);
}

/**
 * Creates an element. An attribute whose value is a function becomes a listener for the event of that name.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value !== undefined)
      node.setAttribute(name, value === true ? "" : String(value));
  }
  fill(node, children);
  return node;
}

/** @param {Child} label @param {() => void} action @param {Attributes} [attributes] */
export function button(label, action, attributes = {}) {
  const click = () => node.ariaDisabled !== "true" && action();
  const node = el("button", { type: "button", click, ...attributes }, label);
  return node;
}

/**
 * Enables or disables a button. It uses `aria-disabled`, because `disabled` would drop the keyboard focus.
 * @param {HTMLElement} node @param {boolean} isOn
 */
export function enable(node, isOn) {
  node.ariaDisabled = String(!isOn);
}

/** Makes a button that looks like a link. @param {Child} label @param {() => void} action @param {Attributes} [attributes] */
export function linkButton(label, action, attributes) {
  return button(label, action, { class: "link", ...attributes });
}

/** Makes a paragraph that stands back. @param {Child[]} children */
export function quiet(...children) {
  return el("p", { class: "quiet" }, children);
}

/** Fires an `input` event, for a change that a script made and that the browser would not report. @param {Element} node */
export function announceChange(node) {
  node.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A line that screen readers announce when it changes. */
export function statusLine() {
  const node = el("p", { class: "note", role: "status" });
  /** @param {Child} text @param {Tone} [tone] */
  const show = (text, tone = "") => {
    node.className = `note ${tone}`;
    fill(node, text);
  };
  return { node, show };
}

/**
 * Shows labelled numbers, such as "Moves 17".
 * @param {([string, Child] | false)[]} entries
 */
export function figures(entries) {
  const pairs = entries.map(
    (entry) => entry && el("div", {}, el("dt", {}, entry[0]), el("dd", {}, entry[1])),
  );
  return el("dl", { class: "figures" }, pairs);
}

/** @param {string} label @param {Child[]} headings @param {Child} rows */
export function table(label, headings, rows) {
  const cells = headings.map((text) =>
    text instanceof HTMLTableCellElement ? text : el("th", { scope: "col" }, text),
  );
  const whole = el("table", {}, el("thead", {}, el("tr", {}, cells)), el("tbody", {}, rows));
  return el("div", { class: "scroll", role: "group", "aria-label": label, tabindex: 0 }, whole);
}

/**
 * Scrolls `box` so that `item` is in its middle. The page itself does not scroll.
 * @param {HTMLElement} box @param {Element | null | undefined} item
 */
export function scrollWithin(box, item) {
  if (!item) return;
  const [outer, inner] = [box.getBoundingClientRect(), item.getBoundingClientRect()];
  box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
}

/**
 * Draws the title and a link to each section. `eyebrow` is a small line above the title.
 * @param {string} eyebrow @param {string} title @param {HTMLElement[]} sections @param {Child[]} more
 */
export function pageHeader(eyebrow, title, sections, ...more) {
  const link = (/** @type {HTMLElement} */ section) =>
    el("li", {}, el("a", { href: `#${section.id}` }, section.querySelector("h2")?.textContent));
  const contents = el(
    "nav",
    { "aria-label": "Contents" },
    el("ul", { class: "contents" }, sections.map(link)),
  );
  return el(
    "header",
    { class: "masthead page" },
    el("p", { class: "eyebrow" }, eyebrow),
    el("h1", {}, title),
    more,
    contents,
  );
}

/** @param {number | bigint} number */
export function formatNumber(number) {
  return number.toLocaleString("en", { maximumFractionDigits: 4 });
}

/**
 * Returns a number with its noun, such as "1 move" or "2 moves".
 * @param {number} number @param {string} noun
 */
export function count(number, noun) {
  return `${formatNumber(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {(string | number)[]} items */
export function formatList(items) {
  return new Intl.ListFormat("en-GB").format(items.map(String));
}

/**
 * Returns the JSON that Rust wrote into the page.
 * @returns {unknown}
 */
export function pageData() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}

/**
 * Returns words as a part of a file's name on any system: `7A: Sliding tiles` gives `7A-Sliding-tiles`.
 * @param {string} words
 */
export function asFileName(words) {
  return [...(words.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-")].slice(0, 40).join("");
}

/** @param {string} name @param {string | Blob} content */
export function download(name, content) {
  const type = `${name.endsWith(".csv") ? "text/csv" : "text/plain"};charset=utf-8`;
  const url = URL.createObjectURL(content instanceof Blob ? content : new Blob([content], { type }));
  el("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * Returns the object stored under `key`, or an empty one.
 * @param {string} key @returns {Record<string, unknown>}
 */
export function loadStored(key) {
  try {
    return Object(JSON.parse(localStorage.getItem(key) ?? "{}"));
  } catch {
    return {};
  }
}

/**
 * Stores an object under `key`. Returns false if the browser refuses.
 * @param {string} key @param {object} value
 */
export function saveStored(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Removes what is stored under the keys that pass the test. @param {(key: string) => boolean} isGone */
export function forgetStored(isGone) {
  try {
    for (const key of Object.keys(localStorage).filter(isGone)) localStorage.removeItem(key);
  } catch {
    // A browser that refuses its storage has nothing in it.
  }
}

/**
 * Reloads the page when another tab changes `key`, so that two tabs do not overwrite each other's work.
 * @param {string} key
 */
export function followOtherTabs(key) {
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    if (document.hidden) document.addEventListener("visibilitychange", () => location.reload());
    else location.reload();
  });
}
