#!/bin/bash
# Several players, and servers without the SDK.
source "$(dirname "$0")/../support/e2e.sh"

test_the_recorded_trade_catches_an_item_that_is_duplicated() {
    export RPG_PASSWORD=open-sesame
    sed "s|\.\./\.\./build|$BUILD|" "$SAMPLE/retake.yaml" >retake.yaml
    script trade <"$SAMPLE/tests/trade.lua"
    exits 0 retake run --repeat 3 --vary-seed
    exits 0 "$SOURCE/tools/seeded/build" trade_doubles_items buggy
    exits 1 retake run --game buggy --no-video
    assert_output 'click "Accept"'
    assert_output 'bag.total'
}

test_a_server_that_was_not_started_is_reached_through_its_log_and_a_fifo() {
    cat >client <<SH
#!/bin/sh
exec <>"\$2"
echo "tee\$1 has joined as \$((40 + \$1))" >>server.log
while read -r line; do echo "\$((40 + \$1)) said '\$line'" | tee -a server.log; done <"\$2" &
exec "$PROGRAMS/market"
SH
    chmod +x client
    echo "9 said 'admin old'" >server.log
    cat >retake.yaml <<'YAML'
game: { command: [./client, "{client}", "{fifo}"] }
secrets: [ADMIN_WORD]
state: { log: { sent: "said 'admin {value}'" } }
server:
  external: true
  log:
    file: server.log
    join: "tee{client} has joined as {player}"
    command: "{player} said 'admin {command}'"
    state: { last: "said 'admin {value}'", commands: "said 'admin", login: "said 'login {value}'" }
gm:
  fifo: { line: "admin {command}", login: "login {secret:ADMIN_WORD}" }
YAML
    script tele <<'LUA'
test("Teleport", { players = 2, settle = 0.1 })
expect { ["server.login"] = containing "{secret" }
player(2)
gm "tele {me} {player1}\nquit"
expect { ["server.last"] = "tele 42 41 quit", ["server.commands"] = 1 }
expect { ["log.sent"] = "tele 42 41 quit", ["client1.log.sent"] = absent() }
LUA
    exits 2 retake run
    assert_output 'needs ADMIN_WORD'
    ADMIN_WORD=swordfish exits 0 retake run
    assert_contains server.log "42 said 'login swordfish'"
    assert_lacks .retake swordfish
}

# serve_tally SHELL_WORDS: they come before the server's own command. It names no line to wait for.
serve_tally() {
    export LAUNCHES=$PWD/launches
    cat >retake.yaml <<YAML
game: { command: [$PROGRAMS/tally, client, tcp, "{port}"] }
server: { command: [sh, -c, '$1 $PROGRAMS/tally server tcp {port}'] }
YAML
    script add <<<$'test "Add"\npress "5"\nexpect { sum = 5 }'
}

test_a_server_that_loads_slowly_is_waited_for() {
    serve_tally 'LD_PRELOAD= sleep 1.3;'
    echo 'expect { ["server.total"] = 5 }' >>tests/add.lua
    exits 0 retake run
}

test_a_server_without_the_agent_runs_on_the_real_clock() {
    serve_tally 'LD_PRELOAD='
    echo 'replay: { hang: 600 }' >>retake.yaml
    exits 0 timeout 60 retake run
}

run_cases "$@"
