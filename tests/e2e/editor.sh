#!/bin/bash
# The files for editors, held against the programs that read them.
source "$(dirname "$0")/../support/e2e.sh"

# tools/lint installs it.
LUA_SERVER=${XDG_CACHE_HOME:-$HOME/.cache}/retake/lua-language-server/bin/lua-language-server

check_scripts() { "$LUA_SERVER" --check . --checklevel Warning --logpath "$HOME/log" --metapath "$HOME/meta"; }

check_settings() {
    yq . "$1" >"$HOME/settings.json"
    /usr/bin/jsonschema --instance "$HOME/settings.json" .retake/editor/retake.schema.json
}

test_init_points_editors_at_the_files() {
    exits 0 retake init -- "$PROGRAMS/state/patient" quits
    assert_no_output 'completed'
    assert_contains retake.yaml 'yaml-language-server: $schema=.retake/editor/retake.schema.json'
    assert_contains "$(jq -r '."workspace.library"[0]' .luarc.json)/retake.lua" 'function click(target, options)'
    exits 0 check_settings retake.yaml
}

test_own_settings_are_kept() {
    project till
    echo '{} // mine' >.luarc.json
    exits 0 retake init --editor
    assert_output '"workspace.library": [".retake/editor"]'
    assert_output 'yaml-language-server'
    assert_equal "$(cat .luarc.json)" '{} // mine'
    exits 2 retake init
}

test_the_schema_tells_good_settings_from_bad() {
    project till
    exits 0 retake init --editor
    exits 0 check_settings "$SAMPLE/retake.yaml"
    printf 'replay: { timeout: soon }\ngm: { console: { opne: F1 } }\n' >>retake.yaml
    exits 1 check_settings retake.yaml
    assert_output "'soon' is not of type"
    assert_output "'opne' was unexpected"
}

if [[ -x $LUA_SERVER ]]; then
    test_the_lua_server_faults_mistakes_and_none_of_the_examples() {
        project till
        echo .retake/ >.gitignore
        exits 0 retake init --editor
        sed -n '/^```lua/,/^```$/{s/^```lua/do/; s/^```$/end/; p}' "$SOURCE/docs/api.md" | script examples
        printf 'clik "Buy"\nhold("Right", "long")\nclick("Buy", { button = "rihgt" })\nshows "Gold"\n' | script wrong
        script wrong.files/kit.gm <<<'return function(me) give(me) end'
        check_scripts >"$OUTPUT" || true
        for line in 1 2 3 4; do assert_output "wrong.lua:$line:"; done
        assert_no_output examples.lua
        assert_no_output kit.gm.lua
    }
fi

run_cases "$@"
