test("A wounded player eats, and comes back from death, to kill a rat", { args = { "--guest" }, tags = { "scripted" } })

setup(function()
  gm "spawn_item {me} bread 10"
  gm "spawn_rat 18 12"
  gm "set_hp {me} 6"
end)

handler("respawn", { when = { shows "Respawn" }, limit = 3, restart = true }, function()
  click "Respawn"
  expect { ["player.hp"] = state("player.max_hp", "start") }
end)

handler("eat", { when = { ["player.hp"] = between(1, 8), ["bag[1].item"] = "bread" }, limit = 10 }, function()
  click "bag.slot1"
  click "Eat"
  expect { ["bag[1].count"] = changed_by(-1) }
end)

snapshot "start"
checkpoint "hunting"

click(nearest "Rat")
expect({
  holds("loot was taken", function()
    return state "player.gold" > state("player.gold", "start")
  end),
}, { timeout = 30 })
