#!/bin/bash
# Dying of a bite, and coming back for a tenth of the gold.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
gm 'lua add_gold({me}, 200)'
click_tile 5 0
gm 'set_hp {me} 1'
click hud.cast
pause 3.5
click death.respawn
pause
