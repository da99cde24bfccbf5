#!/bin/bash
# `retake update`, on tests/programs/market.c.
source "$(dirname "$0")/../support/e2e.sh"

# rules NAME=VALUE...: the build under test.
rules() {
    project market
    printf '  env: %s\n' "$(jq -cn '$ARGS.positional | map(split("=") | {(.[0]): .[1]}) | add // {}' --args "$@")" >>retake.yaml
}

# plain N PRICE FEE: as the generator writes them. Every fifth one also upgrades.
plain() {
    local gold=500 i
    printf 'test "Buy %d"\n\nexpect { shows "Potion %d" }\n' "$1" "$2"
    for ((i = 0; i <= $1 % 3; i++)); do
        printf '\nclick "Buy"\nexpect {\n  shows "Gold: %d €",\n  ["gold"] = %d,\n}\n' $((gold -= $2)) $gold
    done
    (($1 % 5)) || printf '\npress "U"\nexpect { ["gold"] = %d }\n' $((gold - $3))
}

# by_hand N PRICE: with a byte order mark, CRLF, and numbers that must stay.
by_hand() {
    sed 's/$/\r/' <<LUA
$(printf '\xef\xbb\xbf')-- Größe №$1: 50 was the price, and 450 the balance 🧪
test ( 'Käufe', { tags = {"50"}; timeout = 5.0 } )
local function buy() click"Buy" end  --[[ gold = 450 ]]
buy()	expect{gold=$((500 - $2));potions=1,receipt='Thank you'}
press "B" ; buy ( )
expect ( {
	[ 'gold' ]	=
		$((500 - 3 * $2))  , -- 350 then
	shows 'Gold:  $((500 - 3 * $2)) \u{20AC}', purse = near( $((500 - 3 * $2)).25 , 0.01 ) } )
press("B", { times = 2 }) expect { gold = changed_by( -$((2 * $2)) ), shows(containing [[ion $2]]) }
LUA
}

# fifty FOLDER PRICE FEE
fifty() {
    mkdir -p "$1"
    for n in {10..49}; do plain "$n" "$2" "$3" >"$1/plain_$n.lua"; done
    for n in {0..9}; do by_hand "$n" "$2" >"$1/hand_$n.lua"; done
}

test_a_price_change_is_one_group_and_a_bug_beside_it_can_stay_red() {
    rules PRICE=60 FEE=110
    fifty tests 50 100
    fifty wanted 60 100
    exits 1 retake update --accept 1
    assert_output '[1] Potion 50 → 60: 50 tests'
    assert_output '[2] press "U": gold -100 → -110: 8 tests'
    assert_no_output '[3]'
    assert_output '42 of 50 tests pass'
    exits 0 diff -r tests wanted
}

test_a_changed_formula_is_one_group() {
    rules FEE=90 RISE=25 PRICE=60
    script labelled <<'LUA'
expect { shows "Upgrade for 100" }
press "U" expect { gold = 400, shows "Upgrade for 110" }
press "U" expect { gold = 290, shows "Upgrade for 120" }
press "B" expect { gold = 240 }
LUA
    exits 1 retake update
    assert_output '[1] Upgrade for 100 → 90, 110 → 115, 120 → 140: 1 test'
    assert_output '[2] press "B": gold -50 → -60: 1 test'
    assert_no_output '[3]'
    sed -i '1d; s/, shows "[^"]*"//' tests/labelled.lua
    exits 1 retake update
    assert_output 'press "U": gold -100 → -90, 110 → 115: 1 test'
    assert_no_output '[3]'
}

test_nothing_is_written_until_it_is_asked_for() {
    rules PRICE=60 KEEPER=Björn
    script buy <<<$'press "B"\nexpect { gold = 450, keeper = \'Zoë\' }'
    mv tests/buy.lua kept.lua && ln -s ../kept.lua tests/buy.lua && chmod 640 kept.lua
    exits 1 retake update
    assert_output "+expect { gold = 440, keeper = 'Zoë' }"
    exits 2 retake update --accept 1 --accept 3
    assert_contains kept.lua "gold = 450, keeper = 'Zoë'"
    exits 0 retake update --yes
    assert_contains kept.lua "gold = 440, keeper = 'Björn'"
    assert_equal "$(stat -c %a kept.lua)" 640
}

