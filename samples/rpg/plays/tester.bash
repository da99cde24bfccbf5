# shellcheck shell=bash
# What the plays share: a tester's hands, at a human pace, on a client of the default size under $DISPLAY.
# A play waits for the window, plays, and leaves the game running. It needs no window manager.
set -euo pipefail
export LC_ALL=C.UTF-8

password=${RPG_PASSWORD:-open-sesame}
rat_colour='#5c5058'

declare -A places=(
    [login.name]='480 303' [login.password]='480 373' [login.submit]='480 458'
    [tab.bag]='705 75' [tab.shop]='775 75' [tab.skills]='845 75' [tab.trade]='915 75'
    [gear.weapon]='706 158' [gear.armour]='775 158' [bag.eat]='810 573'
    [shop.list]='800 300' [shop.buy]='810 573' [skills.upgrade]='810 323'
    [trade.bag1]='695 315' [trade.bag2]='741 315' [trade.amount]='740 411' [trade.offer_gold]='880 411'
    [trade.cancel]='740 573' [trade.accept]='880 573'
    [chat.input]='250 573' [hud.cast]='585 490' [hud.roll]='585 560' [hud.log_out]='905 23'
    [death.respawn]='330 292'
)
for i in {0..11}; do
    places[bag.slot$((i + 1))]="$((706 + 69 * (i % 4))) $((247 + 69 * (i / 4)))"
done
# The rows of the side panel's list, as they are shown.
for i in {0..7}; do
    places[row$((i + 1))]="800 $((127 + 50 * i))"
done

fail() {
    echo "$0: $*" >&2
    exit 1
}

pause() {
    sleep "${1:-0.6}"
}

# use_client N: turns to the Nth client's window.
use_client() {
    local deadline=$((SECONDS + 30))
    until window=$(xdotool search --onlyvisible --name '^Ratford' 2>/dev/null | sort -n | sed -n "$1p") &&
        [[ $window ]]; do
        ((SECONDS < deadline)) || fail "client $1 has no window on display ${DISPLAY:-(none)}"
        pause 0.1
    done
    xdotool windowraise "$window" windowfocus "$window"
    pause
}

point_at() {
    # shellcheck disable=SC2086 # a place is two words
    xdotool mousemove --window "$window" ${places[$1]:-$1}
}

# click PLACE: a name from `places`, or "X Y".
click() {
    point_at "$1"
    xdotool sleep 0.12 mousedown 1 sleep 0.07 mouseup 1
    pause
}

# click_tile DX DY: counted from the player, who is in the middle of the view.
click_tile() {
    click "$((330 + 40 * $1)) $((249 + 40 * $2))"
}

drag() {
    point_at "$1"
    xdotool sleep 0.12 mousedown 1 sleep 0.1 mousemove_relative 9 9 sleep 0.1 mousemove_relative 9 9 sleep 0.1
    point_at "$2"
    xdotool sleep 0.15 mouseup 1
    pause
}

# scroll PLACE NOTCHES: up if positive.
scroll() {
    point_at "$1"
    xdotool sleep 0.12 click --repeat "${2#-}" --delay 50 $(($2 > 0 ? 4 : 5))
    pause
}

type_text() {
    xdotool type --delay 80 -- "$1"
    pause 0.2
}

press() {
    xdotool key --delay 120 "$@"
    pause 0.4
}

# hold KEY SECONDS
hold() {
    xdotool keydown "$1" sleep "$2" keyup "$1"
    pause
}

# The player reads their id in the status bar; this reads it in the window's title.
my_id() {
    local deadline=$((SECONDS + 10))
    until [[ $(xdotool getwindowname "$window") =~ id\ ([0-9]+)$ ]]; do
        ((SECONDS < deadline)) || fail "the player is not logged in"
        pause 0.1
    done
    echo "${BASH_REMATCH[1]}"
}

log_in() {
    type_text "$1"
    click login.password
    type_text "$password"
    click login.submit
    my_id >/dev/null
}

# gm COMMAND: types it in the chat, with the player's id for {me}.
gm() {
    local id
    id=$(my_id)
    click chat.input
    type_text "/${1//\{me\}/$id}"
    press Return
}

# The middle of the one rat in view, as "X Y"; nothing if there is none.
find_rat() {
    local width height x y
    IFS='x+' read -r width height x y <<<"$(import -silent -window "$window" -crop 660x402+0+48 ppm:- |
        convert - -fill black +opaque "$rat_colour" -format %@ info: 2>/dev/null)"
    ((width == 0)) || echo "$((x + width / 2)) $((48 + y + height / 2))"
}

# A rat rests between steps, so this waits for it to take one and then stand. Prints where.
resting_rat() {
    local first last now deadline=$((SECONDS + 20))
    first=$(find_rat) last=$first
    until now=$(find_rat) && [[ $now && $now != "$first" && $now == "$last" ]]; do
        ((SECONDS < deadline)) || fail "no rat wanders in view"
        last=$now
        pause 0.05
    done
    echo "$now"
}

click_rat() {
    local place
    place=$(resting_rat)
    click "$place"
}

# Takes a step to the right, and clicks the rat when the camera has followed by half a tile.
click_rat_in_stride() {
    local place
    place=$(resting_rat)
    point_at "$((${place% *} - 20)) ${place#* }"
    xdotool keydown Right sleep 0.07 keyup Right sleep 0.08 mousedown 1 sleep 0.07 mouseup 1
    pause
}

use_client 1
