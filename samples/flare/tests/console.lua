test("Console", { home = "tests/console.files/home" })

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

click "Create"
expect {
  shows "Empyrean, the city in the sky. It is a majestic fortress and the last",
  shows "bastion of humankind.",
}

guard "text:Requires Physical *"

press "Escape"
expect {
  shows "Arrival",
  shows "Skeleton with note",
  shows "Game saved.",
  shows "Welcome to the lands of the exiled. Allow me to go over a few things. Click on the",
}

press "Escape"
expect { hides "Skeleton with note" }

gm "exec reward_xp=500"
expect {
  shows "You receive 500 XP.",
  shows "reached level 2!",
  shows "Congratulations, you have",
  shows "Menu.",
}

press "C"
expect {
  shows "Max HP: 330",
  shows "HP Regen: 180",
  shows "Max MP: 25",
  shows "Accuracy: 88%",
}
