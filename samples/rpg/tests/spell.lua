test "Spell"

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

guard("bag.total", "bag[*].{count,item}", "chosen.skill", "player.hp",
  "player.skills.{fireball,swordplay,vitality}", "player.{attack,defence,gold,max_hp,name,x,y}",
  "text:id *", "text:{Attack,Defence}: *", "{door,panel}")

click(tile(14, 12))
expect { ["player.x"] = 14 }

click "Cast Fireball"
expect { shows "No rat in range" }

click(tile(21, 12))
expect { ["player.x"] = 21 }

unguard "player.hp"
click "Cast Fireball"
expect {
  ["ui.hud.cast.enabled"] = false,
  ["events.damage[1].amount"] = 5,
  ["events.damage[1].attack"] = 6,
  ["events.damage[1].defence"] = 1,
  ["events.damage[1].kind"] = "fire",
  ["events.damage[1].source"] = "Ada",
  ["events.damage[1].target"] = "Rat",
}

click "Cast Fireball"
expect {
  ["ui.hud.cast.enabled"] = false,
  shows "You killed the rat",
  ["bag.total"] = 4,
  ["player.gold"] = between(2, 9), -- varies between runs
  ["bag[3].count"] = 1,
  ["bag[3].item"] = one_of("apple", "cheese", "rat_tail"), -- varies between runs
}
