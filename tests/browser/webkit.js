// Opens the pages in WebKit, the engine of Safari. Debian's webkit2gtk-driver speaks WebDriver, under xvfb.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { findBrowser, folder } from "./support.js";

const TIMEOUT = 60_000;
/** WebDriver's code for the Enter key. */
export const ENTER = "\uE007";

/** Repeats `attempt` until it returns something. */
async function until(what, attempt) {
  for (const end = Date.now() + TIMEOUT; Date.now() < end; await sleep(100)) {
    const found = await attempt();
    if (found) return found;
  }
  assert.fail(`timed out waiting for ${what}`);
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function send(method, url, body) {
  const response = await fetch(url, {
    method,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT),
  });
  const { value } = await response.json();
  assert.ok(response.ok, `${url}: ${value?.error}: ${value?.message}`);
  return value;
}

/** Runs in the page. WebDriver reports neither errors nor downloads, so they are collected here. */
function collect() {
  const seen = (window.seen = { faults: [], downloads: [] });
  addEventListener("error", ({ message }) => seen.faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => seen.faults.push(String(reason)));
  const [blobs, { createObjectURL }] = [new Map(), URL];
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = function () {
    const reader = new FileReader();
    reader.onload = () => seen.downloads.push([this.download, reader.result.split(",")[1]]);
    reader.readAsDataURL(blobs.get(this.href));
  };
}

/** Returns what a test can do on the page of a WebDriver session. Each action waits for its element. */
function pageOf(session) {
  const post = (command, body = {}) => send("POST", `${session}/${command}`, body);
  const run = (script, ...args) => post("execute/sync", { script: `return (${script})(...arguments)`, args });
  const waitFor = (script, ...args) => until(args.join(" ") || script, () => run(script, ...args));
  const act = async (found, action, body) => post(`element/${Object.values(await found)[0]}/${action}`, body);
  const checkFaults = async () => assert.deepEqual(await run(() => window.seen?.faults ?? []), []);
  const load = async (command, body) => {
    await checkFaults();
    await post(command, body);
    await run(collect);
  };
  return {
    waitFor,
    checkFaults,
    open: (file) => load("url", { url: pathToFileURL(file).href }),
    reload: () => load("refresh"),
    /** Clicks the first visible button that has this text or label, within what `scope` selects. */
    press(name, scope = "body") {
      const find = (name, scope) => {
        const button = [...document.querySelectorAll(`${scope} button`)].find(
          (node) =>
            (node.ariaLabel ?? node.textContent) === name &&
            node.offsetWidth > 0 &&
            node.ariaDisabled !== "true",
        );
        button?.scrollIntoView({ block: "center", behavior: "instant" });
        return button;
      };
      return act(waitFor(find, name, scope), "click");
    },
    /** Types into the field with this label. A file input takes a path. */
    type(label, text, scope = "body") {
      const find = (label, scope) =>
        [...document.querySelectorAll(`${scope} :is(input, textarea)`)].find((node) =>
          [node.ariaLabel, ...[...node.labels].map(({ textContent }) => textContent)].some((name) =>
            name?.trim().startsWith(label),
          ),
        );
      return act(waitFor(find, label, scope), "value", { text });
    },
    /** Types into the field that has the focus. */
    typeOn: (text) =>
      act(
        waitFor(() => document.activeElement.matches("input") && document.activeElement),
        "value",
        { text },
      ),
    waitForText: (text) => waitFor((text) => document.body.innerText.includes(text), text),
    /** Saves what `action` downloads into a folder of its own, and returns its path. */
    async downloaded(action) {
      await action();
      const [name, base64] = await waitFor(() => window.seen.downloads.pop());
      const file = path.join(folder(), name);
      fs.writeFileSync(file, base64, "base64");
      return file;
    },
  };
}

/** Runs `use` on the page, opened from the disk in a new WebKit. Any script error after loading is a failure. */
export async function visitInWebKit(file, use) {
  const [port, home] = [await freePort(), folder()];
  const command = [findBrowser("WEBKIT_DRIVER", ["WebKitWebDriver"]), "--host=127.0.0.1", `--port=${port}`];
  const driver = spawn(findBrowser("XVFB_RUN", ["xvfb-run"]), ["--auto-servernum", ...command], {
    // A process group of its own, so that the display and the browser end with it.
    detached: true,
    stdio: "ignore",
    env: { ...process.env, HOME: home, TMPDIR: home },
  });
  const root = `http://127.0.0.1:${port}`;
  try {
    await until("WebKit's driver", () => send("GET", `${root}/status`).catch(() => false));
    // The report asks for the marker's name, which may be left out.
    const capabilities = { alwaysMatch: { unhandledPromptBehavior: "dismiss" } };
    const { sessionId } = await send("POST", `${root}/session`, { capabilities });
    const page = pageOf(`${root}/session/${sessionId}`);
    await page.open(file);
    // A script's error explains a timeout better than the timeout does.
    await use(page).finally(page.checkFaults);
    await send("DELETE", `${root}/session/${sessionId}`);
  } finally {
    if (driver.exitCode === null) {
      process.kill(-driver.pid);
      await once(driver, "exit");
    }
  }
}
