#!/bin/bash
# Through the menus to the first building, with a run and a burst from the hose.
# shellcheck source=samples/hands.bash
source "$(dirname "$0")/../hands.bash"

await_window Rescue 3
press Return   # the splash screen
press Return   # Start Game
press Return 14 # Small Business, and the countdown
hold Right 1
hold d 1.2
press Escape # pause
