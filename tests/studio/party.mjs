// On the sample game, from the desktop's menu: two players are recorded, and run as a set and in a window.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { KEYS, click, drag, see, seePicture, shell, shot, type, until, visit } from "./browser.mjs";

// Clients start in order, but X does not number their windows so.
const play = (player, moves) =>
  shell(`source "$SAMPLE/plays/tester.bash"
    window=$(for id in $(xdotool search --name '^Ratford'); do echo "$(xdotool getwindowpid "$id") $id"; done |
      sort -n | sed -n '${player}s/.* //p')
    xdotool windowraise "$window" windowfocus "$window"; pause; ${moves}`);
const windowsAre = (count) =>
  until(`${count} windows`, async () => (shell(`test "$(xdotool search --name '^Ratford' | wc -l)" = ${count}`), true));

async function record() {
  await click("Record a test");
  await type("dialog [name=players]", KEYS.backspace + "2");
  await type("dialog [name=name]", "party" + KEYS.enter);
  await see("client2.player.gold", ".state");
  await type("[aria-label='GM command']", "add_gold {player2} 70" + KEYS.enter);
  await see("client2.player.gold 0 → 70", ".live-steps");
  play(1, "click tab.skills");
  play(2, "click tab.shop");
  await see("Player 2: Click “Shop”", ".live-steps");
  await see("Player 2", "h3");
  await seePicture(".pickable img");
  await drag(".pickable img", [0.69, 0.17], [0.99, 0.22]);
  await see("Apple", "dialog");
  await shot("party-check");
  await click("Add the check");
  await see("Apple", ".check");
  await shot("party-record");
  await click("Stop and prove");
  await see("Proven stable");
  await shot("party-steps");
  assert.match(readFileSync("tests/party.lua", "utf8"), /players = 2[^]*"Skills"[^]*player\(2\)[^]*"Shop"[^]*"Apple"/);
}

async function runAsSetAndWatch() {
  await click("Set…");
  await shot("party-set");
  await click("Run", "dialog button.primary");
  await see("Passed", ".sidebar .dot");
  await click("Watch");
  await click("▶ Run", ".heading button");
  await windowsAre(2);
  await shot("party-watch");
  await windowsAre(0);
  await click("Timeline");
  await see("Player 2", ".lane");
  await shot("party-timeline");
}

async function recordAgain() {
  await click("Record again");
  await click("Record", "dialog button.primary");
  await windowsAre(2);
  await click("Quit");
  await windowsAre(0);
}

await visit(async () => {
  for (const part of [record, runAsSetAndWatch, recordAgain]) await part();
});
