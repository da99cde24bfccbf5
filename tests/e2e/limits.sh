#!/bin/bash
# The limits of docs/limits.md, each from past its edge, under a cap on memory and processor time.
source "$(dirname "$0")/../support/e2e.sh"

capped() { prlimit --data=$((1 << 30)) --cpu=20 retake "$@"; }

# refuses SCRIPT MESSAGE
refuses() {
    script big <<<"$1"$'\nexpect { gold = 100 }'
    exits 2 capped run big
    assert_output "$2"
}

repeated() { printf "%$2s" '' | sed "s/ /$1/g"; }

test_files_that_are_too_large() {
    project till
    script big <<<'play "long"'$'\nexpect { gold = 100 }'
    mkdir tests/big.files
    truncate -s 513M set.json
    exits 2 capped run --set set.json
    assert_output 'larger than the limit of 512 MiB'
    truncate -s 257M tests/big.files/long.play
    exits 2 capped run big
    assert_output 'larger than the limit of 256 MiB'
    truncate -s 17M tests/big.lua
    exits 2 capped run big
    assert_output 'larger than the limit of 16 MiB'
    truncate -s 2M retake.yaml
    exits 2 capped run big
    assert_output 'larger than the limit of 1 MiB'
}

test_a_picture_that_is_too_large() {
    project till
    mkdir tests/big.files
    cp "$SOURCE/tests/support/huge.png" tests/big.files
    refuses 'expect { looks_like "huge" }' 'larger than any frame'
}

test_scripts_that_ask_too_much() {
    project till
    refuses 'local text = string.rep("x", 200 << 20)' 'more than 128 MB of memory'
    refuses 'while true do end' 'stuck'
    refuses 'while true do state "gold" end' 'stuck'
    refuses 'for _ = 1, 100001 do press "A" end' 'more than 100000 steps'
    refuses 'local function f() return 1 + f() end f()' 'big.lua:1:'
    refuses "local t = $(repeated '{' 100000)" 'big.lua:1:'
    refuses "click($(repeated 'nearest(' 9)'Buy'$(repeated ')' 10)" 'nest more than 8 deep'
    refuses 'test("Crowd", { players = 9 })' 'from 1 to 8'
    refuses 'hold("A", 86401)' 'from 0 to 86400'
}

test_options_that_ask_too_much() {
    project till
    script big <<<'expect { gold = 100 }'
    exits 2 capped run --jobs 1025
    assert_output 1024
    exits 2 capped run --shard 1/10001
    assert_output 10000
    echo 'replay: { timeout: 1000001 }' >>retake.yaml
    exits 2 capped run
    assert_output 'a million seconds'
    project till
    echo '  screen: 16385x720' >>retake.yaml
    exits 2 capped run
    assert_output 16384
}

# game_past LIMIT STATUS
game_past() {
    project excess "$1"
    script big <<<"expect { done = true, ${3:-} }"
    exits "$2" capped run --no-video big
}

test_state_that_is_too_deep() {
    game_past depth 1
    assert_output 'more than 64 deep'
}

test_long_paths_strings_and_logs_are_cut() {
    game_past path 0
    game_past string 0 'holds("cut", function() return #state "text" == 65536 end)'
    game_past log 1 'text = "never"'
    (($(du -sm .retake/last-run | cut -f1) < 16))
}

test_a_killed_run_leaves_its_folder_only_until_the_next() {
    project till
    script big <<<'expect { gold = 100 }'
    mkdir -p "$TMPDIR"/retake-work-{killed/side,in_use}
    exits 0 flock --shared "$TMPDIR/retake-work-in_use" retake run
    assert_equal "$(ls "$TMPDIR")" retake-work-in_use
}

run_cases "$@"
