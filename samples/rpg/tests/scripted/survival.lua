test("A player in trouble recovers, and kills a rat", { args = { "--guest" }, tags = { "scripted" } })
local case = cases { { name = "wounded", hp = 6 }, { name = "dead", hp = 0 } }

setup(function()
  gm "spawn_item {me} bread 10"
  gm "spawn_rat 18 12"
  gm("set_hp {me} " .. case.hp)
end)
local start = state "player"

handler("respawn", { when = { shows "Respawn" }, limit = 3, restart = true }, function()
  click "Respawn"
  expect { ["player.hp"] = start.max_hp }
end)

handler("eat", { when = { ["player.hp"] = between(1, 8) }, limit = 10 }, function()
  click "bag.slot1"
  click "Eat"
  expect { ["bag[1].count"] = changed_by(-1) }
end)

checkpoint "hunting"
click(nearest "Rat")
expect({
  holds("the loot was taken", function()
    return state "player.gold" > start.gold
  end),
}, { timeout = 30 })
