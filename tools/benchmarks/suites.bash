# shellcheck shell=bash disable=SC2034,SC2154 # its variables are shared with tools/bench
# Many tests in one run. These take long, so each is run once.

enter_project() {
    rm -rf "${work:?}/project"
    mkdir -p "$work/project/tests"
    cd "$work/project" || return
}

# Writes $1 different tests of the sample game, of 10 to 20 steps each.
enter_sample() {
    enter_project
    sed "s|../../build|$build|" "$root/samples/rpg/retake.yaml" >retake.yaml
    awk -v count="$1" '
        function step(action, checks) { print action "\nexpect { " checks " }" >file; steps++ }
        function pay(action, change) { gold += change; step(action, "shows \"Gold: " gold "\", [\"player.gold\"] = " gold) }
        function visit(name) { if (panel != name) step("click \"" name "\"", "[\"panel\"] = \"" name "\""); panel = name }
        function give(amount) { pay("gm \"add_gold {me} " amount "\"", amount) }
        function upgrade() { visit("Skills"); pay("click \"Upgrade\"", -100 * level++) }
        function buy() {
            visit("Shop")
            if (!has_chosen++) step("click \"Potion\"", "shows \"Potion for 50 gold\"")
            pay("click \"Buy\"", -50)
        }
        function chat(text) {
            step("click \"chat.input\"", "[\"ui.chat.input.focused\"] = true")
            step("type_text \"" text "\\n\"", "shows(containing \": " text "\")")
        }
        BEGIN {
            srand(1)
            for (test = 1; test <= count; test++) {
                file = sprintf("tests/varied_%05d.lua", test)
                print "test(\"Varied " test "\", { args = { \"--guest\" } })" >file
                print "expect { shows \"Gold: 0\" }" >file
                steps = 1; gold = has_chosen = 0; level = 1; panel = "Bag"
                give(2000 + test)
                for (wanted = 10 + int(rand() * 9); steps < wanted;) {
                    choice = int(rand() * 4)
                    if (choice == 0 && level < 4) upgrade()
                    else if (choice == 1) buy()
                    else if (choice == 2) chat("line " steps)
                    else give(1 + int(rand() * 500))
                }
                close(file)
            }
        }'
}

# Prints the seconds that a replay spends in the game's own code and its libraries, but not in the kernel.
logic_seconds() {
    local hertz=1000
    perf record -q -F $hertz -o "$work/perf.data" retake run --no-video --out "$work/report" "$@" >/dev/null
    perf script -i "$work/perf.data" -F comm,ip,dso |
        awk -v hertz=$hertz '$1 ~ /^rpg-/ && !/retake-agent|kernel/ { logic++ } END { print logic / hertz }'
}

# Cold starts and the profile take a tenth of the tests.
part_sample() {
    local count=${TESTS:-5500}
    echo "$count varied tests of the sample game, client and server, on $(nproc) cores"
    enter_sample "$count"
    timed sample replay
    show 'all of them' sample
    printf '  %-28s %.0f\n' game-seconds "$(jq '[.tests[].game_seconds] | add' "$work/report/results.json")"
    ! command -v perf >/dev/null ||
        judge "CPU against the game's logic" "$(calculate "$(median sample.cpu) / 10 / $(logic_seconds --shard 1/10)")" x '<=' 2
    echo 'replay: { share_starts: false }' >>retake.yaml
    timed sample_cold replay --shard 1/10
    show 'a tenth, with cold starts' sample_cold
    judge 'or gain over cold starts' "$(calculate "10 * $(ratio sample_cold sample)")" x '>=' 10
}

part_starts() {
    local i count=${TESTS:-100}
    enter_game flare || return 0
    echo "$count Flare tests that begin with the same new character, then part, on $(nproc) cores"
    mkdir tests/alike
    for ((i = 1; i <= count; i++)); do
        cp -r tests/lead_in.files "tests/alike/$i.files"
        cat tests/lead_in.lua - >"tests/alike/$i.lua" <<LUA
press "Escape"
expect { hides "Skeleton with note" }
hover(at($((200 + i)), 100))
press "C"
expect { shows "Character" }
LUA
    done
    timed shared replay alike
    echo '  share_starts: false' >>retake.yaml
    timed cold replay alike
    show 'with shared starts' shared
    show 'with cold starts' cold
    judge 'gain' "$(ratio cold shared)" x '>=' 10
}

part_jobs() {
    local round
    echo '200 varied tests of the sample game'
    enter_sample 200
    for ((round = 0; round < rounds; round++)); do
        timed one_job replay --jobs 1
        timed two_jobs replay --jobs 2
    done
    show '--jobs 1' one_job
    show '--jobs 2' two_jobs
    judge 'gain' "$(ratio one_job two_jobs)" x '>=' 1.8
}
