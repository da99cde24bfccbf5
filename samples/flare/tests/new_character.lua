test "New character"

expect { shows "Keyboard" }

guard "text:Flare *.* (Linux)"

click "Keyboard"
expect {
  shows "Play Game",
  shows "Configuration",
  shows "Credits",
  shows "Exit Game",
}

click "Play Game"
expect {
  shows "Choose a Slot",
  shows "Delete Save",
  shows "New Game",
  shows "Exit to Title",
}

click "New Game"
expect {
  shows "Brute",
  shows "Choose a Class",
  shows "Choose a Portrait",
  shows "Scout",
}

-- No change shows here, so what was so before must stay so.
click "Brute"
expect {
  shows "Brute",
  shows "Choose a Class",
}

click(beside("Choose a Name", 30, 18))
expect {
  shows "Brute",
  shows "Choose a Class",
}

press("Backspace", { times = 22 })
expect { shows "|" }

type_text "Morgana"
expect { shows "Morgana|" }

click "Create"
expect {
  shows "Empyrean, the city in the sky. It is a majestic fortress and the last",
  shows "bastion of humankind.",
}

press "Escape"
expect {
  shows "Arrival",
  shows "Skeleton with note",
  shows "Welcome to the lands of the exiled. Allow me to go over a few things. Click on the",
  shows "5",
}

press "Escape"
expect({ hides "Skeleton with note" }, { settle = 1 })

hold("D", 1.02)
expect { looks_like("step_11", { x = 200, y = 280 }) }
-- The next step works only after this:
expect { hides "Game saved." }

hold("S", 0.7)
expect { looks_like("step_12", { x = 400, y = 440 }) }

press "C"
expect {
  shows "Morgana",
  shows "Max HP: 280",
  shows "HP Regen: 130",
  shows "Max MP: 20",
}
