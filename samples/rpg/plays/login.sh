#!/bin/bash
# The login form: a name that is too short, no password, then success.
# shellcheck source=samples/rpg/plays/tester.bash
source "$(dirname "$0")/tester.bash"

type_text A
click login.submit # too short
click login.name
type_text da
click login.submit # no password
click login.password
type_text "$password"
press Return
pause
