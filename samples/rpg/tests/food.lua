test "Food"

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
  shows "×2",
  ["panel"] = "Bag",
  ["bag[2].item"] = "dagger",
  ["chosen.skill"] = "fireball",
  ["player.attack"] = 3,
  ["player.defence"] = 1,
}

guard("bag.total", "bag[*].{count,item}", "chosen.skill",
  "player.skills.{fireball,swordplay,vitality}", "player.{attack,defence,gold,hp,max_hp,name,x,y}",
  "text:HP * / *", "text:id *", "text:{Attack,Defence,Gold}: *", "{door,panel}")

click "Bread"
expect { shows "Bread: Heals 5 HP" }

click "Eat"
expect { shows "You are not hungry" }

gm "set_hp {me} 12"
expect {
  shows "HP 12 / 20",
  shows "Ada has 12 HP",
  ["player.hp"] = 12,
}

click "Eat"
expect {
  shows "HP 17 / 20",
  shows "Ate Bread",
  ["player.hp"] = 17,
  ["bag.total"] = 2,
  ["bag[1].count"] = 1,
}

click "Eat"
expect {
  ["ui.bag.eat.enabled"] = false,
  shows "HP 20 / 20",
  shows "Click an item to choose it, drag to move it",
  ["player.hp"] = 20,
  ["bag.total"] = 1,
  ["bag[1].count"] = absent(),
  ["bag[1].item"] = absent(),
}
