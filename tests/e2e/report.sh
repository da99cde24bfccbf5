#!/bin/bash
# What a run leaves behind: evidence, reports, and shards merged.
source "$(dirname "$0")/../support/e2e.sh"
source "$(dirname "$0")/../support/till.sh"

attachment() { echo "out/$(jq -r ".tests[0].attachments.$1" out/results.json)"; }

# The colour of one pixel of the last frame of a picture or a video, as "RED GREEN BLUE".
pixel() { ffmpeg -v error -i "$1" -vf "format=rgb24,crop=1:1:$2:100" -f rawvideo - | tail -c3 | od -An -tu1 | xargs; }

# What a browser makes of the report.
rendered_page() {
    local flags=(--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update
        --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$HOME/browser")
    ((EUID != 0)) || flags+=(--no-sandbox)
    chromium "${flags[@]}" --dump-dom "file://$PWD/out/index.html" 2>/dev/null
}

test_a_failure_has_a_screenshot_a_video_a_log_and_its_state() {
    project till
    script slow <<<'test("Slow", { timeout = 33 }) press "B" expect { gold = 90 } press "B" expect { gold = 70 }'
    exits 1 retake run --out out
    assert_equal "$(pixel "$(attachment screenshot)" 79), $(pixel "$(attachment screenshot)" 80)" '255 200 0, 0 0 0'
    assert_equal "$(pixel "out/$(jq -r '.tests[0].steps[0].picture' out/results.json)" 89)" '255 200 0'
    assert_equal "$(ffprobe -v error -show_format -of json "$(attachment video)" |
        jq -c '.format | [.format_name, (.duration | tonumber | round)]')" '["matroska,webm",30]'
    assert_contains "$(attachment log)" 'open for business'
    assert_equal "$(jq .gold "$(attachment state)")" 80
    assert_result '.tests[0].differences[0] | [.subject, .expected, .actual]' '["gold","70","80"]' out
}

test_a_failure_is_printed_before_its_video_is_made() {
    project till
    buys a 80
    mkdir bin
    printf '#!/bin/sh\ncp log seen; exec %s "$@"\n' "$(command -v ffmpeg)" >bin/ffmpeg
    chmod +x bin/ffmpeg
    PATH=$PWD/bin:$PATH retake run >log || true
    assert_contains seen 'expected 80, was 90'
}

test_a_secret_that_the_game_draws_is_blacked_out() {
    project puppet 'text WWWWWWWW'
    script drawn <<<'expect({ gold = 1 }, { timeout = 1 })'
    bright_pixels() { ffmpeg -v error -i "$1" -vf format=gray -f rawvideo - | od -An -v -tu1 -w1 | awk '$1 > 99' | wc -l; }
    exits 1 retake run --out out
    (($(bright_pixels "$(attachment screenshot)") > 0 && $(bright_pixels "$(attachment video)") > 0))
    echo 'secrets: [PASSWORD]' >>retake.yaml
    exits 1 env PASSWORD=WWWWWWWW retake run --out out
    assert_equal "$(bright_pixels "$(attachment screenshot)") $(bright_pixels "$(attachment video)")" '0 0'
}

test_without_ffmpeg_only_the_video_is_missing() {
    project till
    buys a 80
    exits 1 env PATH=/nowhere "$(command -v retake)" run --out out
    assert_result '.tests[0] | [(.attachments | keys), .notes]' \
        '[["log","screenshot","state"],["No video: ffmpeg is not installed."]]' out
    assert_output 'a: No video'
}

