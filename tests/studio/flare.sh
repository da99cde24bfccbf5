#!/bin/bash
# The studio's story on Flare, which must be installed. It runs with no network but loopback.
if [[ ! ${RETAKE_IS_ISOLATED:-} ]]; then
    isolate=(unshare --net)
    ((EUID == 0)) || isolate+=(--map-root-user)
    RETAKE_IS_ISOLATED=1 PATH=$PATH:/usr/sbin:/usr/games exec "${isolate[@]}" \
        sh -c 'ip link set lo up && exec "$@"' - "$0" "$@"
fi
source "$(dirname "$0")/../support/e2e.sh"
source "$(dirname "$0")/../support/studio.sh"

export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

test_a_test_of_flare_is_recorded_and_follows_a_renamed_class() {
    mkdir saves tests
    echo 'game: { command: [flare], home: saves }' >retake.yaml
    start_display 1280x720
    story flare
}

run_cases "$@"
