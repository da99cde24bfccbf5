#!/bin/bash
# The agent as a library: what it needs, what it exports and where it hooks.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"

AGENT=$BUILD/common/retake-agent.so

test_each_slot_is_the_one_that_sdl_jumps_through() {
    SDL_DYNAMIC_API=$PROGRAMS/hooks_table_spy.so exits 0 "$PROGRAMS/hooks_table" slots
    assert_no_output "is not at"
    assert_output " checked"
}

test_it_exports_only_its_hooks_and_its_entries() {
    diff <(nm -D --defined-only --format=just-symbols "$AGENT" | sort) \
        <({ "$PROGRAMS/hooks_table" exports && printf '%s\n' SDL_DYNAPI_entry retake_open_api execl{,e,p}; } | sort)
}

test_it_needs_only_libc() {
    assert_equal "$(objdump -p "$AGENT" | awk '$1 == "NEEDED" && $2 !~ /^ld-linux/ { print $2 }')" libc.so.6
    exits 0 ldd -r "$AGENT"
    assert_no_output "undefined symbol"
}

test_a_game_with_a_fixed_port_runs_when_the_port_is_taken() {
    project fixed_port
    script echo <<<$'test "Echo"\nexpect { heard_itself = true, port_was_taken = true }'
    exits 0 retake run
}

run_cases "$@"
