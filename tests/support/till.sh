# shellcheck shell=bash
# Scripts for tests/programs/till.c.

# buys NAME GOLD [OPTIONS [KEY]]: a test that presses KEY (B) and expects GOLD on its line 3.
buys() {
    script "$1" <<<"test(\"Buy\", { timeout = 1, ${3:-} })"$'\n'"press \"${4:-B}\""$'\n'"expect { gold = $2 }"
}

assert_statuses() { assert_result '[.tests[] | "\(.name):\(.status)"] | join(" ")' "$@"; }
assert_ran() { assert_result '[.tests[].name] | join(" ")' "$@"; }
