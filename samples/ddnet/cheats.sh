#!/bin/bash
# The second player kills the first through the remote console, says sorry, and teleports to them.
# Record it with `--players 2`.
# shellcheck source=samples/hands.bash
source "$(dirname "$0")/../hands.bash"

# DDNet draws no text that a script can read, so this reads the server's log in the newest journal.
logged() {
    local journals=(.retake/recordings/*.journal)
    grep -aoP "$1" "${journals[-1]}"
}

id_of() {
    logged "team_join player='\K\d+(?=:tee$1')"
}

rcon() {
    press F2
    type_text "$1"
    press Return
    press F2 2
}

await_window DDNet
until (($(logged 'authed with' | wc -l) == 2)); do
    ((SECONDS < 120))
    sleep 0.5
done
for window in $(xdotool search --onlyvisible --name DDNet); do
    # The second client's is on the right.
    [[ $(xdotool getwindowgeometry "$window") == *'Position: 0,'* ]] || xdotool windowfocus "$window"
done
sleep 5 # the first frames of the map are slow
rcon "kill_pl $(id_of 1)"
press t
type_text sorry
press Return 2
rcon "tele $(id_of 2) $(id_of 1)"
