# shellcheck shell=bash
# The frame of an end-to-end test. A file sources this, defines a function test_WHAT_IT_SHOWS for each
# case, and ends with `run_cases "$@"`. Each case runs under `set -e` in an empty folder of its own, with a
# scratch HOME and no display; whatever it leaves running in the background is ended.
#
#   tests/e2e/FILE.sh [CASE...]     prints TAP; KEEP=1 keeps the folders
set -u -o pipefail

SOURCE=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
BUILD=$(realpath "${RETAKE_BUILD:-$SOURCE/build}")
PROGRAMS=$BUILD/tests/programs
SAMPLE=$SOURCE/samples/rpg
SAMPLE_BUILD=$BUILD/samples/rpg
PATH=$BUILD/tools/retake:$PATH
export SOURCE BUILD PROGRAMS SAMPLE SAMPLE_BUILD

fail() {
    local frame=0
    while [[ ${BASH_SOURCE[frame + 1]} == "${BASH_SOURCE[0]}" && ${FUNCNAME[frame + 1]} != run_case ]]; do
        frame=$((frame + 1))
    done
    echo "${BASH_SOURCE[frame + 1]##*/}:${BASH_LINENO[frame]}: $*" >&2
    [[ ! -s $OUTPUT ]] || { echo "The last command printed:" && tail -n 60 "$OUTPUT"; } >&2
    exit 1
}

# project PROGRAM [ARG...]: a retake.yaml for one of tests/programs. Append to it for more keys.
project() {
    mkdir -p tests
    printf 'game:\n  command: %s\n' "$(jq -cn '$ARGS.positional' --args -- "$PROGRAMS/$1" "${@:2}")" >retake.yaml
}

# script NAME: saves standard input as tests/NAME.lua.
script() {
    mkdir -p "$(dirname "tests/$1")"
    cat >"tests/$1.lua"
}

# exits STATUS COMMAND...: runs it, with all that it prints in the file $OUTPUT.
exits() {
    local status=0
    "${@:2}" >"$OUTPUT" 2>&1 || status=$?
    [[ $status == "$1" ]] || fail "\`${*:2}\` exited with $status, not $1"
}

assert_equal() { [[ $1 == "$2" ]] || fail "expected '$2', got '$1'"; }
assert_contains() { grep -qF -- "$2" "$1" || fail "$1 lacks '$2':"$'\n'"$(head -n 60 "$1")"; }
assert_lacks() { if [[ ! -e $1 ]] || grep -rqF -- "$2" "$1"; then fail "$1 is missing, or holds '$2'"; fi; }
assert_output() { grep -qF -- "$1" "$OUTPUT" || fail "the output lacks '$1'"; }
assert_no_output() { assert_lacks "$OUTPUT" "$1"; }

# assert_result JQ_FILTER VALUE [FOLDER]: about results.json, by default the last run's.
assert_result() { assert_equal "$(jq -rc "$1" "${3:-.retake/last-run}/results.json")" "$2"; }

# wait_until COMMAND...: tries for up to 30 seconds.
wait_until() {
    local deadline=$((SECONDS + 30))
    until "$@"; do
        ((SECONDS < deadline)) || fail "\`$*\` never came true"
        sleep 0.05
    done
}

# start_display [WIDTHxHEIGHT]: an X server for this case alone, as $DISPLAY.
start_display() {
    Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 "${1:-1280x720}x24" 3>"$SCRATCH/display" 2>/dev/null &
    wait_until test -s "$SCRATCH/display"
    DISPLAY=:$(<"$SCRATCH/display")
    export DISPLAY
}

end_background_jobs() {
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
}

run_case() {
    set -eE
    trap end_background_jobs EXIT
    trap 'fail "\`$BASH_COMMAND\` failed"' ERR
    OUTPUT=$SCRATCH/output
    export HOME=$SCRATCH/home TMPDIR=$SCRATCH/tmp
    unset DISPLAY WAYLAND_DISPLAY "${!XDG_@}"
    mkdir "$HOME" "$TMPDIR" "$SCRATCH/project"
    cd "$SCRATCH/project"
    "test_$1"
}

run_cases() {
    local cases=("${@#test_}") name status failures=0
    (($#)) || mapfile -t cases < <(compgen -A function test_ | cut -c6-)
    echo "1..${#cases[@]}"
    for name in "${cases[@]}"; do
        SCRATCH=$(mktemp -d -t retake-e2e.XXXXXX)
        # Not inside a condition, where bash would switch `set -e` off.
        (run_case "$name") >"$SCRATCH/log" 2>&1 </dev/null
        status=$?
        if ((status == 0)); then
            echo "ok - $name"
        else
            echo "not ok - $name"
            sed 's/^/# /' "$SCRATCH/log"
            failures=$((failures + 1))
        fi
        if [[ -n ${KEEP:-} ]]; then echo "# kept $SCRATCH"; else rm -rf "$SCRATCH"; fi
    done
    ((failures == 0))
}
