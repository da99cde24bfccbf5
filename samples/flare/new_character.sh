#!/bin/bash
# Through the menus to a new character with a typed name, a walk on the first map, and the character sheet.
# shellcheck source=samples/hands.bash
source "$(dirname "$0")/../hands.bash"

await_window Flare
click 170 302 # Keyboard
click 330 384 # Play Game
click 470 426 # New Game
click 480 74  # Brute
click 350 414 # the name
hold BackSpace 1.5
type_text Morgana
click 420 467 4 # Create
xdotool mousemove 320 100
press Escape 4 # the opening pictures
press Escape   # the skeleton's welcome
hold d 1
hold s 0.7
press c 1.5
