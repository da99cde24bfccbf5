#!/bin/bash
# Dragging items between slots, on and off the body, and to where they do not go.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
gm 'spawn_item {me} shield 1'
drag bag.slot1 bag.slot7 # Bread
drag bag.slot2 gear.weapon # Dagger
drag bag.slot3 gear.armour # Shield
drag bag.slot7 gear.weapon # Bread is no weapon
drag gear.weapon bag.slot7 # nor can it swap with one
drag gear.weapon bag.slot4
pause
