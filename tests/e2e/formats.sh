#!/bin/bash
# Files that an earlier Retake stored still open, and those of a later one are refused. See tests/frozen.
source "$(dirname "$0")/../support/e2e.sh"

PATH=$PROGRAMS:$PATH

thaw() { cp -r "$SOURCE/tests/frozen/1/." .; }

test_a_script_with_side_files() {
    thaw
    exits 0 retake run buy
    sed -i '1s/1/2/' tests/buy.files/twice.play
    exits 2 retake run buy
    assert_output 'twice.play:1: version 2 of play files needs a newer Retake'
}

test_a_script_of_a_later_version() {
    thaw
    sed -i '1s/^/api_version(1) /' tests/buy.lua
    exits 0 retake run buy
    script later <<<$'api_version(2)\ntest("Later", { novelty = true })\nteleport "Home"'
    exits 2 retake run later
    assert_output 'later.lua:1:'
    assert_output 'needs a newer Retake'
    exits 1 retake lint later
    assert_output 'needs a newer Retake'
}

test_a_journal() {
    thaw
    exits 0 retake generate --print recorded.journal
    assert_output 'press "B"'
    assert_output '["gold"] = 90'
    sed -i '1s/journal 1/journal 2/' recorded.journal
    exits 2 retake generate --print recorded.journal
    assert_output 'a newer Retake'
}

test_results() {
    thaw
    mkdir old new
    cp results.json old
    exits 1 retake merge old --out merged
    assert_result '[.build, (.tests[0] | .name, .status, .line)]' '["2","buy","failed",5]' merged
    jq '.version = 2' results.json >new/results.json
    exits 2 retake merge new
    assert_output 'a newer Retake'
}

test_a_history() {
    thaw
    mkdir .retake
    sqlite3 .retake/history.db <history.sql
    assert_equal "$(retake history --json buy | jq -c '.[0] | [.recent, .since_build]')" '["fp","2"]'
    sqlite3 .retake/history.db 'PRAGMA user_version = 1000'
    exits 2 retake history
    assert_output 'a newer Retake'
}

run_cases "$@"
