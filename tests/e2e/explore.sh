#!/bin/bash
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"

assert_found() { assert_result '[.tests[].tags[0]] | join(" ")' "$1" out; }

test_findings_are_short_tests_that_pass_once_the_bugs_are_fixed() {
    project arcade crash log cut_off overlap dead_end
    exits 1 retake explore --actions 1200 --jobs 1 --out out
    assert_found "crash log cut_off overlap dead_end"
    assert_result '[.tests[] | select(.tags[0] != "dead_end") | .steps | length] | max <= 5' true out
    exits 1 retake run --no-video
    assert_result '[.tests[].status] | unique' '["failed"]'
    project arcade
    exits 0 retake run
    exits 0 retake lint
}

test_a_clean_game_yields_a_map_and_smoke_tests_and_no_finding() {
    project arcade account
    echo 'explore: { deny: [erase] }' >>retake.yaml
    script shop <<<'click "Shop"; expect { shows "Wares" }'
    exits 0 retake explore --actions 300 --jobs 1 --smoke --out out
    assert_found ""
    assert_result '[.screens[] | select(.is_untested | not) | .name]' '["Shop","Wares"]' out
    assert_result '[.screens[].name] | contains(["Nickname:", "Made by us"])' true out
    test -s "out/$(jq -r '.screens[1].picture' out/results.json)"
    exits 0 retake run smoke
    assert_result '.tests | length >= 4' true
}

test_a_models_second_opinion_is_a_warning_and_its_silence_is_said() {
    "$BUILD/tests/support/tracker" >../model &
    wait_until test -s ../model
    project arcade
    echo "model: { url: '$(<../model)', key_variable: MODEL_KEY }" >>retake.yaml
    exits 3 env MODEL_KEY=wrong no_proxy='*' retake explore --actions 60 --jobs 1 --out out
    assert_output 'Incomplete: no answer from the model: HTTP 401'
    exits 0 env MODEL_KEY=hub no_proxy='*' retake explore --actions 60 --jobs 1 --out out
    assert_result '.warnings | map(test("^on the screen \"Wares\", a language model.s verdict: no .* It is drab"))' '[true]' out
    assert_found ''
}

test_one_job_and_one_seed_take_one_path() {
    project arcade
    path() { retake explore --actions 120 --jobs 1 --seed "$1" --out out >/dev/null && jq -c .screens out/results.json; }
    assert_equal "$(path 7)" "$(path 7)"
    [[ $(path 7) != "$(path 8)" ]] || fail "another seed took the same path"
}

test_it_starts_from_the_end_of_a_test() {
    project arcade log
    script shop <<<$'test("Shop", { tags = { "kept" } })\nclick "Shop"\nexpect { shows "Wares" }'
    exits 1 retake explore shop --actions 60 --jobs 1 --out out
    assert_result '[.screens[0].name, (.tests[0].steps[].action)]' '["Wares","click \"Shop\"","click \"Buy\""]' out
    assert_contains "$(jq -r '.tests[0].file' out/results.json)" '"kept"'
}

test_a_broken_invariant_fails_any_test() {
    project till
    script buy <<<'press "B"; expect { gold = 90 }'
    exits 0 retake run
    echo 'detect: { invariants: ["gold < 0"] }' >>retake.yaml
    exits 1 retake run --no-video
    assert_output "which breaks gold < 0"
    sed -i 's/gold < 0/gold is fine/' retake.yaml
    exits 2 retake explore
    assert_output '"gold is fine" must be a path'
}

run_cases "$@"
