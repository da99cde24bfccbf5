// On the sample game: record, add checks, prove; the game changes; see why it failed, accept, pass.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { KEYS, click, drag, reload, see, seeNo, seePicture, shell, shot, type, visit } from "./browser.mjs";

const play = (moves) => shell(`source "$SAMPLE/plays/tester.bash"; ${moves}`);
const script = () => readFileSync("tests/upgrade_fireball.lua", "utf8");

async function record() {
  await see("Record your first test");
  await shot("empty");
  await click("Record a test");
  await type("dialog input", "upgrade fireball" + KEYS.enter);
  await see("player.gold", ".state");
  await type("[aria-label='GM command']", "add_gold {me} 500" + KEYS.enter);
  await see("player.gold 0 → 500", ".live-steps");
  play("click tab.shop");
  await see("Click “Shop”", ".live-steps");
  await click("Undo step");
  await click("Leave it out");
  await seeNo("Click “Shop”", ".live-steps");
  play("click tab.skills; click skills.upgrade");
  await reload();
  await see("player.gold 500 → 400", ".live-steps");
}

async function addChecks() {
  play("xdotool key ctrl+shift+F11");
  await see("Paused", ".badge");
  await type("[aria-label='Note']", "The first upgrade costs 100" + KEYS.enter);
  await click("Check player.gold");
  await click("changed by -100");
  await shot("add-check");
  await click("Add the check");
  await see("player.gold changes by -100", ".check");
  await seePicture(".pickable img");
  await drag(".pickable img", [0.69, 0.17], [0.99, 0.25]);
  await click("looks exactly like this");
  await shot("drag-check");
  await click("Add the check");
  await see("looks as it does now", ".check");
  await shot("record");
}

async function prove() {
  await click("Stop and prove");
  await see("Saved", ".caption");
  await see("The first upgrade costs 100", ".step-list");
  await shot("steps");
  console.log(script());
  await see("Proven stable");
  for (const line of [
    'gm "add_gold {me} 500"',
    '["player.gold"] = changed_by(-100)',
    "looks_like(",
    "-- The first upgrade",
  ])
    assert.ok(script().includes(line), line);
  assert.doesNotMatch(script(), /click "Shop"/);
  shell("retake generate --print .retake/recordings/*.journal | diff - tests/upgrade_fireball.lua");
}

async function seeWhyItFails() {
  shell("sed -i 's/player.gold - cost$/& - 10/' game/rules/skills.lua");
  await click("▶ Run", ".heading button");
  await see("player.gold", ".differences");
  await shot("result");
  await click("See what happened");
  await see("player.gold500 → 390", ".changes");
  await seePicture(".frame-picture:has(.target) img");
  await shot("timeline");
  await click("Light or dark");
  await shot("timeline-dark");
  await click("Light or dark");
}

async function accept() {
  await click("Overview");
  await see("1 of 1 test did not pass");
  await shot("overview");
  await click("Review the changes");
  await see("changed_by(-110)", ".diff .added");
  await shot("review");
  assert.match(script(), /changed_by\(-100\)/);
  await click("Accept for 1 test");
  await see("1 test updated, and passing");
  await see("Passed", ".sidebar .dot");
  assert.match(script(), /changed_by\(-110\)[^]*-- The first upgrade/);
}

await visit(async () => {
  for (const part of [record, addChecks, prove, seeWhyItFails, accept]) await part();
});
