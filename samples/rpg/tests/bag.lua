test "Bag"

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
  shows "Defence: 1",
  ["panel"] = "Bag",
  ["chosen.skill"] = "fireball",
  ["player.hp"] = 20,
  ["player.name"] = "Ada",
  ["bag[1].item"] = "bread",
}

guard("bag.total", "bag[*].{count,item}", "chosen.skill",
  "player.skills.{fireball,swordplay,vitality}", "player.{attack,defence,gold,hp,max_hp,name,x,y}",
  "text:{Attack,Defence,Gold}: *", "{door,panel}")

gm "spawn_item {me} shield 1"
expect {
  shows "Gave 1 × Shield to Ada",
  ["bag.total"] = 4,
  ["bag[3].count"] = 1,
  ["bag[3].item"] = "shield",
}

drag("Bread", "bag.slot7")
expect {
  ["bag[1].item"] = absent(),
  ["bag[1].count"] = absent(),
  ["bag[7].count"] = 2,
  ["bag[7].item"] = "bread",
}

drag("Dagger", "gear.weapon")
expect {
  shows "Attack: 4",
  ["bag.total"] = 3,
  ["player.attack"] = 4,
  ["bag[2].count"] = absent(),
  ["bag[2].item"] = absent(),
  ["player.weapon"] = "dagger",
}

guard "player.weapon"

drag("Shield", "gear.armour")
expect {
  shows "Defence: 3",
  ["bag[3].count"] = absent(),
  ["bag[3].item"] = absent(),
  ["bag.total"] = 2,
  ["player.defence"] = 3,
  ["player.armour"] = "shield",
}

guard "player.armour"

drag("Bread", "Dagger")
expect { shows "That does not go there" }

-- No change shows here, so what was so before must stay so.
drag("Dagger", "Bread")
expect {
  shows "Defence: 3",
  ["bag.total"] = 2,
}

drag("Dagger", "bag.slot4")
expect {
  shows "Attack: 3",
  ["player.attack"] = 3,
  ["player.weapon"] = absent(),
  ["bag.total"] = 3,
  ["bag[4].count"] = 1,
  ["bag[4].item"] = "dagger",
}
