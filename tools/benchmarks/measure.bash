# shellcheck shell=bash disable=SC2034,SC2154 # its variables are shared with tools/bench
# Taking and printing figures. A series is a file of numbers in $work, one for each round.

note() {
    echo "$2" >>"$work/$1.series"
}

calculate() {
    awk "BEGIN { print $1 }"
}

median() {
    sort -g "$work/$1.series" | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

# The median with the lowest and the highest.
spread() {
    sort -g "$work/$1.series" | awk -v median="$(median "$1")" \
        'NR == 1 { low = $1 } END { printf "%.3f s (%.3f to %.3f)", median, low, $1 }'
}

# Runs a command that must succeed, and adds to the series $1.wall and $1.cpu.
timed() {
    local TIMEFORMAT='%3R %3U %3S' wall user system
    { time "${@:2}" >"$work/output" 2>&1; } 2>"$work/times" || fail "${*:2} failed: $(tail -n 20 "$work/output")"
    read -r wall user system <"$work/times"
    note "$1.wall" "$wall"
    note "$1.cpu" "$(calculate "$user + $system")"
}

# Reads process ids, and prints the seconds of CPU that they have used.
cpu_so_far() {
    local pid
    while read -r pid; do
        sed 's/.*) //' "/proc/$pid/stat"
    done | awk -v hertz="$(getconf CLK_TCK)" '{ ticks += $12 + $13 + $14 + $15 } END { print ticks / hertz }'
}

# show LABEL SERIES
show() {
    printf '  %-28s %s' "$1" "$(spread "$2.wall")"
    [[ ! -f $work/$2.cpu.series ]] || printf ', CPU %.3f s' "$(median "$2.cpu")"
    echo
}

# judge LABEL FIGURE UNIT COMPARISON TARGET
judge() {
    local verdict
    verdict=$(calculate "($2 $4 $5 ? \"met\" : \"MISSED\")")
    printf '  %-28s %.2f%s (target %s %s%s: %s)\n' "$1" "$2" "$3" "$4" "$5" "$3" "$verdict"
}

# How many times longer the series $1 took than $2.
ratio() {
    calculate "$(median "$1.wall") / $(median "$2.wall")"
}

replay() {
    retake run --no-video --out "$work/report" "$@"
}
