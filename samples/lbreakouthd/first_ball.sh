#!/bin/bash
# Through the menus to the first level, where the ball is fired and breaks a brick.
# shellcheck source=samples/hands.bash
source "$(dirname "$0")/../hands.bash"

await_window lbreakouthd 9
click 90 350 2  # New Game
click 290 388 2 # Difficulty
click 140 310 5 # Start Original Levels
press space 6
press p # pause
