#!/bin/bash
# Recording into an existing test, and pausing a watched one, on tests/programs/market.c.
source "$(dirname "$0")/../support/e2e.sh"

# record_keys 'KEY...' OPTION...: presses the keys once the game is handed over, then stops the recording.
record_keys() {
    local recorder key
    retake record buy "${@:2}" >log 2>&1 &
    recorder=$!
    wait_until grep -q '^Recording' log
    xdotool search --sync --onlyvisible --name . windowfocus --sync
    ${FOCUS:-true}
    for key in $1; do xdotool sleep 0.4 key --delay 100 "$key"; done
    sleep 0.7
    ${MEANWHILE:-true}
    kill -INT $recorder
    local status=0
    wait $recorder || status=$?
    cat log
    return $status
}

first_window() {
    xdotool mousemove 10 10
    eval "$(xdotool getmouselocation --shell)"
    xdotool windowfocus --sync "$WINDOW"
}

steer() { xdotool keydown Up sleep 0.4 keydown Right sleep 0.15 keyup Right sleep 0.3 keyup Up sleep 1; }

hand_edited() {
    project market
    start_display
    sed 's/$/\r/' <<'LUA' | script buy
test "Käufe" -- mine
local function buy() click "Buy" end
teardown(function() press "U" end)
guard "potions"
for _ = 1, 2 do
  buy()
  expect { potions = changed_by(1) }
end -- twice

-- the prize
press "R"
expect {
  gold = changed_by(5), -- small
}

press "R"
expect { gold = changed_by(5) }
LUA
    cp tests/buy.lua before.lua
}

test_new_steps_go_between_the_old_ones_and_hand_edits_stay() {
    hand_edited
    exits 0 record_keys u --from 1
    assert_output 'through step 2'
    assert_equal "$(diff before.lua tests/buy.lua | grep -c '^<')" 0
    assert_equal "$(grep -A2 twice tests/buy.lua | tail -n 1)" $'press "U"\r'
    assert_contains tests/buy.lua '["gold"] = 300'
    assert_equal "$(grep -vc $'\r$' tests/buy.lua)" 0
    exits 0 retake run
    exits 2 retake generate .retake/recordings/*.journal --force
}

test_replaced_steps_leave_their_comments() {
    hand_edited
    exits 0 record_keys 'u b' --from 2 --to 3
    assert_equal "$(grep -c 'press "R"' tests/buy.lua)" 1
    assert_contains tests/buy.lua '-- the prize'
    assert_contains tests/buy.lua '-- small'
    assert_contains tests/buy.lua '["potions"] = 3'
    cmp before.lua .retake/replaced/buy-*.lua
    exits 0 retake run
}

edit_by_hand() { echo '-- later' | tee -a before.lua >>tests/buy.lua; }

test_an_edit_made_during_the_recording_is_not_overwritten() {
    hand_edited
    MEANWHILE=edit_by_hand exits 2 record_keys u --from end
    cmp before.lua tests/buy.lua
    assert_contains .retake/replaced/buy-*.lua '["gold"] = 310'
}

test_the_player_that_setup_chose_acts_again_after_the_new_steps() {
    project market
    start_display
    script buy <<'LUA'
test("Two", { players = 2 })
setup(function()
  player(2)
  press "B"
  expect { gold = 450 }
end)
press "B"
expect { gold = 400, ["client1.potions"] = 0 }
LUA
    FOCUS=first_window exits 0 record_keys u --from 1
    assert_equal "$(sed -n '/^end)/,$s/^\(player\|press\).*/&/p' tests/buy.lua | paste -sd' ')" \
        'player(1) press "U" player(2) press "B"'
}

test_new_steps_may_be_real_time_play_that_a_picture_checks() {
    project race
    echo "state: {symbols: [scene]}" >>retake.yaml
    start_display
    script buy <<<$'press "Return"\nexpect({ scene = "GRID" }, { timeout = 1, settle = 1.5 })'
    MEANWHILE=steer exits 0 record_keys '' --from end
    assert_contains tests/buy.lua 'play "part2_play_1"'
    assert_contains tests/buy.lua 'looks_like("part2_step_1"'
    exits 0 "$SOURCE/tools/deletions"
}

test_a_setup_command_after_the_setup_is_warned_of_and_its_steps_are_kept() {
    project market
    start_display
    echo "gm: {cheats: [ur], setup_only: [ur]}" >>retake.yaml
    script buy <<<$'press "B"\nexpect { gold = 450 }'
    exits 2 record_keys 'u r' --from end
    assert_output 'warning: this recording will not fit'
    assert_lacks tests/buy.lua gm
    assert_contains .retake/replaced/buy-*.lua 'gm "ur"'
}

test_a_place_that_cannot_be_reached_is_refused() {
    project market
    script buy <<<$'press "B"\nexpect { gold = 450 }\npress "B"\nexpect { gold = 1 }\npress "B"'
    exits 1 retake record buy --from 2
    assert_output 'expected 1, was 400'
    exits 2 retake record buy --from 1 --to 4
    assert_output 'has only 3 steps'
    exits 2 retake record other --from 1
}

test_a_watched_replay_pauses_and_goes_on_step_by_step() {
    project market
    start_display
    script buy <<<$'test("Buy", { timeout = 0.3, settle = 0.1 })\nfor gold = 450, 350, -50 do press "B" expect { gold = gold } end\npress "U" expect { gold = 1 }'
    exits 1 retake run --pause-at 2 --pause-on-failure --no-video <<<$'p Gold\n\np gold\nc\np gold\nc'
    assert_equal "$(grep -oE 'Paused.*|gold = [0-9]+' "$OUTPUT" | paste -sd'|')" \
        'Paused before step 2.|gold = 450|Paused before step 3.|gold = 400|Paused where step 4 failed.|gold = 250'
}

run_cases "$@"
