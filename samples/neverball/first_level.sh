#!/bin/bash
# Through the menus to the first level, where it tilts the floor and pauses.
# shellcheck source=samples/hands.bash
source "$(dirname "$0")/../hands.bash"

await_window neverball 5
click 160 94 2   # Play
click 88 45 2    # Neverball Easy
click 30 41 2    # the first level
press Return 4   # its briefing, and the countdown
hold Up 4 0.5
press Escape
