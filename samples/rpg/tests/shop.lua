test "Shop"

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
  "text:id *", "text:{Attack,Defence,Gold}: *", "{door,panel}")

gm "add_gold {me} 200"
expect {
  shows "Gold: 200",
  shows "Gave 200 gold to Ada",
  ["player.gold"] = 200,
}

click "Shop"
expect {
  shows "Heals 3 HP",
  shows "Heals 5 HP",
  shows "Heals 7 HP",
  shows "Heals 9 HP",
  ["panel"] = "Shop",
}

click "Potion"
expect {
  shows "Potion for 50 gold",
  ["chosen.ware"] = "potion",
}

guard "chosen.ware"

click "Buy"
expect {
  shows "Gold: 150",
  shows "Bought Potion",
  ["player.gold"] = 150,
  ["bag.total"] = 4,
  ["bag[3].count"] = 1,
  ["bag[3].item"] = "potion",
}

scroll("shop.list", -24)
expect {
  ["ui.shop.list.scroll"] = near(1, 0.01),
  shows "Warding Ring",
}

click "Warding Ring"
expect {
  shows "Warding Ring for 480 gold",
  ["chosen.ware"] = "ring",
}

click "Buy"
expect { shows "Not enough gold" }

scroll("shop.list", 5)
expect { ["ui.shop.list.scroll"] = near(0.75, 0.01) }

click "Helmet"
expect {
  shows "Helmet for 60 gold",
  ["chosen.ware"] = "helmet",
}

click "Buy"
expect {
  shows "Gold: 90",
  shows "Bought Helmet",
  ["player.gold"] = 90,
  ["bag.total"] = 5,
  ["bag[4].count"] = 1,
  ["bag[4].item"] = "helmet",
}

click "Bag"
expect {
  shows "Attack: 3",
  shows "Defence: 1",
  shows "Weapon",
  shows "Armour",
  ["panel"] = "Bag",
}
