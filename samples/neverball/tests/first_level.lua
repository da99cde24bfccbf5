test "First level"

expect { shows "Neverball" }

click "Play"
expect {
  shows "Back",
  shows "Level Set",
  shows "Neverball Easy",
  shows "Neverball Hard",
}

click "Neverball Easy"
expect {
  shows "I",
  shows "II",
  shows "III",
  shows "IV",
}

click "01"
expect {
  shows "Level 01",
  shows "Collect 10 coins to unlock the goal.",
  shows "Move the mouse to tilt the floor.",
  shows "Click to begin.",
}

press "Return"
expect {
  shows "Coins",
  shows "Goal",
  shows "GO!",
}
-- The next step works only after this:
expect {
  shows "0",
  shows "10",
}

hold("Up", 2.85)
expect { looks_like("step_5", { x = 100, y = 40 }) }

press "Escape"
expect {
  shows "Paused",
  shows "Continue",
  shows "Quit",
  shows "Restart",
}
