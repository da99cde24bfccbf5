test("First cubes", { seed = 1 })

expect { shows "SolarWolf Version 1.5" }

press "Return"
expect({
  shows "SolarWolf Help",
  shows "You pilot the mighty SolarWolf fleet of",
  shows "There are no weapons, but it has the",
  shows "Control your ship with the arrow keys or",
}, { timeout = 15 })
-- The next step works only after this:
expect({
  shows "Collect all the Power Cubes on each level",
  shows "Control your ship with the arrow keys or",
}, { timeout = 15 })

press "Return"
expect({ hides "SolarWolf Help" }, { settle = 3 })

-- This outcome holds with the test's own seed only.
hold("Left", 0.83)
expect { looks_like("step_3", { x = 150, y = 300 }) }

-- This outcome holds with the test's own seed only.
hold("Up", 0.43)
expect({ looks_like("step_4", { x = 50, y = 300 }) }, { settle = 0.1 })

press "P"
expect { shows "Press Any Key To Continue" }
