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

test_a_script_of_every_common_verb_passes() {
    copy_sample
    sed -i 's|rpg-client,|& --guest,|' retake.yaml
    script upgrade <<'LUA'
test "Upgrade Fireball"
gm "add_gold {me} 500"
expect { ["player.gold"] = 500 }
click "Skills"
expect { shows "Fireball Lv. 1" }
click "Upgrade"
expect { shows "Fireball Lv. 2", ["player.gold"] = 400 }
click "Shop"
scroll("shop.list", -7)
expect { ["ui.shop.list.scroll"] = near(0.35, 0.01) }
click "chat.input"
type_text "gg, well played"
expect { ["ui.chat.input.text"] = "gg, well played" }
LUA
    exits 0 retake run upgrade
}

test_a_command_that_is_typed_or_wrapped_in_code_keeps_to_the_rules() {
    copy_sample
    sed -i 's|rpg-client,|& --guest,|' retake.yaml
    echo 'gm: { setup_only: [add_gold], forbidden: { teleport: walk there } }' >>retake.yaml
    local chat='local function chat(line) click "chat.input" type_text(line:format(state "me")) end'
    script rules/typed <<<"$chat"$'\nchat "/teleport %d 16 18\\n"\nexpect { ["player.x"] = 16 }'
    script rules/code <<<$'gm "lua add_gold({me}, 5)"\nexpect { ["player.gold"] = 5 }'
    script rules/setup <<<"$chat"$'\nsetup(function() chat "/add_gold %d 5\\n" end)\nexpect { ["player.gold"] = 5 }'
    exits 2 retake run tests/rules
    assert_result '[.tests[] | .name + " " + .status] | sort | join(", ")' \
        'rules/code error, rules/setup passed, rules/typed error'
    assert_output 'teleport is forbidden in this project: walk there'
    assert_output 'add_gold is allowed only in setup'
}

test_a_failure_gives_no_vain_advice_and_only_the_telling_part_of_a_long_text() {
    local long
    long=$(printf 'x%.0s' {1..60})$(printf 'é%.0s' {1..25})
    project puppet "set note ${long}cat"
    script condition <<<'expect({ holds("never", function() return false end) }, { timeout = 0.1 })'
    script long <<<"press 'A' expect({ note = '${long}dog' }, { timeout = 0.1 })"
    exits 1 retake run --no-video
    assert_no_output 'retake update condition'
    assert_output 'retake update long'
    assert_output "expected \"…$(printf 'é%.0s' {1..20})dog\", was \"…"
    assert_no_output 'before the'
}

run_cases "$@"
