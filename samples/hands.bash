# shellcheck shell=bash
# A tester's hands, for the scripts that play real games through xdotool. The game's window is at 0,0.
set -euo pipefail

# await_window PATTERN [SECONDS]: waits for a window of that title or class, and then for the game to load.
await_window() {
    timeout 60 xdotool search --sync --onlyvisible "$1" >/dev/null
    sleep "${2:-2}"
}

# click X Y [SECONDS]: clicks, and looks at the result for that long.
click() {
    xdotool mousemove "$1" "$2" sleep 0.2 mousedown 1 sleep 0.1 mouseup 1 sleep "${3:-1}"
}

# hold KEY SECONDS [SECONDS_AFTER]
hold() {
    xdotool keydown "$1" sleep "$2" keyup "$1" sleep "${3:-1}"
}

# press KEY [SECONDS]
press() {
    hold "$1" 0.09 "${2:-1}"
}

type_text() {
    xdotool type --delay 160 "$1"
    sleep 1
}
