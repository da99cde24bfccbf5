# shellcheck shell=bash disable=SC2034,SC2154 # its variables are shared with tools/bench
# A minute of an endless game, moving about and swapping blocks, with a look at its clock every ten seconds.
rate=60
command=(/usr/games/blockattack)

lead_in() {
    rest 10
    click 512 130
    check 'shows "Single player - endless"'
    click 512 130
    check 'shows "Slow"'
    click 512 130
    check 'shows "Score:"'
}

play() {
    local key clock
    rest 180 # the countdown
    for clock in 0:1 0:2 0:3 0:4 0:5 1:0; do
        for key in Down Left Down Right Right Up Right Down Left Left Up Left Up Right; do
            hold "$key" 3
            rest 17
            hold 'Right Ctrl' 3
            rest 16
        done
        check "shows(matching \"^$clock%d\$\")"
    done
}
