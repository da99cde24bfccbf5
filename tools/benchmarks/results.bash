# shellcheck shell=bash disable=SC2034,SC2154 # its variables are shared with tools/bench
# What is done with the results of many tests, of which one in ten fails. No game runs but for one blocker.

SHARDS=8 NIGHTS=183

# Writes the reports shard-1 to shard-8, of $1 tests in all.
write_shards() {
    local shard
    for ((shard = 0; shard < SHARDS; shard++)); do
        mkdir "shard-$((shard + 1))"
        jq -cn --argjson count "$1" --argjson shard "$shard" --argjson shards "$SHARDS" '
            def step: {line: (2 * . + 2), action: "click \"Button \(.)\"", begin_seconds: ., end_seconds: (. + 1), passed: (. < 14)};
            def failure: {status: "failed", kind: "mismatch", step: 15, line: 31, steps: [range(15) | step],
                reason: "tests/\(.).lua:31: step 15, click \"Button 14\"\n  gold   expected 400, was \(399 - . % 7)",
                differences: [{subject: "gold", line: 31, expected: "400", actual: "\(399 - . % 7)", before: "500"}]};
            {version: 1, build: "812", started: (now | todate), shard: "\($shard + 1)/\($shards)",
             selected: [range(1; $count + 1) | tostring],
             tests: [range($shard + 1; $count + 1; $shards) | {name: tostring, file: "tests/\(.).lua", title: "Test \(.)",
                status: "passed", attempts: 1, seed: 1, game_seconds: 15, wall_seconds: (. % 97 / 100)}
                + if . % 10 == 0 then failure else {} end]}' >"shard-$((shard + 1))/results.json"
    done
}

# The rows share a project for each size, since making one takes longer than any of them.
with_results() {
    local project=$work/results-$1
    if [[ ! -d $project ]]; then
        with_tests "$1"
        write_shards "$1"
        mv "$work/project" "$project"
    fi
    cd "$project" || return
}

with_failed_blocker() {
    with_results "$1"
    echo 'test("Blocker", { blocker = true, timeout = 0 }) expect { presses = 1 }' >tests/1.lua
}

without_history() {
    with_results "$1"
    rm -rf .retake
}

# The merged run is also the outcome of each earlier night, the oldest of which is due to be forgotten.
with_nights() {
    with_results "$1"
    [[ ! -e nights.db ]] || { cp nights.db .retake/history.db && return; }
    rm -rf .retake
    fails retake merge shard-*/ >/dev/null
    sqlite3 .retake/history.db "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
        CREATE TEMP TABLE run AS SELECT * FROM runs; CREATE TEMP TABLE night AS SELECT * FROM outcomes;
        CREATE TEMP TABLE report AS SELECT * FROM reports; DELETE FROM runs; DELETE FROM outcomes; DELETE FROM reports;
        CREATE TEMP TABLE day AS SELECT value AS id, ($NIGHTS + 1 - value) * 86400 + 60 AS age FROM generate_series(1, $NIGHTS);
        INSERT INTO runs SELECT day.id, day.id, day.id, started - age, wall_seconds, verdict, tests, passed, failed, flaky,
            causes, revision, announced FROM run, day;
        INSERT INTO reports SELECT day.id, size, deflated_json FROM report, day;
        INSERT INTO outcomes SELECT test, started - age, day.id, status, seconds, cause, since - age, since_build
            FROM night CROSS JOIN day" >/dev/null
    cp .retake/history.db nights.db
}

# A command whose tests fail, as they are meant to.
fails() {
    "$@" && return 2
    (($? == 1))
}

# with_server COMMAND PATH CLIENT...: starts `retake COMMAND`, runs CLIENT with the address of PATH, and ends it.
with_server() {
    local server address status=0
    export RETAKE_TOKEN=benchmark
    : >address
    retake "$1" --port 0 >address &
    server=$!
    until address=$(grep -o 'http://.*' address); do sleep 0.1; done
    [[ $address == *token=* ]] || address+="?token=$RETAKE_TOKEN"
    "${@:3}" "${address/\/\?/$2?}" || status=$?
    kill "$server"
    wait "$server" && return "$status"
}

# page_shows WORDS [OPTION...] ADDRESS. In one process, so that all of its CPU and memory are counted.
page_shows() {
    chromium --headless --no-sandbox --disable-gpu --no-first-run --disable-background-networking --no-proxy-server \
        --user-data-dir="$PWD/browser" --single-process --no-zygote --dump-dom "${@:2}" | grep -c "$1"
}

open_report() {
    page_shows 'did not pass</h1>' "file://$PWD/.retake/last-run/index.html"
}

part_results() {
    local shell=(env -u DISPLAY -u WAYLAND_DISPLAY bash -c '"$@"' -) get=(curl --noproxy '*' -fsS -o /dev/null)
    local serve=("${shell[@]}" with_server serve) studio=("${shell[@]}" with_server studio)
    export -f fails with_server page_shows open_report
    echo 'CPU and peak memory, for 5,000 tests and for 50,000'
    grows 'run, all but the games' 50000 with_failed_blocker "${shell[@]}" fails retake run --no-video
    grows 'merge, with a new history' 50000 without_history "${shell[@]}" fails retake merge shard-{1..8}
    grows 'merge, with six months' 50000 with_nights "${shell[@]}" fails retake merge shard-{1..8}
    grows 'the report in Chromium' 50000 with_results "${shell[@]}" open_report
    grows 'history' 50000 with_results retake history
    grows 'history of one test' 50000 with_results retake history 4999
    grows 'service: an upload' 50000 with_nights "${serve[@]}" /api/runs "${get[@]}" --json @.retake/last-run/results.json
    grows 'service: the open causes' 50000 with_results "${serve[@]}" /api/causes "${get[@]}"
    grows 'service: all tests' 50000 with_results "${serve[@]}" /api/tests "${get[@]}"
    grows 'service: a run' 50000 with_results "${serve[@]}" "/api/runs/$NIGHTS" "${get[@]}"
    grows 'studio: the list of tests' 50000 with_results "${studio[@]}" /api/tests "${get[@]}"
    grows 'studio: its page in Chromium' 50000 with_results "${studio[@]}" / page_shows 'did not pass</h1>' --virtual-time-budget=50
}