test_a_terminal_is_asked_and_an_edit_made_meanwhile_is_kept() {
    rules PRICE=60
    script buy <<<$'press "B"\nexpect { gold = 450 }'
    edit_then_agree() {
        wait_until grep -qs 'Apply group 1' "$OUTPUT"
        echo '-- mine' >>tests/buy.lua
        echo y
    }
    exits 2 command script -qec 'retake update' /dev/null < <(edit_then_agree)
    assert_output 'tests/buy.lua has changed since it was read'
    exits 0 command script -qec 'retake update' /dev/null <<<y
    assert_equal "$(tail -n 2 tests/buy.lua)" $'expect { gold = 440 }\n-- mine'
}

test_a_utf16_script_stays_one() {
    rules PRICE=60
    printf 'press "B"\nexpect { gold = %d } -- é\n' 450 | iconv -t UTF-16 >tests/buy.lua
    exits 0 retake update --yes
    printf 'press "B"\nexpect { gold = %d } -- é\n' 440 | iconv -t UTF-16 | cmp - tests/buy.lua
}

test_a_renamed_target_is_offered_and_not_assumed() {
    rules LABEL=Purchase
    script buy <<<$'expect { shows "Buy" }\nclick "Buy"\nexpect { gold = 450 }\nclick "Buy"\nexpect { gold = 400 }'
    exits 1 retake update --yes
    assert_output '[1] Renamed? "Buy" → "Purchase": 1 test'
    assert_lacks tests/buy.lua Purchase
    exits 0 retake update --accept 1
    assert_lacks tests/buy.lua Buy
}

test_what_is_no_new_value_stays_red() {
    rules PRICE=60 TOLL=1 FRAGILE=1 PRIZE=20 LUCK=9
    script computed <<<$'local price = 50\npress "B"\nexpect { gold = 500 - price }'
    script looped <<<$'for _ = 1, 2 do\n  press "B"\n  expect { gold = 450 }\nend'
    script guarded <<<$'guard "gems"\npress "U"\nexpect { gold = 400 }'
    script crashes <<<$'press "C"\nexpect { gold = 450 }'
    script lucky <<<$'press "R"\nexpect { gold = 505 }'
    script lost <<<$'click "Haggle"\nexpect { gold = 490 }'
    script known <<<$'known_bug("SHOP-1", "2999-01-01")\npress "B"\nexpect { gold = 450 }'
    cp -r tests before
    exits 1 retake update --yes
    assert_output 'To edit by hand: gold: the script computes what it expects'
    assert_output 'To edit by hand: gold: no one value holds every time'
    assert_output 'To edit by hand: gold: it varies with the seed'
    assert_output 'Stays red: press "U": gems changed, though it is guarded'
    assert_output 'Stays red: press "C": the game crashed'
    assert_output 'Stays red: click "Haggle"'
    assert_output '0 of 6 tests pass'
    exits 0 diff -r tests before
}

test_an_action_that_does_nothing_is_not_accepted_with_the_rest() {
    rules CLOSED=1
    script first <<<$'press "B"\nexpect { gold = 450 }\npress "U"\nexpect { gold = 350 }'
    script later <<<$'press "U"\nexpect { gold = 400 }\npress "B"\nexpect { gold = 350, potions = changed_by(1) }'
    cp -r tests before
    exits 1 retake update --yes
    assert_output '[1] A bug? press "B" no longer changes what it did: 2 tests'
    exits 0 diff -r tests before
}

test_a_picture_is_replaced() {
    rules PRICE=60
    script bar <<<$'press "B"\nexpect { looks_like("bar", { x = 200, y = 200 }) }'
    mkdir tests/bar.files
    convert -size 40x40 xc:red tests/bar.files/bar.png
    exits 0 retake update --yes
    assert_output 'New picture: tests/bar.files/bar.png'
    rules PRICE=50
    exits 1 retake run
}

test_a_broken_script_is_an_error() {
    rules
    script broken <<<'press "B'
    exits 2 retake update --yes
    assert_output 'tests/broken.lua:1'
}

run_cases "$@"
