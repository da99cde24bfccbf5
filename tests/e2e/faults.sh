#!/bin/bash
# Games that go wrong in their memory, and a disk that is full. tools/soak does the killing.
source "$(dirname "$0")/../support/e2e.sh"
source "$SOURCE/tests/support/till.sh"

# Sends a sanitized game's report to its log, as it would go by default.
sanitized_project() {
    project sanitized
    echo '  env: { ASAN_OPTIONS: "log_path=stderr", LSAN_OPTIONS: "" }' >>retake.yaml
}

test_a_game_with_asan_passes_on_the_games_clock_though_it_leaks() {
    sanitized_project
    script buy <<<$'press "B"\nexpect { gold = 90, year = 2025 }\npress "Q"\nexpect { exits() }'
    script again <<<$'press "B"\nexpect { gold = 90, year = 2025 }\npress "B"\nexpect { gold = 80 }'
    exits 0 retake run --repeat 3
}

test_a_report_of_asan_fails_the_test_with_its_cause() {
    sanitized_project
    buys overrun 100 '' O
    exits 1 retake run --no-video
    assert_output 'step 1, press "O"'
    assert_output 'the game crashed (AddressSanitizer: heap-buffer-overflow'
    assert_result '.tests[0].backtrace | test("^#0 look_in_slot at .*sanitized.c:14\n#1 ")' true
    assert_contains ".retake/last-run/$(jq -r '.tests[0].attachments.log' .retake/last-run/results.json)" \
        'allocated by thread'
}

test_nonsense_on_the_wire_fails_only_its_own_test() {
    project ending
    script babbler <<<$'test("Babbler", { args = { "nonsense" } })\nexpect { frame = at_least(20) }'
    script calm <<<'expect { frame = at_least(20) }'
    exits 1 retake run --no-video
    assert_statuses 'babbler:failed calm:passed'
    assert_output 'sent Retake nonsense'
}

replace_on_a_full_disk() {
    mount -t tmpfs -o size=256k full "$PWD" && cd "$PWD" || return
    cp -r "$SOURCE/tests/frozen/1/." .
    echo '-- by hand' >tests/old.lua
    cat /dev/zero >filler 2>/dev/null
    retake generate --force --name old recorded.journal
    echo "status $?, and the test says $(<tests/old.lua)"
}

test_a_test_that_a_full_disk_keeps_from_being_replaced_stays() {
    export -f replace_on_a_full_disk
    PATH=$PROGRAMS:$PATH exits 0 unshare --map-root-user --mount bash -c replace_on_a_full_disk
    assert_output 'No space left'
    assert_output 'status 3, and the test says -- by hand'
}

run_cases "$@"
