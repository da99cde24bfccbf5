test "Chat"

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

gm "add_gold {me} 50"
expect {
  shows "Gold: 50",
  shows "Gave 50 gold to Ada",
  ["player.gold"] = 50,
}

click "chat.input"
expect { ["ui.chat.input.focused"] = true }

type_text "hello world, \"Zoë\" ]] \\o/"
expect { ["ui.chat.input.text"] = "hello world, \"Zoë\" ]] \\o/" }

press "Return"
expect {
  ["ui.chat.input.text"] = "",
  shows "Ada: hello world, \"Zoë\" ]] \\o/",
  shows "Press Return to chat",
}

click "chat.input"
expect { ["ui.chat.input.focused"] = true }

type_text("good game", { key_repeat = true })
expect { ["ui.chat.input.text"] = "good game" }

press "Return"
expect {
  ["ui.chat.input.text"] = "",
  shows "Ada: good game",
  shows "Press Return to chat",
}

click "Roll dice"
expect { shows(matching "^Ada rolls %d+$") } -- varies between runs
