# shellcheck shell=bash disable=SC2034,SC2154 # its variables are shared with tools/bench
# A new character, then a minute of walking about the first map, with a look at the menus every ten seconds.
rate=60
command=(/usr/games/flare)

lead_in() {
    rest 10
    click 170 302
    check 'shows "Play Game"'
    click 330 384
    check 'shows "Choose a Slot"'
    click 470 426
    check 'shows "Choose a Class"'
    click 420 467
    check 'shows "bastion of humankind."'
    point 320 100
    hold Escape 3
    check 'shows "Arrival", shows "Skeleton with note"'
}

play() {
    local key
    hold Escape 3
    check 'hides "Skeleton with note"'
    for _ in {1..6}; do
        for key in S D W A S A W D; do
            hold "$key" 63
        done
        hold C 3
        check 'shows "Character", shows(containing "Max HP")'
        hold C 3
        check 'hides "Character", shows "Arrival"'
    done
}
