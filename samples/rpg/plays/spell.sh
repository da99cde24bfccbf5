#!/bin/bash
# Fireball: nothing in range, then two casts with the cooldown between them.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
click_tile -2 0
click hud.cast # out of range
click_tile 7 0
pause 1.2
click hud.cast # wounds
pause 3
click hud.cast # kills
pause 1
