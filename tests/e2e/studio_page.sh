#!/bin/bash
# The studio in Chromium. SHOTS=FOLDER saves screenshots.
source "$(dirname "$0")/../support/e2e.sh"
source "$(dirname "$0")/../support/studio.sh"

export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

test_a_test_is_recorded_and_follows_a_change_of_the_game() {
    mkdir ../ratford && cd ../ratford
    mkdir game tests
    cp -rL "$SAMPLE_BUILD"/rpg-{client,server} "$SAMPLE/rules" game
    cat >retake.yaml <<'YAML'
game: { command: [game/rpg-client, --port, "{port}", --guest] }
server: { command: [game/rpg-server, --port, "{port}", --gm], ready: listening on }
replay: { timeout: 3 }
YAML
    start_display 1280x720
    story sample
}

test_a_project_is_set_up_and_its_tests_are_edited() {
    cp "$PROGRAMS/till" .
    story editor
}

run_cases "$@"
