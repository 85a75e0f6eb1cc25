// Opens the pages in Firefox. Playwright needs a Firefox of its own, so Puppeteer drives the installed one.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { findBrowser, folder } from "./support.js";

const TIMEOUT = 60_000;

/**
 * Runs `use` on the page in a new Firefox. Any script error is a failure. `use` is given a Puppeteer page, and
 * a function that runs an action and returns the path of the file that it downloads.
 */
export async function visitInFirefox(file, use) {
  const downloads = folder();
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findBrowser("FIREFOX", ["firefox-esr", "firefox"]),
    timeout: TIMEOUT,
    defaultViewport: { width: 1200, height: 900 },
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
      "ui.prefersReducedMotion": 1,
    },
  });
  const faults = [];
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(TIMEOUT);
    page.on("dialog", (dialog) => dialog.accept("Kim"));
    page.on("pageerror", (fault) => faults.push(fault.stack));
    await page.goto(pathToFileURL(file).href);
    await use(page, (action) => newFileIn(downloads, action));
  } finally {
    await browser.close();
    assert.deepEqual(faults, []);
  }
}

/** Firefox first creates an empty file, and fills a `.part` file beside it. */
async function newFileIn(dir, action) {
  const before = fs.readdirSync(dir);
  await action();
  for (const end = Date.now() + TIMEOUT; Date.now() < end; await sleep(50)) {
    const added = fs.readdirSync(dir).filter((name) => !before.includes(name));
    if (added.length !== 1 || added[0].endsWith(".part")) continue;
    const file = path.join(dir, added[0]);
    if (fs.statSync(file, { throwIfNoEntry: false })?.size > 0) return file;
  }
  assert.fail("nothing was downloaded");
}

/** Clicks the first visible button that has this text or label, within the elements that `scope` selects. */
export async function press(page, name, scope = "body") {
  const found = await page.waitForFunction(
    (name, scope) =>
      [...document.querySelectorAll(`${scope} button`)].find(
        (node) => (node.ariaLabel ?? node.textContent) === name && node.checkVisibility(),
      ),
    {},
    name,
    scope,
  );
  await found.click();
}

/** Returns the text of the first element that `selector` selects, once there is one. */
export async function textOf(page, selector) {
  return (await page.waitForSelector(selector)).evaluate((node) => node.textContent);
}
