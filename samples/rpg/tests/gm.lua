test "Gm"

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
  "player.skills.{fireball,swordplay,vitality}", "player.{attack,defence,gold,max_hp,name,x,y}",
  "text:id *", "text:{Attack,Defence,Gold}: *", "{door,panel}")

gm "set_skill_level {me} vitality 3"
expect {
  shows "HP 20 / 30",
  shows "Ada has Vitality at level 3",
  ["player.skills.vitality"] = 3,
  ["player.max_hp"] = 30,
}

gm "teleport {me} 16 18"
expect {
  shows "Ada is at 16, 18",
  ["player.y"] = 18,
}

gm "spawn_rat 18 20"
expect { shows "A rat appears" }

gm_function "command_1"
expect {
  shows "Gold: 75",
  shows "Done",
  ["player.gold"] = 75,
}
