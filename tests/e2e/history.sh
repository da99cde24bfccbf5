#!/bin/bash
# What runs leave in the history, and the stages that rest on it.
source "$(dirname "$0")/../support/e2e.sh"
source "$(dirname "$0")/../support/till.sh"

sql() { sqlite3 .retake/history.db "$1"; }
assert_past() { assert_equal "$(retake history --json "$1" | jq -rc ".[0] | $2")" "$3"; }

test_a_cause_says_since_which_build() {
    project till
    echo 'report: { video_budget: 0 }' >>retake.yaml
    buys a 90
    exits 0 retake run --build 811
    exits 1 env PRICE=11 retake run --build 812
    exits 1 env PRICE=11 retake run --build 813
    assert_output ', since build 812'
    assert_result '[(.causes[0].summary | endswith(", since build 812")), (.tests[0].last_pass | length)]' '[true,20]'
    assert_past a '[.recent, .since_build]' '["ffp","812"]'
    exits 0 retake history --troubled
    assert_output '.FF  failed'
    exits 0 retake history --timings timings.json
    exits 0 retake run --shard 1/1 --timings timings.json --out part
    assert_past a .recent ffp
    exits 0 retake merge part
    exits 0 retake merge part
    assert_past a .recent pffp
}

test_runs_at_once_share_a_new_history() {
    project till
    buys a 90
    local n pids=()
    for n in 1 2 3 4; do
        retake run --out "out$n" >/dev/null 2>>errors &
        pids+=($!)
    done
    for n in "${pids[@]}"; do wait "$n"; done
    assert_equal "$(<errors)$(sql 'SELECT count(*) FROM outcomes; PRAGMA integrity_check' | xargs)" '4 ok'
}

test_a_history_that_cannot_be_used_changes_no_verdict_and_is_left_alone() {
    project till
    buys a 90
    exits 0 retake run
    sql 'PRAGMA user_version = 99'
    exits 0 retake run
    assert_output 'this run is not recorded: a newer Retake wrote the history'
    exits 2 retake history
    assert_equal "$(sql 'SELECT count(*) FROM runs')" 1
    echo 'my notes, not a database' >.retake/history.db
    exits 0 retake run
    assert_output 'file is not a database'
    assert_contains .retake/history.db 'my notes'
}

test_a_failure_in_staging_fails_no_build() {
    project till
    echo 'stages: { enabled: true }' >>retake.yaml
    buys new 80 'stage = "staging"'
    buys trusted 90 'depends = { "new" }'
    exits 0 retake run --fail-fast
    assert_output '1 passed, 0 failed, 1 failed in staging'
    assert_statuses 'new:failed trusted:passed'
    assert_contains .retake/last-run/junit.xml '<skipped type="staging"'
    exits 1 env PRICE=11 retake run stage:core
    assert_ran trusted
}

test_a_recording_starts_in_staging() {
    project crowd 0
    echo 'stages: { enabled: true }' >>retake.yaml
    "$BUILD/tests/support/marathon" short.journal 5
    exits 0 retake generate --name new short.journal
    assert_contains tests/new.lua 'stage = "staging"'
    exits 0 retake generate --force --name new short.journal
    assert_lacks tests/new.lua staging
}

test_a_stable_week_promotes() {
    project till
    echo 'stages: { enabled: true, stable_runs: 2 }' >>retake.yaml
    buys stable 90 'stage = "staging"'
    buys follower 90 'stage = "staging", depends = { "young" }'
    buys young 90 'stage = "staging"'
    exits 0 retake run stable follower
    exits 1 retake promote stable
    assert_output 'stable stays: it has been stable for 0 of 7 days'
    sql 'UPDATE outcomes SET started = started - 8 * 86400'
    exits 1 retake promote stable
    assert_output 'it has passed 1 of 2 times'
    exits 0 retake run
    exits 0 retake promote
    assert_output 'follower stays: it depends on young'
    assert_equal "$(grep -l 'stage = "core"' tests/*)" tests/stable.lua
    exits 0 retake promote stable young --to blocker --force
    exits 0 retake run stage:blocker
    assert_ran 'stable young'
}

run_cases "$@"
