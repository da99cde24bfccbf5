#!/bin/bash
# The studio in Chromium. SHOTS=FOLDER saves screenshots.
source "$(dirname "$0")/../support/e2e.sh"
source "$(dirname "$0")/../support/studio.sh"

export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

# enter_sample FOLDER: a project with a copy of the sample game, and a display for it.
enter_sample() {
    mkdir "$1" && cd "$1"
    mkdir game tests
    cp -rL "$SAMPLE_BUILD"/rpg-{client,server} "$SAMPLE/rules" game
    cat >retake.yaml <<'YAML'
game: { command: [game/rpg-client, --port, "{port}", --guest] }
server: { command: [game/rpg-server, --port, "{port}", --gm], ready: listening on }
replay: { timeout: 3 }
YAML
    start_display 1280x720
}

test_a_test_is_recorded_and_follows_a_change_of_the_game() {
    enter_sample ../ratford
    story sample
}

test_from_the_desktop_two_players_are_recorded_and_watched() {
    enter_sample "$HOME/Retake"
    echo 'sets: { nightly: [party] }' >>retake.yaml
    sed "s|@BINDIR@|$BUILD/tools/retake|" "$SOURCE/tools/studio/retake-studio.desktop.in" >../studio.desktop
    mkdir ../bin
    printf '#!/bin/sh\necho "$1" >%s/opened\n' "$PWD" >../bin/xdg-open
    chmod +x ../bin/xdg-open
    env -C "$HOME" PATH="$HOME/bin:$PATH" gio launch studio.desktop >../log
    wait_until test -s opened
    page=$(<opened)
    url=$(grep -o 'http://[^/]*' "$page") token=$(grep -oP 'token=\K\w+' "$page")
    node "$SOURCE/tests/studio/party.mjs" "file://$page" || { answers 204 POST /api/quit '{}' && false; }
    wait_until test ! -e "$page"
}

test_a_project_is_set_up_and_its_tests_are_edited() {
    cp "$PROGRAMS/till" .
    story editor
}

run_cases "$@"
