// First use, and editing: a new project for tests/programs/till.c, then thousands of tests and of steps.
import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { KEYS, click, evaluate, press, reload, see, seeNo, shot, type, until, visit } from "./browser.mjs";

const FILE = "tests/buy.lua";
const MARKUP = "<img src=x onerror=boom()>";
const fileHas = (text) => until(`${text} in the file`, async () => readFileSync(FILE, "utf8").includes(text));
const countRows = () => evaluate(() => document.querySelectorAll(".row").length);

async function setUp() {
  await see("Which game do you test?");
  await click("till");
  await shot("welcome");
  await press(KEYS.enter);
  await see("", ".findings dd");
  await shot("doctor");
  assert.match(readFileSync("retake.yaml", "utf8"), /\.\/till/);
}

async function editAsList() {
  writeFileSync(FILE, `test "Buy"\n\n-- ${MARKUP}\npress "B"\nexpect { gold = 90, tale = "" }\n\npress "T"\n`);
  await reload();
  await click("buy", ".sidebar a");
  await see(MARKUP, ".step-list");
  await click("gold is 90", ".row");
  await click("Loosen: gold");
  await shot("loosen");
  await press(KEYS.enter);
  await fileHas("between(81, 99)");
  await click("tale is", ".row");
  await click("Remove: tale");
  await click("Press T", ".row");
  await click("Delete: Press T");
  await seeNo("Press T", ".row");
  await until("save", async () => !readFileSync(FILE, "utf8").includes('"T"'));
  assert.equal(
    readFileSync(FILE, "utf8"),
    `test "Buy"\n\n-- ${MARKUP}\npress "B"\nexpect { gold = between(81, 99), }\n`,
  );
}

async function editAsLua() {
  await click("", ".CodeMirror");
  await press(KEYS.control + KEYS.end + KEYS.release + "pre");
  await see("press(chord", ".CodeMirror-hint");
  await shot("completion");
  await press(KEYS.enter + ' "Escap"');
  await see("Line 6", ".problems");
  await see("Press Escap", ".row");
  appendFileSync(FILE, "-- theirs\n");
  await see("This file has changed on disk");
  await shot("conflict");
  await click("Load theirs");
  await see("theirs", ".step-list");
  assert.doesNotMatch(readFileSync(FILE, "utf8"), /Escap/);
}

async function browseThousands() {
  for (let i = 0; i < 5000; i++) writeFileSync(`tests/many_${i}.lua`, 'test "One"\nexpect { gold = 100 }\n');
  writeFileSync(
    "tests/long.lua",
    'test "Long"\nexpect { gold = 100 }\n' + 'press "B"\nexpect { gold = changed_by(-10) }\n'.repeat(4999),
  );
  await reload();
  await see("Run 5,002 tests");
  await press("/");
  await press("long" + KEYS.enter);
  await see("gold changes by -10", ".step-list .row");
  await type(".step-list .long-list", KEYS.end);
  await see("5000", ".step-list .number");
  assert.ok((await countRows()) < 200);
  await shot("long");
  await click("Timeline");
  await type(".timeline .long-list", KEYS.end);
  await see("gold-49880 → -49890", ".changes");
  await see("Replay for pictures of this part");
}

await visit(async () => {
  for (const part of [setUp, editAsList, editAsLua, browseThousands]) await part();
});
