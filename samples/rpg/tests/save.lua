test "Save"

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
  shows "Attack: 3",
  ["panel"] = "Bag",
  ["bag[1].item"] = "bread",
  ["bag[2].item"] = "dagger",
  ["chosen.skill"] = "fireball",
  ["player.defence"] = 1,
}

guard("bag[*].item", "text:{Attack,Defence,Gold}: *")

gm "add_gold {me} 120"
expect {
  shows "Gold: 120",
  shows "Gave 120 gold to Ada",
  ["player.gold"] = 120,
}

drag("Dagger", "gear.weapon")
expect {
  shows "Attack: 4",
  ["bag[2].item"] = absent(),
  ["player.attack"] = 4,
  ["bag[2].count"] = absent(),
  ["bag.total"] = 2,
  ["player.weapon"] = "dagger",
}

click(tile(18, 12))
expect { ["player.x"] = 18 }

click "Log out"
expect {
  shows "Ratford",
  shows "Name",
  shows "Password",
  shows "A new name makes a new hero",
  ["bag[1].item"] = absent(),
}

guard("bag.total", "bag[*].count", "chosen.skill", "player.skills.{fireball,swordplay,vitality}",
  "player.{attack,gold,weapon,x}", "player.{defence,hp,max_hp,name,y}", "{door,panel}")

click "login.password"
expect { ["ui.login.password.focused"] = true }

secret "LOGIN_PASSWORD"
expect { ["ui.login.password.filled"] = true }

click "Log in"
expect {
  ["ui.login.password.filled"] = false,
  shows "Wrong password",
}

click "login.password"
expect { ["ui.login.password.focused"] = true }

secret "RPG_PASSWORD"
expect { ["ui.login.password.filled"] = true }

unguard("player.{defence,hp,max_hp,name,y}", "bag[*].item", "{door,panel}", "bag[*].count",
  "chosen.skill", "player.skills.{fireball,swordplay,vitality}")
click "Log in"
expect {
  shows "Gold: 120",
  shows "HP 20 / 20",
  ["player.weapon"] = "dagger",
  ["player.attack"] = 4,
  ["player.gold"] = 120,
  ["bag.total"] = 2,
  ["player.x"] = 18,
}
