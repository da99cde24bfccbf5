#!/bin/bash
# `retake serve`: uploads, the API, and deliveries to a real SMTP server and a stand-in for GitHub.
source "$(dirname "$0")/../support/e2e.sh"
source "$(dirname "$0")/../support/till.sh"
export RETAKE_TOKEN=service-token RETAKE_GITHUB_TOKEN=hub RETAKE_WEBHOOK_SECRET=hush no_proxy='*'
HOSTILE=$'<img src=x onerror=alert(1)> @everyone #1 ``` \e[31m \r\nBcc: thief@example.com\r\n.\r\n=?x?= é'

# start_service [OPTION...]: in a project of its own, with the `service` keys that are in $SETTINGS.
start_service() {
    mkdir -p ../service
    printf 'game: { command: x }\nservice: { retry_after: 0.05, %s }\n' "${SETTINGS:-}" >../service/retake.yaml
    : >../service/log
    (cd ../service && exec retake serve --port "${PORT:-0}" "$@" >log 2>&1) &
    SERVICE_PID=$!
    wait_until grep -q 'The token' ../service/log
    PORT=$(sed -n 's|^Serving at .*:\([0-9]*\)/|\1|p' ../service/log) URL=http://127.0.0.1:$PORT
}

start_tracker() {
    "$BUILD/tests/support/tracker" >../tracker &
    wait_until test -s ../tracker
    HUB=$(<../tracker)
}

