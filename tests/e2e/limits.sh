#!/bin/bash
# The limits of docs/limits.md, each from past its edge, under a cap on memory and processor time.
source "$(dirname "$0")/../support/e2e.sh"
source "$SOURCE/tests/support/studio.sh"

# AddressSanitizer reserves terabytes, and takes several times as long.
CAPS=(--data=$((1 << 30)) --cpu=20)
[[ ! ${ASAN_OPTIONS:-} ]] || CAPS=(--cpu=100)

capped() { prlimit "${CAPS[@]}" retake "$@"; }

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

# refuses_settings YAML MESSAGE
refuses_settings() {
    project till
    printf '%s\n' "$1" >>retake.yaml
    exits 2 capped run
    assert_output "$2"
}

test_settings_that_stand_for_too_much() {
    refuses_settings "x-deep: $(repeated '[' 32)$(repeated ']' 32)" 'retake.yaml:3: lists and mappings are nested too deeply'
    refuses_settings "x-all: [$(seq -f '&a%g 1' -s , 1001)]" 'retake.yaml:3: there are too many anchors'
    refuses_settings "x-list: &l [$(seq -s , 1000)]"$'\n'"sets: {$(seq -f 's%g: *l' -s , 501)}" '500000 values'
    refuses_settings "x-text: &t $(repeated x 500000)"$'\n'"secrets: [$(repeated '*t,' 100000)]" '500000 values'
    refuses_settings 'replay: &self { <<: *self }' 'merges itself'
}

# refuses_play LINE MESSAGE
refuses_play() {
    printf 'retake-play 1\n%s\n' "$1" >tests/big.files/long.play
    refuses 'play "long"' "$2"
}

test_input_that_is_out_of_range() {
    project till
    mkdir tests/big.files
    refuses_play '100000001 close' 'long.play:2: "100000001" is not a whole number from 0 to 100000000'
    refuses_play "0 text $(repeated x 64)" 'at most 63 bytes'
    refuses_play '0 move 1e30 0' 'to 16777216'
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
    refuses 'local all = { string.rep("x", 1 << 16) } for i = 2, 1e9 do all[i] = all[1] .. i end' 'more than 128 MB of memory'
    refuses 'while true do end' 'stuck'
    refuses 'while true do state "gold" end' 'stuck'
    refuses 'for _ = 1, 100001 do press "A" end' 'more than 100000 steps'
    refuses 'local function f() return 1 + f() end f()' 'big.lua:1:'
    refuses "local t = $(repeated '{' 100000)" 'big.lua:1:'
    refuses "click($(repeated 'nearest(' 9)'Buy'$(repeated ')' 10)" 'nest more than 8 deep'
    refuses 'test("Crowd", { players = 9 })' 'from 1 to 8'
    refuses 'hold("A", 86401)' 'from 0 to 86400'
}

test_endless_printing_is_cut() {
    project till
    script big <<<'local line = string.rep("x", 1 << 20) for _ = 1, 300 do print(line) end expect { gold = 1 }'
    exits 1 capped run --no-video
    (($(du -sm .retake/last-run | cut -f1) < 8))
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
    echo 'replay: { hang: 200 }' >>retake.yaml
    script big <<<"expect { done = true, ${3:-} }"
    exits "$2" capped run --no-video big
}

test_state_that_is_too_deep() {
    game_past depth 1
    assert_output 'more than 64 deep'
}

test_state_that_is_too_large() {
    game_past paths 1
    assert_output 'more than 2000000 values'
    (($(du -sm .retake/last-run | cut -f1) < 4))
}

test_old_events_and_log_lines_go() {
    game_past events 0 '["events.hit.count"] = 100000, ["events.hit[99745].amount"] = 99745,
        ["events.hit[99744].amount"] = absent()'
    game_past lines 1 'text = "never"'
    local log
    log=.retake/last-run/$(jq -r '.tests[0].attachments.log' .retake/last-run/results.json)
    assert_contains "$log" 'line 299999'
    assert_equal "$(grep -c 'line 1000$' "$log")" 0
}

test_long_paths_strings_and_logs_are_cut() {
    game_past path 0
    game_past string 0 'holds("cut", function() return #state "text" == 65536 end)'
    game_past log 1 'text = "never"'
    (($(du -sm .retake/last-run | cut -f1) < 16))
}

test_uploads_that_are_too_large() {
    project till
    token=sesame
    RETAKE_TOKEN=$token prlimit "${CAPS[@]}" retake serve --port 0 >log &
    wait_until grep -q 'The token' log
    url=$(grep -o 'http://[0-9.:]*' log)
    answers 200 POST /api/runs "@$SOURCE/tests/frozen/1/results.json"
    truncate -s $(((128 << 20) + 1)) results
    answers 413 POST /api/runs '' -T results
    truncate -s $(((64 << 20) + 1)) video
    answers 413 PUT /api/runs/1/files/retake-attachments/video '' -T video
    answers 413 PUT /api/runs/1/files/retake-attachments/video '' -T - <video
    answers 400 POST /api/runs "$(jq --arg build "$(repeated x 201)" '.build = $build' "$SOURCE/tests/frozen/1/results.json")"
    assert_output '200 bytes'
    answers 200 GET /api/runs
    assert_reply length 1
}

test_a_killed_run_leaves_its_folder_only_until_the_next() {
    project till
    script big <<<'expect { gold = 100 }'
    mkdir -p "$TMPDIR"/retake-work-{killed/side,in_use}
    exits 0 flock --shared "$TMPDIR/retake-work-in_use" retake run
    assert_equal "$(ls "$TMPDIR")" retake-work-in_use
}

run_cases "$@"
