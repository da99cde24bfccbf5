# shellcheck shell=bash disable=SC2034,SC2154 # its variables are shared with tools/bench
# The verbs of GAME/input.bash. Each writes its input twice, on the same ticks: into a test for Retake, and
# into a movie for libTAS. A game's file defines lead_in, up to where play begins, and play.

declare -A keysyms=([Escape]=ff1b [Left]=ff51 [Up]=ff52 [Right]=ff53 [Down]=ff54 [Space]=20 ['Right Ctrl']=ffe4)

# Adds $1 frames in which the key $2 and the mouse button $3 are down.
add_frames() {
    local i
    for ((i = 0; i < $1; i++)); do
        echo "${2:+|K$2}|M$pointer:A:${3:-.}....:0|"
    done >>"$movie/inputs"
    tick=$((tick + $1))
}

add_input() {
    if [[ ! $stretch ]]; then
        stretch=$side/from_$tick.play stretch_tick=$tick
        printf 'retake-play 1\nanchor 1000\nstart %d\n' "$tick" >"$stretch"
        echo "play \"from_$tick\"" >>"$script"
    fi
    echo "$((tick - stretch_tick)) $*" >>"$stretch"
}

rest() {
    add_frames "$1"
}

# hold KEY TICKS
hold() {
    add_input key down "\"$1\""
    add_frames "$2" "${keysyms[$1]:-$(printf %x "'${1,}")}"
    add_input key up "\"$1\""
    rest 1
}

point() {
    pointer=$1:$2
    add_input move "$1" "$2"
    rest 3
}

click() {
    point "$1" "$2"
    add_input button down 1 "$1" "$2" count=1
    add_frames 3 '' 1
    add_input button up 1 "$1" "$2" count=1
    rest 1
}

# Retake's alone. The movie rests for as long as the checks take to settle.
check() {
    echo "expect { $1 }" >>"$script"
    stretch=
    rest $((rate * 6 / 10))
}

# Writes the project $2 for the game $1, with tests/lead_in.lua and tests/whole.lua, and whole.ltm beside it.
# Sets lead_in_ticks and whole_ticks, and what the game's file sets: rate and command.
write_inputs() {
    local project=$2 name script side movie=$2/movie tick stretch stretch_tick pointer
    # shellcheck source=/dev/null
    source "$benchmarks/$1/input.bash"
    mkdir -p "$project/tests" "$movie"
    { echo "game: {command: [$(IFS=, && echo "${command[*]}")]}" && cat "$benchmarks/$1/replay.yaml"; } >"$project/retake.yaml"
    for name in lead_in whole; do
        script=$project/tests/$name.lua side=$project/tests/$name.files tick=0 stretch='' pointer=0:0
        mkdir "$side"
        find "$benchmarks/$1" -name '*.png' -exec cp -t "$side" {} +
        echo "test \"$name\"" >"$script"
        : >"$movie/inputs"
        lead_in
        lead_in_ticks=$tick
        [[ $name == lead_in ]] || play
    done
    whole_ticks=$tick
    printf '%s\n' '[General]' "frame_count=$tick" "framerate_num=$rate" framerate_den=1 mouse_support=true \
        '[mainthread_timetrack]' sdl_getperformancecounter=100 >"$movie/config.ini"
    tar -czf "$project/whole.ltm" -C "$movie" config.ini inputs
}
