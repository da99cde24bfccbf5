#!/bin/bash
# `retake run`: choosing tests, verdicts and exit statuses.
source "$(dirname "$0")/../support/e2e.sh"
source "$(dirname "$0")/../support/till.sh"

test_results_have_the_documented_shape() {
    project till
    buys shop/buy 90
    exits 0 retake run --out 'my report'
    assert_output 'seed 1'
    assert_result '.tests[0] | [.name, .file, .status, .reason, .attempts, .attachments]' \
        '["shop/buy","tests/shop/buy.lua","passed",null,1,{}]' 'my report'
    assert_result '[.version, .causes, .tests[0].game_seconds >= 0.5, .tests[0].wall_seconds > 0]' \
        '[1,[],true,true]' 'my report'
}

test_a_failure_is_1_and_a_broken_script_is_2() {
    project till
    buys wrong 80
    exits 1 retake run
    assert_output 'tests/wrong.lua:'
    assert_output 'expected 80, was 90'
    printf 'test "Broken"\npress "B\n' | script broken
    exits 2 retake run
    assert_statuses 'broken:error wrong:failed'
    assert_result '.tests[0].line' 2
}

test_tests_are_chosen_by_name_path_folder_glob_and_tag() {
    project till
    buys login 90 'tags = { "smoke" }'
    buys shop/buy 90
    buys 'shop/für [2]' 90
    echo 'return {}' | tee >(script lib/steps) | script login.files/gm
    exits 0 retake run
    assert_ran 'login shop/buy shop/für [2]'
    exits 0 retake run shop && assert_ran 'shop/buy shop/für [2]'
    exits 0 retake run '*/b*' tag:smoke tests/login.lua && assert_ran 'login shop/buy'
    exits 0 env -C tests/shop retake run 'für [2].lua' && assert_ran 'shop/für [2]'
    exits 2 retake run login logni
    assert_output 'no test matches "logni"; did you mean "login"?'
}

test_a_secret_that_the_game_cut_short_is_in_no_report() {
    project till
    echo 'secrets: [WORD]' >>retake.yaml
    script cut <<<'test("Cut", { timeout = 1, env = { TALE = "open-sesam" } }) press "T" expect { tale = "x" }'
    WORD=open-sesame exits 1 retake run --no-video --out report
    assert_output 'was "{part of secret:WORD}"'
    assert_lacks report sesam
}

test_a_server_that_ends_once_it_is_ready_is_said_to() {
    project till
    echo 'server: { command: [echo, listening], ready: listening }' >>retake.yaml
    buys any 90
    exits 2 retake run
    assert_output 'right after it said that it was ready'
}

test_sets_and_last_failed() {
    project till
    echo 'sets: { night: [tag: slow, b] }' >>retake.yaml
    buys a 90 'tags = { "slow" }'
    buys b 80
    buys c 90
    exits 1 retake run --set night && assert_ran 'a b'
    printf '\xef\xbb\xbf["c"]\r\n' >list.json
    exits 0 retake run --set list.json && assert_ran c
    buys b 90
    exits 0 retake run --last-failed && assert_ran b
    exits 2 retake run --last-failed
    exits 2 retake run --set nihgt
    assert_output 'did you mean "night"?'
}

test_bad_usage_and_no_tests_are_2() {
    exits 2 retake run
    assert_output 'no retake.yaml'
    project till
    exits 2 retake run
    assert_output 'no test in'
    buys a 90
    for usage in '--jobs 0' '--repeat 0' '--seed x' '--vary-seed' '--shard 3/2' '--game nowhere' '--frob'; do
        read -ra words <<<"$usage"
        exits 2 retake run "${words[@]}"
    done
}

test_a_link_to_tests_that_are_gone_is_an_error() {
    project till
    buys a 90
    ln -s ../shared tests/shared
    exits 2 retake run
    assert_output 'tests/shared/*.lua: No such file'
}

test_a_missing_game_is_said_once() {
    project no-such-game
    for name in {a..j}; do buys "$name" 90; done
    exits 2 retake run
    assert_equal "$(grep -c 'retake.yaml:2: cannot start' "$OUTPUT")" 1
}

