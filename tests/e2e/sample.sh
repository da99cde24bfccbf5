#!/bin/bash
# The sample game's server by itself, and its seeded changes.
source "$(dirname "$0")/../support/e2e.sh"

# start_server BUILD [ARG...]: and connects to it, as descriptor 4.
start_server() {
    RPG_FIRST_ID=500 "$1/rpg-server" --port 0 "${@:2}" >server.log &
    wait_until grep -q 'listening on' server.log
    connect
}

connect() { exec 4<>"/dev/tcp/127.0.0.1/$(grep -oE '[0-9]+$' server.log)"; }

request() { (IFS=$'\t' && echo "$*" >&4); }

# Reads until a message starts with these fields.
hears() {
    local line IFS=$'\t' deadline=$((SECONDS + 20))
    while ((SECONDS < deadline)) && IFS= read -r -t 20 line <&4; do
        [[ $line$IFS != "$*$IFS"* ]] || return 0
    done
    fail "the server never sent: $*"
}

test_gm_commands_are_off_unless_asked_for() {
    start_server "$SAMPLE_BUILD"
    request guest
    request say '/add_gold 500 500'
    hears chat refusal 'GM commands are off on this server'
}

test_bad_gm_commands_are_refused_with_words() {
    start_server "$SAMPLE_BUILD" --gm
    request guest
    request say '/add_gold 501 5'
    hears chat refusal 'No player has the id 501'
    request say '/add_gold 500'
    hears chat refusal 'Usage: /add_gold PLAYER AMOUNT'
    request say '/spawn_item 500 unicorn 1'
    hears chat refusal 'There is no item called unicorn'
    request say '/teleport 500 0 0'
    hears chat refusal 'Tile 0, 0 is blocked'
    request say '/lua while true do end'
    hears chat refusal 'The command ran for too long'
    request say '/lua add_gold(500, 5) return players[500].gold'
    hears chat notice 5
}

test_a_player_is_saved_behind_their_password() {
    start_server "$SAMPLE_BUILD" --gm
    request login Zoë open-sesame
    request say '/add_gold 500 120'
    hears me 500 120
    connect
    request login Zoë guess
    hears refused 'Wrong password'
    request login Zoë open-sesame
    hears me 500 120
    assert_lacks "$(find "${XDG_DATA_HOME:-$HOME}" -name Zoë.save)" open-sesame
}

test_every_seeded_change_fits_the_sample() {
    exits 0 "$SOURCE/tools/seeded/list"
    assert_output upgrade_overcharges
    exits 1 "$SOURCE/tools/seeded/build" no_such_change out
    assert_output 'there is no change called no_such_change'
}

test_a_seeded_rule_is_played_by() {
    exits 0 "$SOURCE/tools/seeded/build" upgrade_overcharges 'a build'
    start_server 'a build' --gm
    request guest
    request say '/add_gold 500 500'
    request upgrade fireball
    hears me 500 390
}

test_a_seeded_c_file_is_compiled_in() {
    exits 0 "$SOURCE/tools/seeded/build" new_widget 'a build'
    grep -qa hud.help 'a build/rpg-client'
    assert_lacks "$SAMPLE_BUILD/rpg-client" hud.help
}

run_cases "$@"