test_failures_of_one_cause_are_one_group_and_share_a_video() {
    project till
    echo 'report: { video_budget: 0 }' >>retake.yaml
    for price in 1 2 3 4 5; do buys "short$price" $((101 - price)) "env = { PRICE = '$price' }"; done
    buys other 50
    buys crash1 90 '' C
    buys crash2 80 '' C
    exits 1 retake run --out out
    assert_result '[.causes[].tests | length]' '[5,2,1]' out
    assert_result '.causes[0].summary' 'press "B": gold is 1 short' out
    assert_result '.causes[1].summary | contains("drop_the_till")' true out
    assert_result '[.tests[] | select(.name | startswith("short")).attachments] |
        [(map(.video // empty) | length), (map(.screenshot // empty) | length)]' '[1,5]' out
    assert_contains "$(attachment backtrace)" drop_the_till
}

test_hostile_text_stays_text() {
    project till
    script tale <<<'test("</script><img src=x onerror=alert(1)>", { timeout = 1 }) press "T" expect { tale = "dull" }'
    exits 1 env TALE=$'</script><!--]]>&\e[2J\x01\xff\xef\xbf\xbf' retake run --out out --build $'<b>\e[2J'
    assert_no_output $'\e'
    xmllint --noout out/junit.xml
    assert_equal "$(xmllint --xpath 'contains(//failure, "</script><!--]]>&")' out/junit.xml)" true
    assert_equal "$(grep -o '</script>\|<img\|<!--\|<b>' out/index.html | xargs)" '</script> </script>'
    assert_result '.tests[0].differences[0].actual | startswith("\"</script>")' true out
    rendered_page >page
    assert_contains page '<p class="title">&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;</p>'
    assert_contains page '<td class="actual">"&lt;/script&gt;&lt;!--]]&gt;&amp;'
}

test_an_interrupt_leaves_a_valid_partial_report() {
    project till
    buys a 90
    script b <<<'test("Long", { timeout = 80000 }) expect { gold = 0 }'
    buys c 90
    retake run --jobs 1 --out out >log &
    wait_until grep -q passed log
    assert_result .stopped 'the run has not finished' out
    kill -INT $!
    exits 3 wait $!
    assert_statuses 'a:passed b:skipped c:skipped' out
    assert_result .stopped 'the run was interrupted' out
    assert_equal "$(xmllint --xpath 'count(//error)' out/junit.xml)" 1
    assert_equal "$(ls -A "$TMPDIR")" ''
}

test_a_full_disk_costs_evidence_but_not_the_report() {
    project till
    for name in {a..h}; do buys "$name" 80; done
    echo 'report: { video_budget: 0 }' >>retake.yaml
    mkdir small
    exits 1 unshare --mount --map-root-user sh -c \
        'mount -t tmpfs -o size=420k none small && { retake run --out small; s=$?; cp -r small out; exit $s; }'
    assert_result '[.stopped, (.tests | map(.status) | unique)]' '[null,["failed"]]' out
    assert_contains out/results.json 'No space left'
    xmllint --noout out/junit.xml
}

test_shards_cover_every_test_once_and_merge() {
    project till
    for name in a b c d; do buys $name 90; done
    buys e 80 'depends = { "a" }'
    exits 1 retake run --shard 1/2 --out one
    exits 0 retake run --shard 2/2 --out two
    assert_ran 'a d e' one
    exits 1 retake merge one two/results.json --out out
    assert_statuses 'a:passed b:passed c:passed d:passed e:failed' out
    test -s "out/$(jq -r '.tests[4].attachments.screenshot' out/results.json)"

    exits 2 retake merge one one two --out out
    assert_output 'is in both'
    exits 2 retake merge two --out out
    assert_statuses 'a:error b:passed c:passed d:error e:error' out

    echo '{"a": 1, "b": 9, "c": 3, "d": 4, "e": 1}' >timings.json
    exits 0 retake run --shard 1/2 --timings timings.json
    assert_ran b
}

test_a_run_that_cannot_start_leaves_no_earlier_pass() {
    project till
    buys a 90
    exits 0 retake run --shard 1/1 --out one
    echo 'build: { fetch: [false] }' >>retake.yaml
    exits 3 retake run --shard 1/1 --out one --build 2
    assert_result '[.tests, (.stopped | test("build.fetch failed"))]' '[[],true]' one
    exits 2 retake merge one --out out
}

test_an_empty_shard_finds_no_test_and_still_merges() {
    project till
    buys a 90
    exits 0 retake run --shard 1/2 --out one
    exits 2 retake run --shard 2/2 --out two
    assert_output 'no test falls to shard 2/2'
    exits 0 retake merge one two --out out
    exits 2 retake merge two --out out
    assert_statuses a:error out
}

run_cases "$@"
