test "First puzzle"

expect { shows "Single player" }

guard "text:Player *"

click "Single player"
expect {
  shows "Single player - endless",
  shows "Single player - time trial",
  shows "Single player - stage clear",
  shows "Single player - puzzle mode",
}

click "Single player - puzzle mode"
expect { shows "Select Puzzle" }

click(at(225, 375))
expect {
  shows "Player 2",
  shows "Moves left: 1",
  shows "Puzzle",
  shows "Objective:",
}

guard "text:Moves left: *"

-- No change shows here, so what was so before must stay so.
press "Down"
expect {
  shows "Player 2",
  shows "Moves left: 1",
}

-- No change shows here, so what was so before must stay so.
press("Down", { times = 2 })
expect {
  shows "Player 2",
  shows "Moves left: 1",
}

-- No change shows here, so what was so before must stay so.
press "Right"
expect {
  shows "Player 2",
  shows "Moves left: 1",
}

-- No change shows here, so what was so before must stay so.
press "Right"
expect {
  shows "Player 2",
  shows "Moves left: 1",
}

press "Right Ctrl"
expect {
  shows "Moves left: 0",
  shows "160",
}
