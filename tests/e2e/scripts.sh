#!/bin/bash
# The hand-written tests of the sample game.
source "$(dirname "$0")/../support/e2e.sh"

copy_sample() {
    mkdir tests
    cp -r "$SAMPLE/tests/scripted" tests
    sed "s|../../build/samples/rpg|$SAMPLE_BUILD|" "$SAMPLE/retake.yaml" >retake.yaml
}

test_they_pass_under_several_seeds() {
    copy_sample
    for seed in 1 2 3; do
        exits 0 retake run --seed "$seed"
        assert_output '5 passed'
    done
}

test_survival_needs_its_handlers() {
    copy_sample
    sed -i 's/click "Eat"/click "Feast"/; s/click "Respawn"/click "Rise"/' tests/scripted/survival.lua
    exits 1 retake run scripted/survival
    assert_result '[.tests[].line] | sort' '[12,18]'
}

run_cases "$@"
