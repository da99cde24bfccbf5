#!/bin/bash
# The sample game's recordings, as they were written and never edited.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
export RPG_PASSWORD=open-sesame LOGIN_PASSWORD=guess

sample() {
    sed "s|\.\./\.\./build|$BUILD|" "$SAMPLE/retake.yaml" >retake.yaml
    cp -r "$SAMPLE/tests" .
}

test_all_pass_under_other_seeds() {
    sample
    exits 0 retake run --repeat 3 --vary-seed
    exits 0 retake lint
}

test_the_tour_passes_20_of_20_though_stopped_half_of_the_time() {
    sample
    sed -i "s|command: \[|&$SOURCE/tests/support/stutter, |" retake.yaml
    exits 0 retake run tour --repeat 20
    assert_result '.tests[0].attempts' 20
}

test_a_wrong_value_fails_at_its_line() {
    sample
    local line
    line=$(grep -nF '["player.gold"] = 350' tests/tour.lua | cut -d: -f1)
    sed -i "${line}s/350/351/" tests/tour.lua
    exits 1 retake run tour --no-video
    assert_result '.tests[0].line' "$line"
    assert_output "expected 351, was 350 (500 before the click)"
}

test_deleting_any_action_fails_the_tour() {
    sample
    exits 0 "$SOURCE/tools/deletions" tour
}

test_a_refused_gm_command_fails_with_the_servers_words() {
    sample
    sed -i 's/add_gold {me} 500/add_gold {me} lots/' tests/tour.lua
    exits 1 retake run tour --no-video
    assert_output 'gm "add_gold {me} lots"'
    assert_output "whole number"
}

test_a_player_whose_id_equals_the_amount_keeps_the_amount() {
    sample
    sed -i 's/^  ready:.*/&\n  env: {RPG_FIRST_ID: "500"}/' retake.yaml
    cat >play <<EOF
#!/bin/bash
source "$SAMPLE/plays/tester.bash"
log_in Ada
gm 'add_gold 500 500'
pause
EOF
    chmod +x play
    exits 0 "$SOURCE/tools/record-play" ./play rich
    assert_contains tests/rich.lua 'gm "add_gold {me} 500"'
}

run_cases "$@"
