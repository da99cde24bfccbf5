#!/bin/bash
# Speed never changes a verdict: the sample game's tests with every shortcut, and with none.
source "$(dirname "$0")/../support/e2e.sh"

export RPG_PASSWORD=open-sesame LOGIN_PASSWORD=not-the-password

copy_sample() {
    cp -r "$SAMPLE/tests" .
    sed "s|../../build/samples/rpg|$SAMPLE_BUILD|" "$SAMPLE/retake.yaml" >retake.yaml
    echo 'replay: { skip_audio: true, hang: 3 }' >>retake.yaml
}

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

# Six tests that begin with the same two steps, of which one quits, one crashes and one is wrong.
write_diary() {
    project diary "$@"
    export LAUNCHES=$PWD/launches
    local name key
    for name in 1_a 2_b 3_quit 4_d 5_crash 6_wrong; do
        key=${name:2:1}
        script "$name" <<LUA
test "$name"
press "X"
expect { ["letter"] = "a", ["written"] = 1 }
press "X"
expect { ["letter"] = "b", ["written"] = 2 }
press "$key"
expect { ["letter"] = "c", ["written"] = 3, ["missed"] = 0 }
LUA
    done
    sed -i '$s/.*/expect { exits() }/' tests/3_quit.lua
    sed -i '$s/"c"/"z"/' tests/6_wrong.lua
}

count_launches() {
    rm -f launches
    exits 0 retake run --jobs 1 "$@" 1_a 2_b 3_quit 4_d
    wc -l <launches
}

test_tests_that_begin_alike_are_forks_with_their_own_files_sound_and_timers() {
    write_diary
    assert_equal "$(count_launches)" 2
    ends_alike
    assert_result '[.tests[].status]' '["passed","passed","passed","passed","failed","failed"]' fast
}

test_a_test_that_parts_earlier_gets_an_earlier_fork() {
    write_diary
    sed -i '4s/X/Y/' tests/3_quit.lua
    assert_equal "$(count_launches)" 3
}

test_a_game_with_a_thread_starts_cold() {
    write_diary thread
    assert_equal "$(count_launches)" 5
}

test_a_game_that_does_not_repeat_itself_starts_cold() {
    write_diary pid
    assert_equal "$(count_launches)" 5
}

test_repetitions_start_cold() {
    write_diary
    assert_equal "$(count_launches --repeat 2)" 8
}

run_cases "$@"
