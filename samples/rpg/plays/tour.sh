#!/bin/bash
# A bit of everything: a GM command, a scroll, a purchase, typing, and a click on a wandering rat.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
gm 'add_gold {me} 500'
click tab.shop
scroll shop.list -7
click row7 # Sword
click shop.buy
click chat.input
type_text 'gg, well played'
press Return
click_tile 3 0
click_rat_in_stride
pause 4
