# shellcheck shell=bash
# Starting a studio, and asking it things.

# start_studio [OPTION...]: in this folder, as the process $studio, at $address, which is $url with $token.
start_studio() {
    rm -f "$SCRATCH/studio.log"
    retake studio "$@" >"$SCRATCH/studio.log" 2>&1 &
    # shellcheck disable=SC2034 # for the cases
    studio=$!
    wait_until grep -qs token= "$SCRATCH/studio.log"
    address=$(grep -o 'http://.*' "$SCRATCH/studio.log")
    url=${address%%/\?*} token=${address##*=}
}

# answers STATUS METHOD PATH [BODY [CURL_OPTION...]]: with the reply in the file $OUTPUT.
answers() {
    assert_equal "$(curl -sg --path-as-is -o "$OUTPUT" -w '%{http_code}' -H "Authorization: Bearer $token" -X "$2" \
        ${4:+--data-binary "$4"} "${@:5}" "$url$3")" "$1"
}

assert_reply() { assert_equal "$(jq -rc "$1" "$OUTPUT")" "$2"; }

# reply_has PATH JQ_FILTER
reply_has() { curl -s -o "$OUTPUT" "$url$1?token=$token" && jq -e "$2" "$OUTPUT" >/dev/null; }

# does JOB BODY: starts it and waits for its end, which is then the reply.
does() {
    answers 200 POST "/api/$1" "$2"
    wait_until reply_has /api/job '.running | not'
}

# story NAME: plays tests/studio/NAME.mjs in a browser.
story() {
    start_studio --no-open
    node "$SOURCE/tests/studio/$1.mjs" "$address"
}
