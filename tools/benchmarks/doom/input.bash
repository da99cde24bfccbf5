# shellcheck shell=bash disable=SC2034,SC2154 # its variables are shared with tools/bench
# A minute of running and shooting in the first level, without monsters, with a look at the ammunition every
# ten seconds. libTAS cannot run the music.
rate=35
command=(/usr/games/chocolate-doom -iwad /usr/share/games/doom/freedoom1.wad -warp 1 1 -nomonsters -nomusic)

shoot() {
    hold 'Right Ctrl' 3
    rest 6
    point 1 1
    check "looks_like(\"ammo_$1\", { x = 0, y = 202 })"
}

lead_in() {
    rest 70
    shoot 49
}

play() {
    local ammo
    for ammo in {48..43}; do
        for _ in {1..4}; do
            hold Up 30
            hold Left 17
            hold Down 29
        done
        shoot "$ammo"
    done
}
