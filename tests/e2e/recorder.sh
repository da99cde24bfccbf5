#!/bin/bash
# The recorder, with real X input.
source "$(dirname "$0")/../support/e2e.sh"

export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
TAKE=$BUILD/tests/support/take

# Records into take.journal, as the process $recorder, and gives the game the focus.
start_recording() {
    start_display 1280x720
    "$TAKE" take.journal >take.log 2>&1 &
    recorder=$!
    wait_until grep -q recording take.log
    window=$(xdotool search --sync --onlyvisible --name . | tail -n 1)
    xdotool windowfocus --sync "$window"
}

is_written() { [[ $("$TAKE" take.journal) == *"$1"* ]]; }

log_in() {
    xdotool type --delay 40 Ada
    xdotool key Tab
    xdotool type --delay 40 Xyzzy-plux
    xdotool key --delay 40 BackSpace g h Return
    wait_until is_written Return
}

test_a_password_is_in_no_journal() {
    cat >retake.yaml <<YAML
game: { command: [$SAMPLE_BUILD/rpg-client, --port, "{port}"] }
server: { command: [$SAMPLE_BUILD/rpg-server, --port, "{port}"], ready: listening on }
YAML
    start_recording
    log_in
    xdotool key ctrl+shift+F12
    wait "$recorder"
    assert_equal "$(tail -n 1 take.log)" 'type <Ada>; press Tab; secret <LOGIN_PASSWORD>; press Return'
    assert_contains take.journal Ada
    assert_lacks take.journal Xyz
    assert_lacks take.journal plu
}

test_a_pause_is_left_out_and_a_killed_recorder_loses_nothing() {
    project input_echo
    start_recording
    xdotool key F6 ctrl+shift+F11 F7 ctrl+shift+F11 sleep 0.2 key F8 keydown F9
    wait_until is_written F9
    kill -KILL "$recorder"
    [[ $("$TAKE" take.journal) =~ ^press\ F6\;\ press\ F8\;\ (press|hold)\ F9$ ]] || fail "$("$TAKE" take.journal)"
}

test_a_killed_recorder_keeps_all_typing_but_the_beginning_of_a_secret() {
    project input_echo
    echo "secrets: [WORD]" >>retake.yaml
    WORD=Xyzzy7q start_recording
    xdotool type --delay 40 hello
    xdotool key Return
    xdotool type --delay 40 'taXi Xy'
    wait_until is_written 'type <hello>; press Return; type <taXi Xy>'
    xdotool type --delay 40 zz
    wait_until is_written 'type <taXi >'
    kill -KILL "$recorder"
    assert_equal "$("$TAKE" take.journal)" 'type <hello>; press Return; type <taXi >'
}

run_cases "$@"
