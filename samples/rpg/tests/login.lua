test "Login"

expect { shows "Ratford" }

type_text "A"
expect { ["ui.login.name.text"] = "A" }

click "Log in"
expect { shows "A name is 2 to 12 letters or digits" }

click "login.name"
expect { ["ui.login.name.focused"] = true }

type_text "da"
expect { ["ui.login.name.text"] = "Ada" }

click "Log in"
expect { shows "Type a password" }

click "login.password"
expect { ["ui.login.password.focused"] = true }

secret "RPG_PASSWORD"
expect { ["ui.login.password.filled"] = true }

press "Return"
expect {
  shows "Gold: 0",
  shows "HP 20 / 20",
  ["panel"] = "Bag",
  ["bag[1].item"] = "bread",
  ["bag[2].item"] = "dagger",
  ["chosen.skill"] = "fireball",
  ["player.attack"] = 3,
}
