#!/bin/bash
# tools/deletions.
source "$(dirname "$0")/../support/e2e.sh"

test_an_action_that_no_check_depends_on_is_reported() {
    project till
    script buy <<'LUA'
test("Buy", { timeout = 1 })
press "B"
expect { gold = 90 }
press "X"
expect { gold = 90 }
LUA
    exits 1 "$SOURCE/tools/deletions"
    assert_output 'tests/buy.lua:4: passed without press "X"'
    assert_output '1 of 2 deletions fail'
    sed -i '4,$d' tests/buy.lua
    exits 0 "$SOURCE/tools/deletions" buy
}

test_a_test_that_fails_anyway_is_refused() {
    project till
    script buy <<<$'test("Buy", { timeout = 1 })\npress "B"\nexpect { gold = 1 }'
    exits 2 "$SOURCE/tools/deletions" buy
    assert_output 'does not pass as it is'
}

run_cases "$@"
