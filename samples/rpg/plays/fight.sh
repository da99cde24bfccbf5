#!/bin/bash
# Killing a rat with a dagger, for random damage and random loot.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
drag bag.slot2 gear.weapon
click_tile 4 0
pause
click_rat
pause 5
