test("Two players hear each other, and see who leaves", { players = 2, args = { "--guest" }, tags = { "scripted" } })

player(2)
expect { ["me"] = present() }
lag(0.3)
click "chat.input"
type_text "over here\n"
player(1)
expect { shows(containing "over here"), ["world.player{player2}"] = present() }

player(2)
disconnect()
player(1)
expect { ["world.player{player2}"] = absent() }
