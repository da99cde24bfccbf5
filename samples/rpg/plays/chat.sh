#!/bin/bash
# Editing a line of chat, with awkward characters and a held Backspace, and rolling the dice.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

log_in Ada
gm 'add_gold {me} 50'
click chat.input
type_text 'xhello wrld'
press Left Left Left
type_text o
press Home Delete End
type_text ', "Zoë" ]] \o/'
press Return # says hello
click chat.input
type_text 'oops'
hold BackSpace 1.2
type_text 'good game'
press Return # says good game
click hud.roll
pause
