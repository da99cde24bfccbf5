test "Walk"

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
  "player.skills.{fireball,swordplay,vitality}", "player.{attack,defence,gold,hp,max_hp,name,x,y}",
  "text:HP * / *", "text:id *", "text:{Attack,Defence,Gold}: *", "{door,panel}")

click(tile(16, 15))
expect { ["player.y"] = 15 }

click(tile(20, 15))
expect { shows "You cannot get there" }

press "Up"
expect { ["player.y"] = 14 }

press "W"
expect { ["player.y"] = 13 }

hold("Left", 0.92)
expect { ["player.x"] = 11 }

click(tile(13, 11))
expect {
  ["player.x"] = 13,
  ["player.y"] = 11,
}
