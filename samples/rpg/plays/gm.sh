#!/bin/bash
# GM commands, as lines and as Lua code.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
gm 'set_skill_level {me} vitality 3'
gm 'teleport {me} 16 18'
gm 'spawn_rat 18 20'
gm 'lua players[{me}].gold = 75'
pause
