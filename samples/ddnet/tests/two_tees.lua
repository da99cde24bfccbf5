-- Written by hand. The clients join in either order, so their ids differ from their numbers.
test("Two tees", { players = 2 })

expect { ["server.admins"] = 2 }

player(2)
gm "tele {me} {player1}"

press "T"
type_text "hello\n"
expect { ["server.chat"] = containing "hello" }
