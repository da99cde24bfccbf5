test "Death"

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

gm_function "command_1"
expect {
  shows "Gold: 200",
  shows "Done",
  ["player.gold"] = 200,
}

click(tile(21, 12))
expect { ["player.x"] = 21 }

gm "set_hp {me} 1"
expect {
  shows "HP 1 / 20",
  shows "Ada has 1 HP",
  ["player.hp"] = 1,
}

click "Cast Fireball"
expect {
  ["ui.hud.cast.enabled"] = false,
  shows "HP 0 / 20",
  shows "You died",
  ["player.hp"] = 0,
  ["events.damage.count"] = 2,
  ["events.damage[1].amount"] = 5,
  ["events.damage[1].attack"] = 6,
  ["events.damage[1].defence"] = 1,
}

click "Respawn"
expect {
  shows "Gold: 180",
  shows "HP 20 / 20",
  ["player.gold"] = 180,
  ["player.hp"] = 20,
  ["player.x"] = 16,
}
