# shellcheck shell=bash
# Reads changes.txt, or the file $SEEDED_CHANGES, into `names` and `changes[NAME.KEY]`.
seeded=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=${seeded%/tools/seeded}
names=()
declare -A changes

fail() {
    echo "$0: $*" >&2
    exit 1
}

read_changes() {
    local line key value name
    while IFS= read -r line; do
        key=${line%% *} value=${line:${#key}+1}
        case $key in
        '' | '#') ;;
        name) name=$value names+=("$value") ;;
        kind | file | play | action | sign | fewest | - | +)
            changes[$name.$key]=${changes[$name.$key]+${changes[$name.$key]}$'\n'}$value
            ;;
        *) fail "changes.txt has a line that starts with no key: $line" ;;
        esac
    done <"${SEEDED_CHANGES:-$seeded/changes.txt}"
}

# Prints the file of the change NAME as the change makes it, from the text $2 if that is given.
changed_file() {
    local file=samples/rpg/${changes[$1.file]} old=${changes[$1.-]} text
    text=${2:-$(<"$root/$file")}
    [[ $text == *"$old"* ]] || fail "$1: its text is not in $file"
    [[ ${text#*"$old"} != *"$old"* ]] || fail "$1: its text is in $file more than once"
    printf '%s\n' "${text%%"$old"*}${changes[$1.+]}${text#*"$old"}"
}

read_changes
