#!/bin/bash
# From the menu to the first level, where the ship collects some cubes.
# shellcheck source=samples/hands.bash
source "$(dirname "$0")/../hands.bash"

await_window SolarWolf 5
press Return 6 # Start
press Return 3 # the help
hold Left 0.8
hold Up 0.4
press p # pause
