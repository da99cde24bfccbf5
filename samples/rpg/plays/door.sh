#!/bin/bash
# The storehouse: out of reach until its door has opened, which takes a while.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
click_tile -5 -4 # inside, too early
click_tile -5 -2 # the door
pause 4
click_tile 0 -3 # inside
pause 1
