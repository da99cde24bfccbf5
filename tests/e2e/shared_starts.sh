#!/bin/bash
# Tests that begin alike run that beginning once, and go on in forks of the game.
source "$(dirname "$0")/../support/e2e.sh"
source "$SOURCE/tests/support/shortcuts.sh"

good=(1_a 2_b 3_quit 4_d)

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
    exits 0 retake run --jobs 1 "$@"
    wc -l <launches
}

test_tests_that_begin_alike_are_forks_with_their_own_files_sound_and_timers() {
    write_diary
    assert_equal "$(count_launches "${good[@]}")" 2
    ends_alike
    assert_result '[.tests[].status]' '["passed","passed","passed","passed","failed","failed"]' fast
}

test_a_test_that_parts_earlier_gets_an_earlier_fork() {
    write_diary
    sed -i '4s/X/Y/' tests/3_quit.lua
    assert_equal "$(count_launches "${good[@]}")" 3
}

test_a_game_with_a_thread_starts_cold() {
    write_diary thread
    assert_equal "$(count_launches "${good[@]}")" 5
}

test_a_game_that_does_not_repeat_itself_starts_cold() {
    write_diary pid
    assert_equal "$(count_launches "${good[@]}")" 5
}

test_a_game_with_a_store_outside_home_starts_cold() {
    write_diary store
    assert_equal "$(count_launches "${good[@]}")" 5
}

test_a_game_that_maps_a_save_never_sees_another_tests_writing() {
    write_diary map
    sed -i 's/press "d"/click(at(1, 1))/; $s/.*/expect { ["third"] = 99 }/' tests/4_d.lua
    ends_alike --jobs 1 "${good[@]}"
    assert_result '[.tests[].status]' '["passed","passed","passed","failed"]' fast
}

test_repetitions_start_cold() {
    write_diary
    assert_equal "$(count_launches --repeat 2 "${good[@]}")" 8
}

test_descriptors_that_retake_inherits_do_not_stop_a_fork() {
    write_diary
    assert_equal "$(count_launches "${good[@]}" 7< <(:))" 2
}

# The first test leaves a mould at the launch. The others would each catch up from there for a minute.
test_a_long_beginning_gets_a_later_fork_in_spite_of_a_test_that_lacks_it() {
    write_diary
    rm tests/[2-6]*
    local key
    for key in A B D E F G H I; do
        printf 'test "%s"\nhold("X", 60)\npress "%s"\nexpect { ["missed"] = 0 }\n' $key $key | script "long_$key"
    done
    local launches
    launches=$(count_launches)
    ((launches > 2 && launches < 6)) || fail "$launches launches"
}

# write_tally PROTOCOL PLAYERS: four tests that begin with the same step.
write_tally() {
    export LAUNCHES=$PWD/launches
    cat >retake.yaml <<YAML
game: { command: [$PROGRAMS/tally, client, $1, "{port}"] }
server: { command: [$PROGRAMS/tally, server, $1, "{port}"] }
YAML
    local digit
    for digit in 1 2 3 4; do
        script "$digit" <<LUA
test("Add $digit", { players = $2 })
press "5"
expect { ["sum"] = 5 }
player($2)
press "$digit"
expect { ["sum"] = 5 + $digit, ["lost"] = 0, ["server.hangups"] = 0 }
LUA
    done
}

test_forks_get_their_own_server_and_connections_with_the_unread_bytes() {
    write_tally tcp 2
    printf 'press "X"\nexpect { ["server.hangups"] = 1 }\n' >>tests/2.lua
    printf 'disconnect()\nexpect { ["server.hangups"] = 1 }\n' >>tests/3.lua
    assert_equal "$(count_launches)" 2
    ends_alike
}

test_forks_get_the_unread_packets() {
    write_tally udp 1
    assert_equal "$(count_launches)" 2
    ends_alike
}

test_a_dropped_client_leaves_the_others_their_home() {
    write_tally tcp 2
    printf 'disconnect()\nexpect { ["server.hangups"] = 1, ["server.has_home"] = true }\n' | tee -a tests/1.lua >>tests/3.lua
    ends_alike
    assert_equal "$status" 0
}

test_a_server_that_crashes_or_hangs_in_a_fork_fails_only_that_test() {
    write_tally tcp 2
    echo 'replay: { hang: 2 }' >>retake.yaml
    sed -i 's/press "2"/press "8"/; s/press "3"/press "9"/' tests/[23].lua
    exits 1 retake run --jobs 1 --no-video
    assert_result '[.tests[] | .reason // "" | capture("(?<end>the server (crashed|hung))").end // "passed"]' \
        '["passed","the server crashed","the server hung","passed"]'
}

test_a_client_that_executes_itself_again_loses_no_news_of_the_server() {
    write_tally tcp 1
    printf 'press "R"\nexpect { ["server.hangups"] = 1, ["server.total"] = 8, ["sum"] = 8 }\n' >>tests/2.lua
    assert_equal "$(count_launches)" 2
    ends_alike
}

test_a_printed_value_arrives_on_the_tick_that_prints_it() {
    write_tally tcp 1
    echo 'state: { log: { sum: "the sum is {value}." } }' >>retake.yaml
    sed -i '3a always { holds("alike", function() return state "log.sum" == state "sum" end) }' tests/*.lua
    ends_alike
    assert_equal "$status" 0
}

run_cases "$@"
