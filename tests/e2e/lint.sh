#!/bin/bash
# `retake lint`, which starts no game.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"

test_a_script_that_computes_is_given_the_benefit_of_the_doubt() {
    project ending
    mkdir lib
    echo 'price = 5 return { buy = function(item) click(item) expect { shows(item) } end }' >lib/shop.lua
    printf '\xef\xbb\xbf%s\r\n' '-- “é”' >tests/clean.lua
    sed 's/$/\r/' >>tests/clean.lua <<'EOF'
test("Clean", { tags = { "shop" }, retry = { scope = "step" } })
local shop, patience = require "lib.shop", { timeout = 3 }
local function where() return 1, 2 end
handler("eat", { when = { hp = at_most(price) } }, function() click "Bread" end)
click "name"
type_text("A" .. price, patience)
expect { shows "A5", [price .. "x"] = one_of { 1, price }, gold = state "gold" - 1 }
click(at(where()))
shop.buy "Potion"
while state "hp" > 0 do click(nth("Rat", price)) end
local i = 1
while state("bag[" .. i .. "]") do i = i + 1 end
do local click = math.abs; i = click(1, 2, 3) end
EOF
    exits 0 retake lint
    assert_equal "$(<"$OUTPUT")" '1 test: 0 errors, 0 warnings'
}

test_each_mistake_is_found_at_its_column() {
    project ending
    echo 'gm: { console: { open: Tilda } }' >>retake.yaml
    script mistakes <<'EOF'
test("Mistakes", { depends = { "synatx" } })
clik "Buy"
press "Ctrl+Entr"
click("Buy", { buton = "right" })
hold("W", "long")
expect { "Gold", a = near(1) }
expect { a = nil, b = 1, b = 2 }
play "level"
play "broken"
while state "hp" > 0 do end
repeat until false
sleep(os.time())
EOF
    mkdir tests/mistakes.files lib
    printf 'retake-play 1\n0 jump\n' >tests/mistakes.files/broken.play
    script syntax <<<'expect { a = 1 b = 2 }'
    script curly <<<'click “Buy”'
    script modules <<<'require "lib.gone"; require "lib.bad"'
    echo 'scroll "list"' >lib/bad.lua
    script empty <<<'test "Empty"'
    script twice <<<'test "A" test "B" expect { a = 1 }'
    exits 1 retake lint
    while read -r line; do assert_output "$line"; done <<'EOF'
retake.yaml:3:24: error: gm.console.open: no key is called "Tilda"
tests/mistakes.lua:1:32: error: "synatx" is no test; did you mean "syntax"?
tests/mistakes.lua:2:1: error: unknown name "clik"; did you mean "click"?
tests/mistakes.lua:3:1: error: press: no key is called "Entr"
tests/mistakes.lua:4:16: error: click has no option "buton"; did you mean "button"?
tests/mistakes.lua:5:11: error: hold(chord, seconds [, options]): seconds must be
tests/mistakes.lua:6:10: error: expect: "Gold" is not a check
tests/mistakes.lua:6:22: error: near(value, tolerance): tolerance must be
tests/mistakes.lua:7:14: error: nil checks nothing
tests/mistakes.lua:7:26: error: ["b"] stands twice
tests/mistakes.lua:8:6: error: the side file tests/mistakes.files/level.play is missing
tests/mistakes.lua:9:6: error: broken.play:2: no kind of input
tests/mistakes.lua:10:1: error: this loop waits for the game
tests/mistakes.lua:11:1: error: this loop never ends
tests/mistakes.lua:12:1: error: there is no sleep
tests/mistakes.lua:12:7: error: os is not available
tests/syntax.lua:1:16: error: '}' expected
tests/curly.lua:1:7: error: this line has curly quotes
tests/modules.lua:1:9: error: the project has no file lib/gone.lua
lib/bad.lua:1:1: error: scroll(target, amount [, options]): amount must be
tests/empty.lua:1:1: error: the test checks nothing
tests/twice.lua:1:1: error: a script can have only one test
EOF
}

test_a_step_without_a_check_is_only_a_warning() {
    project ending
    exits 2 retake lint
    script shop <<<$'click "Shop"\nclick "Buy"\nexpect { gold = 1 }\npress "Escape"'
    script other <<<'('
    exits 0 retake lint shop
    assert_output 'tests/shop.lua:1:1: warning: this step has no check'
    assert_output 'tests/shop.lua:4:1: warning: this step has no check'
    assert_output '0 errors, 2 warnings'
    exits 2 retake lint shpo
}

test_what_only_running_the_script_shows_is_found_without_the_game() {
    project ending
    echo 'gm: { setup_only: [spawn] }' >>retake.yaml
    mkdir lib
    echo 'return function() gm "spawn rat" end' >lib/kit.lua
    script module <<<$'local kit = require "lib.kit"\nkit()\nexpect { a = 1 }'
    script players <<<$'expect { a = 1 }\nplayer(3)'
    script case <<<$'local key = cases { "A", "Escpe" }\npress(key)\nexpect { a = 1 }'
    script secrets <<<$'secret "NOT_SET"\ngm "login {secret:NOT_SET}"\nexpect { a = 1 }'
    exits 1 retake lint
    assert_output 'tests/module.lua:2:1: error: in lib/kit.lua:1: the GM command spawn is allowed only in setup'
    assert_output 'tests/players.lua:2:1: error: player(3) needs the header'
    assert_output 'tests/case.lua:2:1: error: press: no key is called "Escpe"; did you mean "Escape"?'
    assert_output '3 errors'
}

test_a_guard_or_range_that_covers_nothing_is_an_error() {
    project ending
    script empty <<<$'guard("a.{b,c}", "text:{", "a.{b")\nexpect { a = between(5, 1), b = between(2, 2) }'
    exits 1 retake lint
    assert_output 'tests/empty.lua:1:28: error: guard: "a.{b" has a { with no }'
    assert_output 'tests/empty.lua:2:14: error: between: no number is in this range'
    assert_output '2 errors'
}

test_cheating_is_for_setup() {
    project ending
    echo 'gm: { setup_only: [spawn], forbidden: { teleport: walk there } }' >>retake.yaml
    script cheats <<'EOF'
local function early() gm "spawn rat" end
local function late() gm "spawn rat" end
setup(function() early() gm "spawn bread" gm "teleport 1 2" end)
handler("eat", { when = { hp = 0 } }, function() gm "spawn bread" end)
late()
gm("spawn " .. 1)
expect { a = 1 }
gm_function "kit"
expect { a = 1 }
EOF
    mkdir tests/cheats.files
    echo 'return function(me) spawn(me) end' >tests/cheats.files/kit.gm.lua
    exits 1 retake lint
    assert_equal "$(grep -o '^[^ ]*' "$OUTPUT" | cut -sd: -f2,3 | xargs)" '2:23 3:43 6:1 8:1'
    assert_output 'teleport is forbidden in this project: walk there'
}

run_cases "$@"
