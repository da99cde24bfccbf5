#!/bin/bash
# `retake init` and `retake doctor`.
source "$(dirname "$0")/../support/e2e.sh"

PATIENT=$PROGRAMS/state/patient

assert_setting() { grep -qx -- " *$1" retake.yaml || fail "retake.yaml lacks '$1':"$'\n'"$(cat retake.yaml)"; }

test_init_writes_settings_that_doctor_accepts() {
    printf 'build' >.gitignore
    exits 0 retake init -- "$PATIENT" 'a "quoted" word, #1' ''
    assert_output 'hero.gold = '
    assert_output '(changed with input)'
    assert_output 'were the same'
    assert_output 'times real time'
    assert_setting '- hero'
    assert_setting '- purchases'
    assert_lacks retake.yaml frame_count
    assert_setting 'skip_draws: true'
    assert_setting 'skip_audio: true'
    assert_equal "$(cat .gitignore)" $'build\n.retake/'
    [[ -d tests ]]

    exits 0 retake doctor --all
    assert_output frame_count
    assert_output 'play, and quit the game'
}

test_init_keeps_an_existing_project_unless_forced() {
    echo '# mine' >retake.yaml
    exits 2 retake init -- "$PATIENT"
    assert_output --force
    exits 2 retake init --force -- ./missing
    assert_equal "$(cat retake.yaml)" '# mine'
    exits 0 retake init --force -- "$PATIENT" quits
    assert_setting '- hero'
}

test_a_refused_game_leaves_nothing_behind() {
    exits 2 retake init -- ./missing
    assert_output 'retake: cannot start ./missing: there is no such program'
    exits 2 retake init -- /bin/true
    assert_output 'never started SDL'
    assert_equal "$(ls -A)" ''
}

test_a_game_that_needs_its_own_folder_gets_it() {
    mkdir game
    cp "$PATIENT" game/
    exits 1 retake init -- game/patient needs-data
    assert_output 'cannot open data.txt'
    touch game/data.txt
    exits 0 retake init --force -- game/patient needs-data
    assert_setting 'cwd: game'
}

test_a_shortcut_that_changes_the_picture_is_a_problem() {
    project state/patient blits
    echo 'replay: {skip_blits: true}' >>retake.yaml
    exits 1 retake doctor
    assert_output 'Changes the picture after 3 s. Set replay.skip_blits to false.'
}

test_runs_that_differ_are_reported_and_get_no_more_shortcuts() {
    exits 0 retake init -- "$PATIENT" varies
    assert_output 'differed in run_identity'
    assert_setting 'skip_audio: false'
}

test_the_agent_is_no_part_of_the_game_wherever_it_is_installed() {
    project state/globals-stripped
    mkdir -p games/{tools/retake,common}
    cp "$BUILD/tools/retake/retake" games/tools/retake/
    cp "$BUILD"/common/retake-{agent.so,keeper} games/common/
    exits 0 games/tools/retake/retake doctor --all
    assert_output 'Globals that can be read by name: 3.'
}

test_doctor_names_what_to_add() {
    project state/globals-stripped
    exits 0 retake doctor
    assert_output 'add `symbols: [score: int'
}

test_lua_globals_are_found_and_a_misspelt_one_is_noticed() {
    exits 0 retake init -- "$PROGRAMS/state/scripted-lua5.3-shared" 'player = {x = 1}; MAX_SPEED = 3'
    assert_output 'Lua 5.3'
    assert_setting '- player'
    assert_no_output MAX_SPEED
    sed -i 's/- player/- plaeyr/' retake.yaml
    exits 0 retake doctor
    assert_output 'plaeyr had no value'
}

run_cases "$@"
