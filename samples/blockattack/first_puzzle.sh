#!/bin/bash
# Through the menus to the first puzzle, which one swap solves.
# shellcheck source=samples/hands.bash
source "$(dirname "$0")/../hands.bash"

await_window blockattack
click 512 130   # Single player
click 512 340   # puzzle mode
click 225 375 5 # the first puzzle, and its countdown
press Down 0.2
press Down 0.2
press Down
press Right 0.2
press Right
press 105 4 # Right Ctrl swaps; for its name, xdotool would press the left one too
