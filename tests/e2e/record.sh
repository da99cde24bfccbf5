#!/bin/bash
# Recording with real X input, and what the unedited script then catches and lets be.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
# shellcheck source=samples/hands.bash
source "$SOURCE/samples/hands.bash"
set +e

stall() {
    project stall
    echo "state: {symbols: [hero]}" >>retake.yaml
    start_display
}

start_recording() {
    retake record "$@" >"$OUTPUT" 2>&1 &
    recorder=$!
    await_window Stall 1
}

# finish_recording STATUS [SIGNAL]
finish_recording() {
    local status=0
    [[ ! ${2:-} ]] || kill "-$2" "$recorder"
    wait "$recorder" || status=$?
    assert_equal $status "$1"
}

row() { click 60 $((25 + 40 * $1)) "${2:-0.8}"; }

# fails_at CHANGE ACTION
fails_at() {
    STALL=$1 exits 1 retake run --no-video
    grep -qE "step [0-9]+, $2" "$OUTPUT" || fail "$1 did not fail at $2"
}

test_a_recording_catches_bugs_and_survives_harmless_changes() {
    stall
    start_recording visit
    row 0 1.2
    row 1
    row 2 0.4
    type_text "Zoë \"]]\\"
    press F1 3
    press F1
    finish_recording 0 INT
    assert_output "tests/visit.lua: stable"
    assert_output "hero.die varies, so it is checked as a range"
    assert_contains tests/visit.lua 'click "Buy"'
    assert_contains tests/visit.lua '["hero.gold"] = 150'
    assert_contains tests/visit.lua 'between(1, 6)'
    assert_contains tests/visit.lua 'shows(matching "^Name: Zoë \"%]%]\\_?$")'
    assert_contains tests/visit.lua 'hides "Resting"'
    for restless in "Open for" frames pointer_ looks_like "at("; do
        assert_lacks tests/visit.lua "$restless"
    done

    exits 0 retake run --repeat 20 --vary-seed
    STALL=moved,colours,slow,rand exits 0 retake run
    fails_at twice 'click "Buy"'
    fails_at label 'click "Buy"'
    fails_at toll 'click "Roll"'
    fails_at echo type_text
    exits 0 "$SOURCE/tools/deletions"

    retake generate --print .retake/recordings/*.journal 2>/dev/null | cmp - tests/visit.lua
}

test_a_side_effect_that_only_a_label_shows_fails() {
    project stall
    start_display
    start_recording dice
    row 0 1.2
    row 1
    press F1
    finish_recording 0 INT
    assert_contains tests/dice.lua 'guard "text:Gold: *"'
    STALL=moved,colours,rand exits 0 retake run
    fails_at flash 'click "Buy"'
    fails_at toll 'click "Roll"'
}

test_a_step_that_only_changes_pixels_gets_a_picture() {
    stall
    start_recording music
    row 3
    row 0 1.2
    press Escape 0
    finish_recording 0
    assert_contains tests/music.lua 'looks_like("step_1"'
    assert_contains tests/music.lua 'exits()'
    exits 0 retake run
    fails_at stuck 'click "Music"'
    assert_output /difference-1.png
}

test_a_picture_that_does_not_repeat_is_no_check() {
    stall
    export STALL=fickle
    start_recording music
    row 0 1.2
    row 3
    finish_recording 0 INT
    assert_lacks tests/music.lua looks_like
    assert_output 'click "Music" could be left out'
    exits 0 retake run --repeat 5
}

test_a_button_with_no_label_is_found_by_its_picture() {
    stall
    start_recording flask
    click 260 210
    finish_recording 0 INT
    assert_contains tests/flask.lua 'click(picture("target_1", { x = '
    STALL=moved exits 0 retake run
    STALL=moved,colours exits 1 retake update --yes
    assert_output 'Stays red'
    export STALL=colours
    exits 1 retake update --yes
    assert_output 'New art for click(picture'
    exits 0 retake update --accept 1
}

test_a_side_button_and_a_key_with_the_wheel_are_kept() {
    stall
    start_recording extras
    xdotool mousemove 260 210 sleep 0.2 click 8 sleep 0.8 keydown ctrl sleep 0.1 click 4 sleep 0.1 keyup ctrl sleep 0.8
    finish_recording 0 INT
    assert_contains tests/extras.lua '{ button = "x1" }'
    assert_contains tests/extras.lua '{ with = "Ctrl" }'
    assert_contains tests/extras.lua '["hero.spells"] = 1'
}

test_what_would_happen_anyway_is_no_check() {
    project race
    echo "state: {symbols: [scene]}" >>retake.yaml
    start_display
    retake record race >"$OUTPUT" 2>&1 &
    recorder=$!
    await_window Race 0.5
    xdotool mousemove 10 10
    press Return 2.5
    hold Right 0.7
    finish_recording 0 INT
    assert_contains tests/race.lua 'timeout ='
    exits 0 "$SOURCE/tools/deletions"
    assert_output "2 of 2 deletions fail"
}

test_a_killed_recorder_leaves_a_journal_that_becomes_a_script() {
    stall
    start_recording cut
    row 0 1.5
    finish_recording 137 KILL
    truncate --size=-1 .retake/recordings/*.journal
    exits 0 retake generate .retake/recordings/*.journal
    assert_contains tests/cut.lua '["hero.potions"] = 1'
    wait_until test -z "$(ls "$TMPDIR")"
}

test_a_crash_while_recording_becomes_a_failing_test() {
    stall
    start_recording crash
    row 0 1.2
    press F2 0
    finish_recording 1
    assert_output "unstable"
    assert_output "the game crashed (Aborted)"
    assert_contains tests/crash.lua '["hero.gold"] = 150'
    fails_at none 'press "F2"'
}

test_a_crash_under_another_seed_is_unstable() {
    stall
    start_recording luck --seed 2
    row 0 1.2
    press F3
    finish_recording 1 INT
    assert_output 'press "F3"'
    assert_output "fails in a replay with seed"
}

test_a_recording_that_changes_nothing_says_so() {
    stall
    start_recording idle
    click 400 200
    finish_recording 1 INT
    assert_output "tests/idle.lua: checks nothing"
    exits 2 retake run
}

test_a_test_is_replaced_only_when_told_and_is_then_kept() {
    stall
    script precious <<<"-- by hand"
    exits 2 retake record precious
    assert_output "tests/precious.lua exists"
    exits 2 retake record ../outside
    start_recording precious --force
    row 0 1.2
    finish_recording 0 INT
    assert_contains .retake/replaced/precious-*.lua "-- by hand"
}

test_the_sample_replays_from_its_own_copy_of_the_saves() {
    sed "s|\.\./\.\./build|$BUILD|" "$SAMPLE/retake.yaml" >retake.yaml
    mkdir saves
    echo "the tester's own" >saves/notes
    export RPG_PASSWORD=open-sesame
    exits 0 "$SOURCE/tools/record-play" "$SAMPLE/plays/gm.sh" gm --home saves
    assert_equal "$(find saves -type f)" saves/notes
    assert_contains tests/gm.files/home/notes "the tester's own"
    assert_contains tests/gm.lua 'gm "teleport {me} 16 18"'
    assert_contains tests/gm.files/command_1.gm.lua 'players[me].gold = 75'
    assert_lacks . open-sesame
    rm -r saves .retake
    exits 0 retake run --repeat 3 --vary-seed
}

run_cases "$@"
