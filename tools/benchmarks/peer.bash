# shellcheck shell=bash disable=SC2034,SC2154 # its variables are shared with tools/bench
# Retake and libTAS, in turn, on the same input.

has_libtas() {
    command -v libTAS >/dev/null
}

# The processes that have $1 as their HOME. libTAS's game may leave its family and its session, but keeps that.
living_in() {
    grep -slzxF "HOME=$1" /proc/[0-9]*/environ | cut -d / -f 3
}

# One may start another as it dies.
end_all_in() {
    local pids
    while pids=$(living_in "$1") || [[ $pids ]]; do
        # shellcheck disable=SC2086
        kill -KILL $pids 2>/dev/null || true
    done
}

# Its time ends at the movie's last frame, and leaves out the X server's start and CPU.
run_libtas() {
    local series=$1 home=$work/libtas-home start pid times=() marks
    rm -rf "$home"
    mkdir -p "$home/.config/libTAS"
    printf '[General]\nallow_downloads=0\n' >"$home/.config/libTAS/libTAS.ini"
    mkfifo "$home/marks"
    exec {marks}<>"$home/marks"
    cat >"$home/marks.lua" <<LUA
local marks = io.open("$home/marks", "w")
marks:setvbuf("line")
callback.onFrame(function()
  local frame = movie.currentFrame()
  if frame == $lead_in_ticks or frame == $whole_ticks - 2 then marks:write(frame, "\n") end
  if frame == $whole_ticks - 2 then runtime.sleepMS(5000) end
end)
LUA
    start=$EPOCHREALTIME
    HOME=$home XDG_CONFIG_HOME=$home/.config XDG_DATA_HOME=$home/.local/share OPL_DRIVER=SDL \
        libTAS -n -r "$PWD/whole.ltm" -l "$home/marks.lua" -s fastforward_mode=3 -s fastforward_render=2 \
        -s osd=0 -s audio_mute=1 -s prevent_savefiles=0 "${command[@]}" >"$work/output" 2>&1 &
    pid=$!
    while ((${#times[@]} < 2)) && read -r -t 300 -u "$marks" _; do
        times+=("$EPOCHREALTIME")
    done
    note "$series.cpu" "$(living_in "$home" | cpu_so_far)"
    { end_all_in "$home" && wait "$pid"; } 2>/dev/null || true
    exec {marks}>&-
    ((${#times[@]} == 2)) || fail "libTAS did not reach the end of the movie: $(tail -n 20 "$work/output")"
    note "$series.wall" "$(calculate "${times[1]} - $start")"
    note "$series.lead_in.wall" "$(calculate "${times[0]} - $start")"
    note "$series.play.wall" "$(calculate "${times[1]} - ${times[0]}")"
}

# Retake's time for play is that of the whole test less that of its lead-in alone.
run_retake() {
    timed "$1.lead_in" replay lead_in
    timed "$1" replay whole
    note "$1.play.wall" "$(calculate "$(tail -n 1 "$work/$1.wall.series") - $(tail -n 1 "$work/$1.lead_in.wall.series")")"
}

# compare LABEL GAME SUFFIX TARGET
compare() {
    show "$1: Retake" "$2$3"
    has_libtas || return 0
    show "$1: libTAS" "libtas.$2$3"
    judge "$1" "$(ratio "libtas.$2$3" "$2$3")" x '>=' "$4"
}

race() {
    local game=$1 round seconds
    enter_game "$game" || return 0
    seconds=$(calculate "($whole_ticks - $lead_in_ticks) / $rate")
    printf '%s, %.1f game-seconds of play\n' "$game" "$seconds"
    XDG_CACHE_HOME=$work/empty-cache timed "$game.first" replay whole
    for ((round = 0; round < rounds; round++)); do
        run_retake "$game"
        ! has_libtas || run_libtas "libtas.$game"
    done
    show 'with an empty cache' "$game.first"
    compare 'launch to verdict' "$game" '' 3
    compare 'play only' "$game" .play 2
    if [[ $game == flare ]]; then
        compare 'to the first map' flare .lead_in 3
        judge 'game-s per wall-s' "$(calculate "$seconds / $(median flare.play.wall)")" '' '>=' 50
    fi
    ! has_libtas || note against_libtas "$(ratio "libtas.$game" "$game")"
}

part_peer() {
    local game
    for game in "${games[@]}"; do
        race "$game"
    done
    [[ -f $work/against_libtas.series ]] || return 0
    echo "all ${#games[@]} games"
    judge 'geometric mean' "$(awk '{ sum += log($1) } END { print exp(sum / NR) }' "$work/against_libtas.series")" x '>=' 5
}

# The agent's samples and all of the host's and the keeper's, with their time in the kernel.
part_share() {
    local game limit
    command -v perf >/dev/null || { echo "share: there is no perf on PATH" && return 0; }
    echo "Retake's share of CPU"
    for game in "${games[@]}"; do
        enter_game "$game" || continue
        perf record -q -F 5000 -o "$work/perf.data" \
            xargs -I{} retake run --no-video --out "$work/report" whole < <(seq "$rounds") >/dev/null
        [[ $game == doom ]] && limit=10 || limit=20
        judge "$game" "$(perf script -i "$work/perf.data" -F comm,ip,dso |
            awk '$1 ~ /^(retake|pool)/ || /retake-agent/ { own++ } END { print 100 * own / NR }')" % '<=' "$limit"
    done
}
