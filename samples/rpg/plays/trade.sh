#!/bin/bash
# Two players swap bread for gold. It needs two clients.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
use_client 2
log_in Bob
gm 'add_gold {me} 90'
click tab.trade
click row1 # Ada
click trade.amount
type_text 25
click trade.offer_gold
use_client 1
click trade.bag1 # Bread
click trade.accept # Ada
use_client 2
click trade.accept # Bob
pause
