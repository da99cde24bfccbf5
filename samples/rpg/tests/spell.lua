test "Spell"

expect({ shows "Ratford" }, { settle = 0.6 })

type_text "Ada"
expect({ ["ui.login.name.text"] = "Ada" }, { settle = 0.6 })

click "login.password"
expect({ ["ui.login.password.focused"] = true }, { settle = 1 })

secret "RPG_PASSWORD"
expect({ ["ui.login.password.filled"] = true }, { settle = 0.6 })

click "Log in"
expect({
  shows "Gold: 0",
  shows "HP 20 / 20",
  ["panel"] = "Bag",
  ["chosen.skill"] = "fireball",
  ["player.attack"] = 3,
  ["player.defence"] = 1,
  ["player.name"] = "Ada",
}, { settle = 0.7 })

guard("bag.total", "bag[*].{count,item}", "chosen.skill", "player.hp",
  "player.skills.{fireball,swordplay,vitality}", "player.{attack,defence,max_hp,name,x,y}",
  "text:id *", "text:{Attack,Defence}: *", "{door,panel}")

click(tile(14, 12))
expect { ["player.x"] = 14 }

click "Cast Fireball"
expect({ shows "No rat in range" }, { settle = 0.7 })

click(tile(21, 12))
expect({ ["player.x"] = 21 }, { settle = 0.7 })

unguard "player.hp"
click "Cast Fireball"
expect({
  ["events.damage[1].amount"] = 5,
  ["events.damage[1].attack"] = 6,
  ["events.damage[1].defence"] = 1,
  ["events.damage[1].kind"] = "fire",
  ["events.damage[1].source"] = "Ada",
}, { settle = 3.7 })

unguard("bag[*].{count,item}", "bag.total")
click "Cast Fireball"
expect {
  ["events.damage[1].amount"] = 5,
  ["events.damage[1].attack"] = 6,
}
