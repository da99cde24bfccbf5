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
  ["panel"] = "Bag",
  ["chosen.skill"] = "fireball",
  ["player.defence"] = 1,
  ["player.hp"] = 20,
  ["player.name"] = "Ada",
}

guard("chosen.skill", "text:id *", "text:{Attack,Defence,Gold}: *")

gm "add_gold {me} 120"
expect {
  shows "Gold: 120",
  shows "Gave 120 gold to Ada",
  ["player.gold"] = 120,
}

drag("Dagger", "gear.weapon")
expect {
  shows "Attack: 4",
  ["player.attack"] = 4,
  ["bag.total"] = 2,
  ["bag[2].count"] = absent(),
  ["bag[2].item"] = absent(),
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
  ["chosen.skill"] = absent(),
}

guard("bag.total", "bag[*].{count,item}", "panel", "player.skills.{fireball,swordplay,vitality}",
  "player.{attack,defence,gold,hp,name,weapon}", "player.{max_hp,x,y}")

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

unguard("bag[*].{count,item}", "player.{max_hp,x,y}", "bag.total",
  "player.skills.{fireball,swordplay,vitality}")
click "Log in"
expect {
  shows "Gold: 120",
  shows "HP 20 / 20",
  ["panel"] = "Bag",
  ["chosen.skill"] = "fireball",
  ["player.defence"] = 1,
  ["player.hp"] = 20,
  ["player.name"] = "Ada",
  ["player.weapon"] = "dagger",
  ["player.attack"] = 4,
  ["player.gold"] = 120,
}
