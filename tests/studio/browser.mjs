// A tester at the studio's page: Chromium through chromedriver, and xdotool for the game.
// The address is the first argument. With SHOTS=FOLDER, shot() saves screenshots there.
import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 1000 * (process.env.PATIENCE ?? 120);
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
export const KEYS = {
  backspace: "\uE003",
  enter: "\uE007",
  down: "\uE015",
  end: "\uE010",
  control: "\uE009",
  release: "\uE000",
  escape: "\uE00C",
};

let base;

async function send(method, path, body) {
  const { value } = await (await fetch(base + path, { method, body: body && JSON.stringify(body) })).json();
  if (value?.error) throw new Error(value.message.split("\n")[0]);
  return value;
}

export async function until(what, attempt) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    const result = await attempt().catch((error) => error);
    if (result && !(result instanceof Error)) return result;
    const complaint = await evaluate(() => document.querySelector(".toast")?.textContent);
    if (complaint || Date.now() > deadline)
      throw new Error(`no ${what}: ${complaint ?? result?.message ?? "it never came"}`);
  }
}

export const evaluate = (code, ...args) =>
  send("POST", "/execute/sync", { script: `return (${code})(...arguments)`, args });

// The first element that is shown, matches `selector` and has `words` in its text or its label.
const find = (selector, words) =>
  evaluate(
    (selector, words) =>
      [...document.querySelectorAll(selector)].find(
        (node) => node.checkVisibility() && !node.disabled && `${node.textContent}\n${node.ariaLabel}`.includes(words),
      ),
    selector,
    words,
  );

const act = (selector, words, verb, body) =>
  until(`${selector} with "${words}"`, async () => {
    const element = await find(selector, words);
    return element && (await send("POST", `/element/${element[ELEMENT]}/${verb}`, body), true);
  });

export const see = (words, selector = "body") => until(`"${words}" in ${selector}`, () => find(selector, words));
export const seeNo = (words, selector) =>
  until(`end of "${words}" in ${selector}`, async () => !(await find(selector, words)));
export const click = (words, selector = "button, a, label") => act(selector, words, "click", {});
export const type = (selector, text) => act(selector, "", "value", { text });
export const reload = () => send("POST", "/refresh", {});
export const seePicture = (selector) =>
  until(`picture in ${selector}`, () =>
    evaluate((selector) => document.querySelector(selector)?.naturalWidth, selector),
  );

// Types wherever the focus is.
export async function press(text) {
  await send("POST", `/element/${(await send("GET", "/element/active"))[ELEMENT]}/value`, { text });
}

// Between two points of an element, given as shares of its size.
export async function drag(selector, from, to) {
  const box = await evaluate((selector) => document.querySelector(selector).getBoundingClientRect().toJSON(), selector);
  const move = ([x, y]) => ({
    type: "pointerMove",
    x: Math.round(box.x + x * box.width),
    y: Math.round(box.y + y * box.height),
  });
  const actions = [move(from), { type: "pointerDown", button: 0 }, move(to), { type: "pointerUp", button: 0 }];
  await send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
}

export async function shot(name) {
  if (!process.env.SHOTS) return;
  await sleep(900);
  writeFileSync(`${process.env.SHOTS}/${name}.png`, await send("GET", "/screenshot"), "base64");
}

export const shell = (script) => execFileSync("bash", ["-ec", script], { stdio: ["ignore", "inherit", "inherit"] });

function startDriver() {
  const driver = spawn("chromedriver", ["--port=0"], {
    stdio: ["ignore", "pipe", "ignore"],
    env: { ...process.env, DISPLAY: "" },
  });
  return new Promise((resolve, reject) => {
    driver.on("error", reject).on("exit", () => reject(new Error("chromedriver ended")));
    driver.stdout.on("data", (text) => {
      const port = String(text).match(/successfully on port (\d+)/)?.[1];
      if (port) resolve({ driver, port });
    });
  });
}

// Opens the studio, plays `story`, and fails if the page threw an error on the way.
export async function visit(story) {
  const { driver, port } = await startDriver();
  const args = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1360,980",
    process.getuid() === 0 && "--no-sandbox",
  ];
  base = `http://127.0.0.1:${port}/session`;
  try {
    const alwaysMatch = {
      "goog:chromeOptions": { args: args.filter(Boolean) },
      "goog:loggingPrefs": { browser: "SEVERE" },
    };
    base += "/" + (await send("POST", "", { capabilities: { alwaysMatch } })).sessionId;
    await send("POST", "/url", { url: process.argv[2] });
    await story();
  } catch (error) {
    await shot("failure");
    console.error(await evaluate(() => document.body.innerText.slice(0, 1200).replace(/\n+/g, " | ")));
    throw error;
  } finally {
    const thrown = (await send("POST", "/se/log", { type: "browser" }).catch(() => [])).filter(
      ({ source }) => source !== "network",
    );
    for (const { message } of thrown) console.error(message);
    process.exitCode ||= thrown.length;
    await send("DELETE", "").catch(() => {});
    driver.kill();
  }
}
