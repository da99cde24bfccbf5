# shellcheck shell=bash
# Comparing a run with every shortcut to one with none.

verdicts() {
    jq -c '.tests[] | [.name, .status, .line, .reason, .game_seconds]' "$1/results.json"
}

# Sets status to that of both runs.
ends_alike() {
    status=0
    retake run --no-video --out fast "$@" >/dev/null || status=$?
    exits "$status" retake run --no-video --out plain --no-shortcuts "$@"
    diff <(verdicts fast) <(verdicts plain)
}
