#!/bin/bash
# Through the menus into the first level, the cheat for all weapons, and some walking and shooting.
# shellcheck source=samples/hands.bash
source "$(dirname "$0")/../hands.bash"

await_window Doom 2.5
press Escape 0.7
press Return 0.7 # New Game
press Return 0.7 # the first episode
press Return 3   # the middle skill
type_text idkfa
press 3 1.5 # the shotgun
xdotool keydown Up sleep 1.2 keydown Control_L sleep 0.8 keyup Up keydown Right sleep 0.3 keyup Right \
    sleep 1.5 keyup Control_L sleep 2
