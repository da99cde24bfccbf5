test "Tour"

expect { shows "Ratford" }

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

guard("bag.total", "bag[*].{count,item}", "chosen.skill",
  "player.skills.{fireball,swordplay,vitality}", "player.{attack,defence,gold,max_hp,name}",
  "player.{hp,x,y}", "text:{Attack,Defence}: *", "{door,panel}")

gm "add_gold {me} 500"
expect {
  shows "Gold: 500",
  shows "Gave 500 gold to Ada",
  ["player.gold"] = 500,
}

click "Shop"
expect {
  shows "Heals 3 HP",
  shows "Heals 5 HP",
  shows "Heals 7 HP",
  shows "Heals 9 HP",
  ["panel"] = "Shop",
}

scroll("shop.list", -7)
expect { ["ui.shop.list.scroll"] = near(0.35, 0.01) }

click "Sword"
expect {
  shows "Sword for 150 gold",
  ["chosen.ware"] = "sword",
}

guard "chosen.ware"

click "Buy"
expect {
  shows "Gold: 350",
  shows "Bought Sword",
  ["player.gold"] = 350,
  ["bag.total"] = 4,
  ["bag[3].count"] = 1,
  ["bag[3].item"] = "sword",
}

click "chat.input"
expect { ["ui.chat.input.focused"] = true }

type_text "gg, well played"
expect { ["ui.chat.input.text"] = "gg, well played" }

press "Return"
expect {
  ["ui.chat.input.text"] = "",
  shows "Ada: gg, well played",
  shows "Press Return to chat",
}

click(tile(19, 12))
expect { ["player.x"] = 19 }

press "Right"
expect { ["player.x"] = 20 }

unguard "player.{hp,x,y}"
click "Rat"
expect({
  shows "You killed the rat",
  ["bag.total"] = 5,
  ["player.gold"] = between(352, 359), -- varies between runs
  ["bag[4].count"] = 1,
  ["bag[4].item"] = one_of("apple", "cheese", "rat_tail"), -- varies between runs
  ["events.damage[1].attack"] = 3,
}, { timeout = 15 })
