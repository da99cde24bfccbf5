#!/bin/bash
# Down the first level's lift to shoot a zombie, take its clip and be shot at; then the cheat and the shotgun.
# shellcheck source=samples/hands.bash
source "$(dirname "$0")/../hands.bash"

await_window Doom 3.5
hold Up 2.8 2.5 # onto the lift
hold Control_L 4.5
hold Up 1.2 3 # over the clip
type_text idkfa
press 3 1.5 # the shotgun
press Control_L 1.5
