test("Trade", { players = 2 })

expect { shows "Ratford" }

player(2)
type_text "Ada"
expect { ["ui.login.name.text"] = "Ada" }

click "login.password"
expect { ["ui.login.password.focused"] = true }

secret "RPG_PASSWORD"
expect { ["ui.login.password.filled"] = true }

click "Log in"
expect {
  shows "Gold: 0",
  shows "HP 20 / 20",
  ["panel"] = "Bag",
  ["bag[1].item"] = "bread",
  ["bag[2].item"] = "dagger",
  ["chosen.skill"] = "fireball",
  ["player.attack"] = 3,
}

guard("bag.total", "bag[*].{count,item}", "player.skills.{fireball,swordplay,vitality}",
  "player.{attack,defence,gold,hp,max_hp,name,x,y}", "{door,panel}")

player(1)
type_text "Bob"
expect { ["ui.login.name.text"] = "Bob" }

click "login.password"
expect { ["ui.login.password.focused"] = true }

secret "RPG_PASSWORD"
expect { ["ui.login.password.filled"] = true }

click "Log in"
expect {
  shows "Ada",
  shows "Gold: 0",
  ["panel"] = "Bag",
  ["bag[1].item"] = "bread",
  ["bag[2].item"] = "dagger",
  ["chosen.skill"] = "fireball",
  ["player.attack"] = 3,
  shows("Bob", { player = 2 }),
}

guard("bag[*].{count,item}", "player.skills.{fireball,swordplay,vitality}",
  "player.{attack,defence,gold,hp,max_hp,name,x,y}", "{door,panel}")

gm "add_gold {me} 90"
expect {
  shows "Gold: 90",
  shows "Gave 90 gold to Bob",
  ["player.gold"] = 90,
}

click "Trade"
expect {
  shows "Trade with Ada",
  shows "Swap items and gold",
  ["panel"] = "Trade",
}

click "Trade with Ada"
expect {
  shows "0 gold",
  shows "From Ada",
  shows "From you",
  shows "Amount",
  ["client2.panel"] = "Trade",
  shows("0 gold", { player = 2 }),
}

click "trade.amount"
expect { ["ui.trade.amount.focused"] = true }

type_text "25"
expect { ["ui.trade.amount.text"] = "25" }

click "Offer gold"
expect {
  ["ui.trade.amount.text"] = "",
  shows "25 gold",
  shows "Amount",
  shows("25 gold", { player = 2 }),
}

player(2)
click "Bread"
expect { ["ui.trade.mine1.label"] = "Bread" }

click "Accept"
expect {
  ["ui.trade.accept.enabled"] = false,
  shows "Accepted",
  shows("Accepted", { player = 1 }),
}

player(1)
click "Accept"
expect {
  shows "Gold: 65",
  shows "Trade with Ada",
  ["player.gold"] = 65,
  ["bag.total"] = 4,
  ["bag[1].count"] = 3,
  ["client2.player.gold"] = 25,
  ["client2.bag.total"] = 2,
  ["client2.bag[1].count"] = 1,
  shows("Gold: 25", { player = 2 }),
  ["server.players[{me}].gold"] = 65,
  ["server.players[{player2}].gold"] = 25,
}
