#!/bin/bash
# What every subcommand shares.
source "$(dirname "$0")/../support/e2e.sh"

test_version_and_overview() {
    exits 0 retake --version
    grep -qxE 'retake [0-9]+\.[0-9]+\.[0-9]+' "$OUTPUT"
    exits 0 retake --help
    assert_output 'Exit status'
    exits 2 retake
}

test_an_unknown_command_is_bad_usage() {
    exits 2 retake frobnicate
    assert_output 'there is no command "frobnicate"'
}

run_cases "$@"
