#!/bin/bash
# Upgrading skills until the gold runs out.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
gm 'add_gold {me} 500'
click tab.skills
click skills.upgrade # Fireball to 2
click skills.upgrade # Fireball to 3
click row3 # Vitality
click skills.upgrade # Vitality to 2
click skills.upgrade # too dear
pause