test_a_seed_is_pinned_unless_varied() {
    project till
    buys luck 90 '' L
    exits 1 retake run --repeat 12 --vary-seed
    assert_result '.tests[0] | [.status, .attempts]' '["flaky",12]'
    read -ra again < <(jq -r '.tests[0].reproduce' .retake/last-run/results.json)
    exits 1 "${again[@]}" --repeat 3
    assert_result '.tests[0] | [.status, .failed_attempts]' '["failed",3]'
}

test_passing_on_a_retry_is_flaky_and_keeps_the_first_evidence() {
    project till
    buys once 90 'retry = { scope = "full" }' O
    exits 1 env MEMORY="$PWD/memory" retake run
    assert_result '.tests[0] | [.status, .attempts, (.attachments | keys)]' '["flaky",2,["log","screenshot","state"]]'
    assert_contains .retake/last-run/junit.xml '<failure type="flaky"'
    buys once 50 'retry = { scope = "full" }'
    exits 1 retake run
    assert_result '.tests[0] | [.status, .attempts]' '["failed",4]'
}

test_dependents_of_a_failure_are_skipped() {
    project till
    buys a 90 'depends = { "b" }'
    buys b 90 'depends = { "c" }'
    buys c 80
    buys d 90
    exits 1 retake run
    assert_statuses 'a:skipped b:skipped c:failed d:passed'
    assert_output 'it depends on c'
    buys c 90 'depends = { "a" }'
    buys d 90 'depends = { "nobody" }'
    exits 2 retake run
    assert_statuses 'a:skipped b:skipped c:error d:error'
}

test_a_blocker_and_fail_fast_stop_the_run() {
    project till
    buys a 90
    buys m 80
    buys z 90
    exits 1 retake run --fail-fast --jobs 1
    assert_statuses 'a:passed m:failed z:skipped'
    buys m 80 'blocker = true'
    exits 1 retake run --jobs 4
    assert_statuses 'a:skipped m:failed z:skipped'
    assert_output 'the blocker m failed'
}

test_a_known_bug_excuses_a_failure_until_it_expires() {
    project till
    known() { script bug <<<"test('Bug', { timeout = 1 }) known_bug('SHOP-7', '$1') press 'B' expect { gold = $2 }"; }
    known 2999-01-01 80 && exits 0 retake run
    assert_result '.tests[0] | [.status, .known_bug]' '["failed","SHOP-7"]'
    known 2001-01-01 80 && exits 1 retake run
    assert_output 'only until 2001-01-01'
    known 2999-01-01 90 && exits 0 retake run
    assert_output 'if SHOP-7 is fixed'
}

test_each_case_is_a_test_of_its_own() {
    project till
    script prices <<'END'
test("Prices", { timeout = 1 })
local case = cases { { name = "fair", left = 90 }, { name = "odd [1]", left = 80 } }
press "B"
expect { gold = case.left }
END
    exits 1 retake run
    assert_statuses 'prices[fair]:passed prices[odd [1]]:failed'
    exits 1 retake run --last-failed && assert_ran 'prices[odd [1]]'
    exits 0 retake run 'prices[fair]'
}

test_a_terminal_gets_a_bar_and_with_a_display_the_report() {
    project till
    buys a 80
    mkdir bin
    printf '#!/bin/sh\necho "$@" >>%s/opened\n' "$PWD" >bin/xdg-open
    chmod +x bin/xdg-open
    PATH=$PWD/bin:$PATH
    in_terminal() { env -u CI TERM=xterm script --quiet --return --command "$1" /dev/null; }
    exits 1 in_terminal 'retake run --out no-display'
    assert_output '░ 0/1'
    start_display
    exits 1 retake run --out no-terminal
    assert_no_output ░
    exits 1 in_terminal 'retake run --watch --out both'
    wait_until test -s opened
    assert_equal "$(<opened)" "$PWD/both/index.html"
}

test_a_build_is_fetched_once() {
    mkdir tests
    cat >retake.yaml <<END
game: { command: [./till] }
build: { fetch: [sh, -c, 'echo {build} >>fetched && cp "\$0" "\$1"', "$PROGRAMS/till", "{dir}"] }
END
    buys a 90
    exits 0 retake run --build 812
    exits 0 retake run --build 812
    assert_equal "$(<fetched)" 812
    assert_result .build 812
    exits 2 retake run --build '1; touch oops'
    exits 2 retake run --build origin/main
    exits 2 retake run --game "$PROGRAMS/till"
    assert_output 'give the folder that holds'
    exits 0 retake run --game "$PROGRAMS"
}

run_cases "$@"
