#!/bin/bash
# The shop: buying, scrolling to the end and back, and a ware that is too dear.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
gm 'add_gold {me} 200'
click tab.shop
click row6 # Potion
click shop.buy # Potion
scroll shop.list -24
click row8 # Warding Ring
click shop.buy # too dear
scroll shop.list 5
click row7 # Helmet
click shop.buy # Helmet
click tab.bag
