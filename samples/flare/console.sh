#!/bin/bash
# A new character, experience from the developer console, and the character sheet.
# Record it with `--home tests/console.files/home`, whose settings turn the console on.
# shellcheck source=samples/hands.bash
source "$(dirname "$0")/../hands.bash"

await_window Flare
click 170 302   # Keyboard
click 330 384   # Play Game
click 470 426   # New Game
click 480 74    # Brute
click 420 467 4 # Create
xdotool mousemove 320 100
press Escape 4 # the opening pictures
press Escape   # the skeleton's welcome
press F5
type_text 'exec reward_xp=500'
press Return
press F5 2
press c 1.5
