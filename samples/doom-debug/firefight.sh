#!/bin/bash
# The cheat and a shot from the shotgun; then down the lift to kill a zombie with the pistol.
# shellcheck source=samples/hands.bash
source "$(dirname "$0")/../hands.bash"

await_window Doom 3.5
type_text idkfa
press 3 1.5 # the shotgun
press Control_L 1.5
press 2 1.5     # the pistol
hold Up 2.8 2.5 # onto the lift
hold Control_L 4.5
