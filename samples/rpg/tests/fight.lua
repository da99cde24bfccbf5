test "Fight"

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
  ["chosen.skill"] = "fireball",
  ["player.defence"] = 1,
  ["player.name"] = "Ada",
}

guard("bag.total", "bag[*].{count,item}", "chosen.skill",
  "player.skills.{fireball,swordplay,vitality}", "player.{attack,defence,gold,max_hp,name}",
  "player.{hp,x,y}", "text:{Attack,Defence}: *", "{door,panel}")

drag("Dagger", "gear.weapon")
expect {
  shows "Attack: 4",
  ["player.attack"] = 4,
  ["bag.total"] = 2,
  ["bag[2].count"] = absent(),
  ["bag[2].item"] = absent(),
  ["player.weapon"] = "dagger",
}

guard "player.weapon"

click(tile(20, 12))
expect { ["player.x"] = 20 }

unguard "player.{hp,x,y}"
click "Rat"
expect {
  shows "You killed the rat",
  ["bag.total"] = 3,
  ["bag[2].count"] = 1,
  ["player.gold"] = between(2, 9), -- varies between runs
  ["bag[2].item"] = one_of("apple", "cheese", "rat_tail"), -- varies between runs
  ["events.damage[1].attack"] = 4,
}