free_port() { perl -MIO::Socket::INET -e 'print IO::Socket::INET->new(Listen => 1, LocalAddr => "127.0.0.1")->sockport'; }
start_smtp() { /usr/bin/aiosmtpd -n -l "127.0.0.1:$1" "${@:2}" -c aiosmtpd.handlers.Mailbox ../mail & }
mail_to() { grep -l "^X-RcptTo: $1" ../mail/new/*; }
mail_text() { sed '1,/^\r\?$/d' "$(mail_to "$1")" | base64 -di; }

api() { curl -sS -H "Authorization: Bearer $RETAKE_TOKEN" "$URL/api/$1" "${@:2}"; }
hub() { curl -sS -H 'Authorization: Bearer hub' "$HUB/$1" "${@:2}"; }
status_of() { curl -s -o /dev/null -w '%{http_code}' "$@"; }
outbox_is() { [[ $(api outbox | jq -c "$1") == "$2" ]]; }
assert_hub() { assert_equal "$(hub state | jq -rc "$1")" "$2"; }

# upload BUILD CHANGES KIND...: a run with a test for each KIND of failure, or `passed`, or `staging`.
upload() {
    jq -n --arg build "$1" --arg changes "$2" --arg text "$HOSTILE" '{version: 1, build: $build,
        changes: [$changes | split(" ")[] | {id: ., author: "\(.)@example.com", subject: $text}],
        tests: [$ARGS.positional[] | {name: ., seed: 77, attempts: 1, status: "passed"} + if . == "passed" then {} else
            {status: "failed", kind: ., reason: "\(.) \($text)", steps: [{action: "click \"Play\"", passed: false}]} +
            if . == "staging" then {stage: ., owner: "tester"} else {} end end]}' --args "${@:3}" |
        api runs --fail-with-body -d @- >/dev/null
}

test_a_run_uploads_with_its_evidence_and_learns_since_when() {
    start_service
    project till
    echo "service: { url: '$URL' }" >>retake.yaml
    buys a 90
    exits 0 retake run --build 811 --upload
    rm -r .retake
    exits 1 env PRICE=11 retake run --build 812 --upload --no-video
    assert_output "Uploaded: $URL/runs/2"
    assert_result '.tests[0].since_build' 812
    api "runs/2/files/$(api runs/2 | jq -r '.tests[0].attachments.log')" | grep -q 'open for business'
    exits 0 retake upload .retake/last-run
    assert_equal "$(api builds | jq -c 'map([.build, .verdict, .runs])')" '[["812","failed",1],["811","passed",1]]'
    assert_equal "$(api causes | jq -c 'map(.tests)') $(retake history --service --json | jq -r '.[0].recent')" '[1] fp'
    assert_equal "$(status_of -X PUT -d x "$URL/api/runs/2/files/retake-attachments/..%2f..%2fx?token=$RETAKE_TOKEN")" 400
}

test_the_game_does_not_get_the_token() {
    echo "game: { command: [sh, -c, 'env >environment; exec $PROGRAMS/till'] }" >retake.yaml
    buys a 90
    exits 0 retake run
    assert_lacks environment "$RETAKE_TOKEN"
}

test_a_run_that_cannot_be_uploaded_is_sent_later() {
    PORT=$(free_port)
    project till
    echo "service: { url: 'http://127.0.0.1:$PORT' }" >>retake.yaml
    buys a 80
    exits 2 env RETAKE_TOKEN= retake run --upload
    exits 1 retake run --build 1 --upload --no-video
    assert_output 'cannot upload'
    buys a 90
    start_service
    exits 0 retake run --build 2 --upload
    assert_equal "$(api runs | jq -c 'map([.build, .verdict])')$(ls .retake/unsent)" '[["2","passed"],["1","failed"]]'
    assert_equal "$(api runs/1 | jq -c '.tests[0].attachments | has("log")')" true
}

test_writes_need_the_token_and_bad_runs_are_refused() {
    start_service
    assert_equal "$(status_of "$URL/") $(status_of "$URL/api/runs/7") $(status_of -d '{}' "$URL/api/runs")" '200 404 401'
    api runs -d '{"version": 2}' | grep -q 'a newer Retake'
    api runs -d '{"version": 1, "build": "--delete", "tests": [{"name": "a", "status": "passed"}]}' | grep -q 'leading dash'
    cd ../service
    exits 2 retake serve --port 0
    assert_output 'is serving'
}

# In a network of its own, where every address is still only this machine's.
test_beyond_loopback_reads_need_the_token_that_it_made() {
    echo 'game: { command: x }' >retake.yaml
    export -f status_of
    # shellcheck disable=SC2016
    exits 0 env RETAKE_TOKEN= unshare -rn bash -c 'ip link set lo up; retake serve --bind 0.0.0.0 --port 80 >log &
        until grep -q token log; do sleep 0.05; done
        echo "$(status_of 127.0.0.1/api/runs) $(status_of "127.0.0.1/api/runs?token=$(<.retake/history.db.token)")"; kill $!'
    assert_output '401 200'
    assert_equal "$(stat -c %a .retake/history.db.token)" 600
}

test_a_cause_gets_one_issue_whatever_github_does() {
    start_tracker
    SETTINGS="github: { repository: o/r, api: '$HUB', labels: [retake] }" start_service
    hub repos/o/r/issues -d '{"title": "other", "body": "by a person"}' >/dev/null
    hub faults -d '["limit", "lose", "lose"]'
    upload 1 '' hang passed staging
    wait_until outbox_is length 0
    assert_hub '[(.issues | length), .early_requests, .issues[1].labels]' '[2,0,["retake"]]'
    assert_hub '.issues[1].title | test("[@#`\\p{Cc}]")' false
    hub state | jq -r '.issues[1].body' >body
    assert_equal "$(sed -n '3p;$p' body | grep . | xargs)" '``````text'
    assert_equal "$(grep -c '^``````' body)" 2
    for words in 'Build 1' 'with seed 77' '1. Click "Play"' '@everyone' '\x1b[31m'; do assert_contains body "$words"; done
    hub repos/o/r/issues/2 -X PATCH -d '{"state": "closed"}' >/dev/null
    upload 2 '' hang
    wait_until outbox_is length 0
    assert_hub '[(.issues | length), .issues[1].state, [.comments[].on]]' '[2,"open",["2"]]'
}

test_a_refused_message_is_held_and_blocks_no_other() {
    start_tracker
    SETTINGS="github: { repository: o/r, api: '$HUB' }" start_service
    hub faults -d '["refuse"]'
    upload 1 '' hang exit
    wait_until outbox_is 'map([.due, .problem])' '[[null,"HTTP 422: Validation Failed"]]'
    api outbox/retry -X POST >/dev/null
    wait_until outbox_is length 0
    assert_hub '.issues | length' 2
}

test_builds_are_tagged_and_the_webhook_is_signed() {
    start_tracker
    SETTINGS="webhook: '$HUB/hook?token=hub', tag: [touch, '{build} {verdict}']" start_service
    upload 1 '' passed staging
    upload '2;x' '' hang
    upload '2;x' '' hang
    upload 3 '' hang
    wait_until outbox_is length 0
    ls ../service/{'1 passed','2;x failed'}
    assert_hub '[.hooks[].body | fromjson | .verdict // .new]' '["passed","failed",true,"failed",false]'
    assert_hub '.hooks[0].signature' "sha256=$(hub state | jq -j '.hooks[0].body' |
        perl -MDigest::SHA=hmac_sha256_hex -0777 -ne 'print hmac_sha256_hex($_, "hush")')"
}

test_mail_waits_for_its_server_through_a_kill_and_goes_to_the_right_people() {
    local smtp
    smtp=$(free_port)
    SETTINGS="mail: { server: 'smtp://127.0.0.1:$smtp', from: retake@example.com, owners: { tester: t@example.com } }"
    start_service
    upload 1 'b a' passed
    upload 2 'd c b a' hang staging
    wait_until outbox_is '.[0].attempts > 1' true
    kill -KILL "$SERVICE_PID"
    wait "$SERVICE_PID" || true
    start_smtp "$smtp"
    start_service
    wait_until outbox_is length 0
    assert_equal "$(sed -n 's/^X-RcptTo: //p' ../mail/new/* | sort | xargs)" 'c@example.com d@example.com t@example.com'
    assert_lacks ../mail Bcc:
    mail_text c@example.com >committer
    mail_text t@example.com >owner
    assert_contains committer 'Build 2 failed: '
    assert_contains committer 'd d@example.com: <img'
    assert_lacks committer staging
    assert_contains owner 'Steps of staging'
    assert_lacks owner 'Steps of hang'
}

# On loopback, TLS is taken only with a password or with certificates.
test_mail_goes_over_no_tls_that_is_not_verified() {
    local smtp mail name settings
    smtp=$(free_port)
    for name in relay other; do
        openssl req -x509 -newkey ed25519 -nodes -subj "/CN=$name" -addext subjectAltName=IP:127.0.0.1 \
            -keyout "$name.key" -out "$name.pem" 2>/dev/null
    done
    start_smtp "$smtp" --tlscert relay.pem --tlskey relay.key
    mail="server: 'smtp://127.0.0.1:$smtp', from: retake@example.com, to: qa@example.com"
    for settings in 'user: retake' "certificates: '$PWD/other.pem'"; do
        rm -rf ../service
        RETAKE_SMTP_PASSWORD=x SETTINGS="mail: { $mail, $settings }" start_service
        upload 1 '' hang
        wait_until outbox_is '.[0].problem // "" | test("certificate")' true
        kill "$SERVICE_PID"
        wait "$SERVICE_PID"
    done
    SETTINGS="mail: { $mail, certificates: '$PWD/relay.pem' }" start_service
    wait_until outbox_is length 0
    mail_to qa@example.com
}

test_mail_is_held_when_its_login_is_refused() {
    local smtp
    smtp=$(free_port)
    openssl req -x509 -newkey ed25519 -nodes -subj /CN=relay -addext subjectAltName=IP:127.0.0.1 \
        -keyout key -out certificate 2>/dev/null
    start_smtp "$smtp" --tlscert certificate --tlskey key
    RETAKE_SMTP_PASSWORD=wrong SETTINGS="mail: { server: 'smtp://127.0.0.1:$smtp', from: retake@example.com,
        to: qa@example.com, user: retake, certificates: '$PWD/certificate' }" start_service
    upload 1 '' hang
    wait_until outbox_is 'map([.due, .problem])' '[[null,"Login denied"]]'
}

run_cases "$@"
