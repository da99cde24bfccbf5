// On Flare: record the way to a new character; a class is renamed; see why it failed, accept, pass.
import { KEYS, click, see, seePicture, shell, shot, type, visit } from "./browser.mjs";

const play = (moves) => shell(`source "$SOURCE/samples/hands.bash"; ${moves}`);
const CLASSES = "flare/mods/empyrean_campaign/engine/classes.txt";

await visit(async () => {
  await click("Record a test");
  await type("dialog input", "new character" + KEYS.enter);
  await see("Keyboard", ".state");
  play("click 170 302");
  await see("Play Game", ".state");
  play("click 330 384");
  await see("New Game", ".state");
  play("click 470 426");
  await see("Click “New Game”", ".live-steps");
  await click("Check text:Scout");
  await click("Add the check");
  await see("The screen shows “Scout”", ".check");
  await shot("flare-record");
  await click("Stop and prove");
  await see("Saved", ".caption");
  shell("cat tests/new_character.lua");
  await see("Proven stable");

  shell(
    `sed 's/^name=Scout/name=Scouts/' /usr/share/games/${CLASSES} | install -D /dev/stdin saves/.local/share/${CLASSES}`,
  );
  await click("▶ Run", ".heading button");
  await see("Scout", ".differences");
  await click("See what happened");
  await see("“Scouts”", ".changes");
  await seePicture(".frame-picture:has(.target) img");
  await shot("flare-timeline");
  await click("Result");
  await click("Review the change");
  await see('shows "Scouts"', ".diff .added");
  await shot("flare-review");
  await click("Accept for 1 test");
  await see("1 test updated, and passing");
  await see("Passed", ".sidebar .dot");
});
