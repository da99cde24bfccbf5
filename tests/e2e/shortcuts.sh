#!/bin/bash
# Speed never changes a verdict: the sample game's tests with every shortcut, and with none.
source "$(dirname "$0")/../support/e2e.sh"
source "$SOURCE/tests/support/shortcuts.sh"

export RPG_PASSWORD=open-sesame LOGIN_PASSWORD=not-the-password

copy_sample() {
    cp -r "$SAMPLE/tests" .
    sed "s|../../build/samples/rpg|$SAMPLE_BUILD|" "$SAMPLE/retake.yaml" >retake.yaml
    echo 'replay: { skip_audio: true, hang: 3 }' >>retake.yaml
}

test_the_suite_passes_on_the_same_ticks() {
    copy_sample
    ends_alike
    assert_equal "$status" 0
}

# Drawing everything is slow, so it takes every eighth bug. EVERY=1 takes them all.
test_seeded_bugs_fail_in_the_same_words() {
    local caught=0
    copy_sample
    while read -r name play; do
        RETAKE_BUILD=$BUILD "$SOURCE/tools/seeded/build" "$name" "$name"
        ends_alike --game "$name" "$play"
        ((status < 2)) || fail "$play could not be run on $name"
        caught=$((caught + status))
    done < <("$SOURCE/tools/seeded/list" | awk -v every="${EVERY:-8}" '$2 == "bug" && bugs++ % every == 0 { print $1, $3 }')
    ((caught > 0)) || fail "no bug was caught"
}

test_a_gl_game_that_reads_skipped_pixels_is_run_again_drawn() {
    echo "game: { command: [$BUILD/tests/programs/opengl, moving] }" >retake.yaml
    mkdir tests
    printf '%s\n' 'test "read"' 'expect { ["first_read"] = 0xffffff }' >tests/read.lua
    exits 0 retake run
    sed -i s/0xffffff/0/ tests/read.lua
    exits 1 retake run --no-video
    exits 0 retake update --yes
    assert_contains tests/read.lua 16777215
}

run_cases "$@"
