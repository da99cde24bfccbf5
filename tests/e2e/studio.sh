#!/bin/bash
# The studio's HTTP interface, and its guards.
source "$(dirname "$0")/../support/e2e.sh"
source "$(dirname "$0")/../support/studio.sh"
source "$(dirname "$0")/../support/till.sh"

export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

start_with_till() {
    project till
    buys buy 90
    start_studio --no-open
}

test_a_request_needs_the_token_and_the_studios_own_host_and_origin() {
    start_with_till
    [[ $url == http://127.0.0.1:* ]]
    answers 200 GET /api/tests
    for path in / /api/tests /api/scripts/buy /web/main.js /runs/last/results.json; do
        token=wrong answers 401 GET $path
    done
    answers 403 GET /api/tests '' -H 'Host: elsewhere.test'
    answers 403 POST /api/quit '{}' -H 'Origin: http://elsewhere.test'
    answers 204 POST /api/quit '{}' -H "Origin: $url"
    wait "$studio"
}

test_no_path_or_link_leads_out_of_the_project() {
    start_with_till
    mkdir ../outside .retake
    cp tests/buy.lua ../outside/private.lua
    ln -s ../../outside/private.lua tests/link.lua
    ln -s ../../outside tests/folder
    for path in scripts/../../outside/private scripts/%2e%2e/%2e%2e/outside/private; do
        answers 400 GET /api/$path
    done
    answers 403 GET /api/scripts/link
    answers 403 PUT /api/scripts/folder/private '{"source": ""}'
    answers 403 DELETE /api/scripts/folder/private
    answers 404 GET /runs/../../../outside/private.lua
    answers 404 GET /codemirror/../codemirror/lib/codemirror.js
    answers 200 GET /api/tests
    assert_reply '[.tests[].name]' '["buy"]'
    for job in record trace; do
        does $job '{"name": "folder/private", "replace": true}'
        assert_output 'outside the project'
    done
    does run '{"names": ["*"]}'
    assert_output 'outside the project'
    ln -s ../../outside .retake/last-run
    answers 403 GET /runs/last/private.lua
    assert_equal "$(ls ../outside)" private.lua
    cmp tests/buy.lua ../outside/private.lua
}

test_a_browser_is_opened_only_where_there_is_a_display() {
    mkdir bin
    printf '#!/bin/sh\necho "$@" >>%s/opened\n' "$PWD" >bin/xdg-open
    chmod +x bin/xdg-open
    PATH=$PWD/bin:$PATH start_studio
    kill "$studio" && wait "$studio"
    DISPLAY=unused PATH=$PWD/bin:$PATH start_studio
    wait_until test -s opened
    assert_lacks opened "$token"
    assert_contains "$(<opened)" "url=$address"
    assert_equal "$(stat -c %a "$(<opened)")" 600
    exits 0 env DISPLAY=unused PATH="$PWD/bin:$PATH" retake studio
    assert_output "already at $address"
    wait_until awk 'END { exit NR != 2 }' opened
    kill "$studio" && wait "$studio"
    test ! -e "$(head -n 1 opened)"
}

test_a_save_keeps_line_ends_and_never_overwrites_a_newer_file() {
    start_with_till
    printf '\xef\xbb\xbftest "Café"\r\n' >tests/buy.lua
    answers 200 GET /api/scripts/buy
    local request
    request=$(jq '.source += "press \"B\"\n"' "$OUTPUT")
    answers 200 PUT /api/scripts/buy "$request"
    cmp tests/buy.lua <(printf '\xef\xbb\xbftest "Café"\r\npress "B"\r\n')
    request=$(jq '.source = "mine"' "$OUTPUT")
    echo '-- theirs' >>tests/buy.lua
    answers 409 PUT /api/scripts/buy "$request"
    assert_contains tests/buy.lua theirs
}

test_bad_requests_get_a_reason() {
    start_with_till
    answers 400 POST /api/run 'not json'
    answers 400 POST /api/outline '{"source": "click {"}'
    assert_output 'line 1'
    answers 400 POST /api/edit '{"source": "press \"B\"", "step": 7}'
    answers 409 POST /api/recording/pause '{}'
    answers 404 GET /api/trace/1
    does accept '{"review": 1, "group": 0}'
    assert_output 'out of date'
    echo 'gmae: 1' >>retake.yaml
    answers 200 GET /api/project
    assert_output gmae
}

test_each_test_keeps_its_latest_result_and_evidence() {
    start_with_till
    buys dear 80
    does run '{"names": ["dear"]}'
    does run '{"names": ["buy"]}'
    does run '{"names": ["buy"]}'
    answers 200 GET /api/tests
    assert_reply '[.tests[].status, .causes[].tests[]]' '["passed","failed","dear"]'
    answers 200 GET /api/results/dear
    answers 200 GET "$(jq -r '.[0] | "/runs/\(.run)/\(.attachments.log)"' "$OUTPUT")"
    assert_output 'open for business'
}

test_a_pass_is_not_shown_after_a_later_failure() {
    start_with_till
    buys other 90
    does run '{"names": ["buy"]}'
    exits 1 env PRICE=11 retake run buy --no-video
    exits 0 retake run other
    answers 200 GET /api/tests
    assert_reply '[.tests[].status]' '[null,"passed"]'
}

test_a_passing_test_has_a_timeline_with_each_players_pictures() {
    start_with_till
    script pair <<<'test("Pair", { players = 2 }) press "B" player(2) press "B" expect { gold = 90 }'
    does trace '{"name": "pair"}'
    answers 200 GET /api/trace
    assert_reply '[.steps[] | [.words, .client, .passed]]' '[["Press B",0,true],["Press B",1,true]]'
    answers 200 GET /api/trace/2
    assert_reply '.changes[] | "\(.path) \(.before) \(.after)"' 'client2.gold 100 90'
    answers 200 GET /api/trace/2/1/before && cp "$OUTPUT" before.png
    answers 200 GET /api/trace/2/1/after
    if cmp -s before.png "$OUTPUT"; then fail 'the gold bar did not shrink'; fi
}

test_a_secret_given_on_the_page_is_typed_and_not_stored() {
    start_with_till
    script hidden <<<'test "Hidden" secret "WORD" expect { gold = 90 }'
    answers 204 POST /api/secrets '{"name": "WORD", "value": "xyzzy-b"}'
    does run '{"names": ["hidden"]}'
    assert_reply '.items[0].status' passed
    assert_lacks . xyzzy
}

# Records one purchase, as the test "new".
record_a_purchase() {
    answers 200 POST /api/record '{"name": "new"}'
    wait_until reply_has /api/recording '.seconds > 0.3'
    xdotool search --sync --onlyvisible --name . windowfocus --sync key b
    wait_until reply_has /api/recording '.steps[1].changes[0].after == "90"'
}

wish() { answers "$1" POST /api/recording/check "$(jq -n --arg text "$2" '{$text}')"; }

test_a_killed_studio_loses_no_step_check_or_note() {
    start_display 1280x720
    start_with_till
    record_a_purchase
    answers 409 POST /api/run '{"names": ["buy"]}'
    answers 204 POST /api/recording/pause '{}'
    wish 400 '{"rule": "between", "path": "gold", "low": 1, "high": 2}'
    wish 204 '{"rule": "between", "path": "gold", "low": 85, "high": 95}'
    answers 400 POST /api/recording/gm '{"text": "cheat"}'
    answers 204 POST /api/recording/note '{"text": "one\nos.exit()"}'
    kill -KILL "$studio"
    start_studio --no-open
    answers 200 GET /api/project
    does recover "$(jq '.unproven | to_entries[0] | {journal: .key, name: .value.name}' "$OUTPUT")"
    assert_reply .proof.verdict stable
    assert_contains tests/new.lua 'between(85, 95)'
    assert_contains tests/new.lua '-- one os.exit()'
    reply_has /api/project '.unproven == {}'
}

test_a_crash_and_a_skipped_proof_leave_a_test() {
    start_display 1280x720
    start_with_till
    record_a_purchase
    xdotool key c
    wait_until reply_has /api/job '.phase == "proving"'
    answers 204 POST /api/job/cancel '{}'
    wait_until reply_has /api/job '.running | not'
    assert_reply '[(.ending | contains("crashed")), .proof.verdict]' '[true,"unproven"]'
    assert_contains tests/new.lua '= 90'
}

test_a_gm_command_from_the_page_is_typed_into_a_game_without_a_callback() {
    start_display 1280x720
    start_with_till
    echo 'gm: { cheats: [bb] }' >>retake.yaml
    record_a_purchase
    answers 204 POST /api/recording/gm '{"text": "bb"}'
    wait_until reply_has /api/recording '.steps[2].changes[0].after == "70"'
    answers 204 POST /api/recording/stop '{}'
    wait_until reply_has /api/job '.running | not'
    assert_reply '.proof | [.verdict, .steps]' '["stable",2]'
    assert_contains tests/new.lua 'gm "bb"'
}

test_recording_from_a_line_replaces_the_steps_from_there_on() {
    start_display 1280x720
    start_with_till
    script new <<'LUA'
test "New"
for _ = 1, 2 do press "B" end -- twice
expect { gold = 80 }
press "T"
expect { gold = 1 }
LUA
    answers 200 POST /api/record '{"name": "new", "from_line": 4}'
    wait_until reply_has /api/recording '.steps'
    xdotool search --sync --onlyvisible --name . windowfocus --sync key b
    wait_until reply_has /api/recording '.steps[1].changes[0].after == "70"'
    answers 204 POST /api/recording/stop '{}'
    wait_until reply_has /api/job '.running | not'
    assert_reply .proof.verdict stable
    assert_contains tests/new.lua '-- twice'
    assert_contains tests/new.lua '= 70'
    assert_lacks tests/new.lua '"T"'
}

run_cases "$@"
