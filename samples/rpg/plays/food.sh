#!/bin/bash
# Eating: refused at full health, then healing, up to the most that a player can have.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
click bag.slot1
click bag.eat # not hungry
gm 'set_hp {me} 12'
click bag.eat # to 17
click bag.eat # to 20
pause
