test "First level"

expect { shows "Neverball" }

click "Play"
expect {
  shows "Neverball Easy",
  shows "Back",
  shows "Level Set",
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

press "2"
expect { shows "Lazy Camera" }

press "Escape"
expect {
  shows "Paused",
  shows "Continue",
  shows "Quit",
  shows "Restart",
}
