test "Red line"

expect({ shows "Brushes" }, { timeout = 50 })

click "Lines"
expect { shows "Click to start drawing a line. Let go to complete it." }

click(beside("Click to start drawing a line. Let go to complete it.", -6, -34))
expect { shows "Red!" }

drag(beside("Shapes", 128, 23), at(500, 300))
expect { shows "Click to start drawing a line. Let go to complete it." }

click "Undo"
expect { shows "Undo!" }

click "Fill"
expect {
  shows "Fills",
  shows "Brush",
  shows "Solid",
  shows "Linear",
}

click(at(400, 240))
expect { looks_like("step_6", { x = 50, y = 350 }) }
