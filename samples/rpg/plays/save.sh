#!/bin/bash
# What is kept over logging out and in, and a wrong password.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
gm 'add_gold {me} 120'
drag bag.slot2 gear.weapon
click_tile 2 0
click hud.log_out
click login.password
type_text guess
click login.submit # wrong
click login.password
type_text "$password"
click login.submit # right
pause
