test("Cheats", { players = 2, seed = 1 })

expect({ ["server.admins"] = 2 }, { timeout = 25 })

player(2)
gm "kill_pl {player1}"
expect {
  ["log.killed"] = "tee1",
  ["client1.log.killed"] = "tee1",
}

guard("log.killed", "client1.log.killed")

-- No change shows here, so what was so before must stay so.
press "T"
expect {
  ["log.killed"] = "tee1",
  ["client1.log.killed"] = "tee1",
}

-- No change shows here, so what was so before must stay so.
type_text "sorry"
expect {
  ["log.killed"] = "tee1",
  ["client1.log.killed"] = "tee1",
}

press "Return"
expect { ["server.chat"] = "tee2: sorry" }

-- This outcome holds with the test's own seed only.
gm "tele {me} {player1}"
expect { looks_like("step_5", { x = 0, y = 80 }) }
