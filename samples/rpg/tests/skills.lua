test "Skills"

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
  ["player.attack"] = 3,
  ["player.defence"] = 1,
}

guard("bag.total", "bag[*].{count,item}", "chosen.skill", "player.hp",
  "player.skills.{fireball,swordplay,vitality}", "player.{attack,defence,gold,max_hp,name,x,y}",
  "text:id *", "text:{Attack,Defence,Gold}: *", "{door,panel}")

gm "add_gold {me} 500"
expect {
  shows "Gold: 500",
  shows "Gave 500 gold to Ada",
  ["player.gold"] = 500,
}

click "Skills"
expect {
  shows "Fireball Lv. 1",
  shows "Swordplay Lv. 1",
  shows "Vitality Lv. 1",
  shows "+2 fire damage a level",
  ["panel"] = "Skills",
}

click "Upgrade"
expect {
  shows "Gold: 400",
  shows "Fireball Lv. 2",
  shows "Next level: 200 gold",
  ["player.gold"] = 400,
  ["player.skills.fireball"] = 2,
}

click "Upgrade"
expect {
  shows "Gold: 200",
  shows "Fireball Lv. 3",
  shows "Next level: 300 gold",
  ["player.gold"] = 200,
  ["player.skills.fireball"] = 3,
}

click "Vitality Lv. 1"
expect {
  shows "Next level: 100 gold",
  ["chosen.skill"] = "vitality",
}

unguard "player.hp"
click "Upgrade"
expect {
  shows "Gold: 100",
  shows "Vitality Lv. 2",
  ["player.gold"] = 100,
  ["player.skills.vitality"] = 2,
  ["player.max_hp"] = 25,
}

click "Upgrade"
expect { shows "Not enough gold" }
