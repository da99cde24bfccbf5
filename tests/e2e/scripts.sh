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

run_cases "$@"
