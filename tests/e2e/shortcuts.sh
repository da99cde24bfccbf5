#!/bin/bash
# Speed never changes a verdict: the sample game's tests with every shortcut, and with none.
source "$(dirname "$0")/../support/e2e.sh"

export RPG_PASSWORD=open-sesame

copy_sample() {
    cp -r "$SAMPLE/tests" .
    sed "s|../../build/samples/rpg|$SAMPLE_BUILD|" "$SAMPLE/retake.yaml" >retake.yaml
    echo 'replay: { skip_audio: true, hang: 3 }' >>retake.yaml
}

verdicts() {
    jq -c '.tests[] | [.name, .status, .line, .reason, .game_seconds]' "$1/results.json"
}

# ends_alike STATUS ARGUMENT...
ends_alike() {
    exits "$1" retake run --no-video --out fast "${@:2}"
    exits "$1" retake run --no-video --out plain --no-shortcuts "${@:2}"
    diff <(verdicts fast) <(verdicts plain)
}

test_the_suite_passes_on_the_same_ticks() {
    copy_sample
    ends_alike 0
}

test_each_seeded_bug_fails_in_the_same_words() {
    copy_sample
    while IFS=$'\t' read -r name kind play _; do
        [[ $kind == bug ]] || continue
        RETAKE_BUILD=$BUILD "$SOURCE/tools/seeded/build" "$name" "$name"
        ends_alike 1 --game "$name" "$play"
    done < <("$SOURCE/tools/seeded/list")
}

run_cases "$@"
