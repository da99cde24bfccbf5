# shellcheck shell=bash disable=SC2034,SC2154 # its variables are shared with tools/bench
# Large inputs, on a game that does nothing but publish values and count key presses.

enter_crowd() {
    enter_project
    echo "game: {command: [$build/tests/programs/crowd, '$1'], env: {COUNTS: $work/counts}}" >retake.yaml
}

# The process $1 and its descendants.
family() {
    local child
    echo "$1"
    for child in $(pgrep -P "$1"); do
        family "$child"
    done
}

peak_mb() {
    awk '$1 == "VmHWM:" { print $2 / 1024 }' "/proc/$1/status"
}

# Records 200 presses among $1 values, and goes on for $2 seconds. Sets frame_us, the CPU of a frame; presses;
# and the recorder's early_mb and late_mb.
record_crowd() {
    local recorder cpu first last
    enter_crowd "$1"
    : >"$work/counts"
    retake record crowd >"$work/output" 2>&1 &
    recorder=$!
    until read -r first _ <"$work/counts" && ((first > 30)); do
        kill -0 "$recorder" || fail "record failed: $(cat "$work/output")"
        sleep 0.1
    done
    xdotool mousemove 100 100 search --name '^test$' windowfocus
    read -r first _ <"$work/counts"
    cpu=$(family "$recorder" | cpu_so_far)
    xdotool key --repeat 200 --repeat-delay 50 space sleep 0.3
    read -r last presses <"$work/counts"
    frame_us=$(calculate "($(family "$recorder" | cpu_so_far) - $cpu) * 1000000 / ($last - $first)")
    early_mb=$(peak_mb "$recorder")
    sleep "$2"
    late_mb=$(peak_mb "$recorder")
    kill -KILL "$recorder"
    wait "$recorder" 2>/dev/null || true
}

part_recording() {
    local frame_us presses without_us early_mb late_mb
    echo 'recording 10,000 values, of which 1% change in each tick'
    record_crowd 0 0
    without_us=$frame_us
    record_crowd 10000 90
    printf '  %-28s %.0f µs, and %.0f µs with no values\n' 'CPU of a frame' "$frame_us" "$without_us"
    judge 'of a 60 Hz frame' "$(calculate "($frame_us - $without_us) * 60 / 10000")" % '<' 2
    judge 'presses lost' $((200 - presses)) '' '==' 0
    printf '  %-28s %.1f MB after 10 s, %.1f MB after 100 s\n' "the recorder's memory" "$early_mb" "$late_mb"
}

# grows LABEL SIZE PREPARE COMMAND...: PREPARE is a function that is given a size.
grows() {
    local size figures=()
    for size in $(($2 / 10)) "$2"; do
        "$3" "$size"
        command time -f '%U %S %M' -o "$work/usage" "${@:4}" >"$work/output" 2>&1 ||
            fail "${*:4} failed: $(tail -n 20 "$work/output")"
        figures+=("$(awk '{ printf "%7.2f s %5.0f MB", $1 + $2, $3 / 1024 }' "$work/usage")")
    done
    printf '  %-28s %s  %s\n' "$1" "${figures[@]}"
}

write_steps() {
    echo "test \"$1 presses\""
    seq "$1" | sed 's/.*/press "Space"\nexpect { ["presses"] = & }/'
}

with_steps() {
    enter_crowd 0
    write_steps "$1" >tests/long.lua
}

with_values() {
    enter_crowd "$1"
    write_steps 10 >tests/short.lua
}

# No two are alike, so each needs a game.
with_tests() {
    enter_crowd 0
    seq "$1" | awk -v script="$(write_steps 1)" '{
        file = "tests/" $0 ".lua"
        print script "\nhover(at(" $0 % 320 ", " int($0 / 320) "))\nexpect { [\"presses\"] = 1 }" >file
        close(file)
    }'
}

with_recording() {
    enter_crowd 100
    "$build/tests/support/marathon" long.journal "$1"
}

with_recorded_values() {
    enter_crowd "$1"
    "$build/tests/support/marathon" long.journal 20
}

part_wide() {
    echo 'CPU and peak memory, for a tenth of the input and for all of it'
    grows 'run, 5,000 steps' 5000 with_steps retake run
    grows 'lint, 5,000 steps' 5000 with_steps retake lint
    grows 'update, 5,000 steps' 5000 with_steps retake update
    grows 'run, 100,000 values' 100000 with_values retake run
    grows 'generate, 10,000 values' 10000 with_recorded_values retake generate --name long long.journal
    grows 'lint, 50,000 tests' 50000 with_tests retake lint
    grows 'doctor, 100,000 values' 100000 with_values retake doctor
    grows 'run, 50,000 tests' 50000 with_tests retake run
    grows 'generate, 2 hours' 7200 with_recording retake generate --name long long.journal
}
