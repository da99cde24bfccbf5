test "Door"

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

click(tile(11, 8))
expect { shows "You cannot get there" }

click "Door"
expect({
  shows "The door creaks open",
  ["door"] = "open",
  ["player.y"] = 11,
  ["player.x"] = 11,
}, { timeout = 15 })

click(tile(11, 8))
expect { ["player.y"] = 8 }
