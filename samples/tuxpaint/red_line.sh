#!/bin/bash
# Past the splash screen; draws a red line, takes it back, and fills the page.
# shellcheck source=samples/hands.bash
source "$(dirname "$0")/../hands.bash"

await_window tuxpaint 22
click 24 112  # Lines
click 254 496 # red
xdotool mousemove 200 150 sleep 0.2 mousedown 1 sleep 0.2 mousemove 300 200 sleep 0.1 mousemove 500 300 sleep 0.2 mouseup 1 sleep 1
click 24 256 # Undo
click 24 208 # Fill
click 400 240 2
