test "First ball"

expect { shows "New Game" }

guard "text:v*.*.*"

click "New Game"
expect {
  shows "Start Original Levels",
  shows "Difficulty:",
  shows "Easy",
  shows "Start Custom Levels",
}

click "Easy"
expect {
  shows "Medium",
  shows "This affects lives, paddle size and ball speed. For Kids and Easy score is reduced, for Hard a bonus is given.",
}

click "Start Original Levels"
expect {
  shows "(Level 1/37)",
  shows "LBreakoutHD",
  shows "Hiscores",
  shows "Active Extras",
}

press "Space"
expect { shows "100" }

press "P"
expect { shows "Pause" }
