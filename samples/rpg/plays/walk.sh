#!/bin/bash
# Walking by clicks and by keys, and a click on water.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
click_tile 0 3
pause
click_tile 4 0 # the pond
press Up
press w
hold Left 0.9
click_tile 2 -2
pause 1
