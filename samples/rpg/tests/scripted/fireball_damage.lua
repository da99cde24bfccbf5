test("A fireball deals its power less the rat's defence", { args = { "--guest" }, tags = { "scripted" } })
local case = cases {
  { name = "level 1", level = 1, power = 6 },
  { name = "level 3", level = 3, power = 10 },
}

setup(function()
  gm("set_skill_level {me} fireball " .. case.level)
  gm "spawn_rat 18 12"
end)
guard("player.{gold,skills}", "bag")

click "Cast Fireball"
expect { ["events.damage[1].kind"] = "fire", ["ui.hud.cast.enabled"] = false }

local hit = state "events.damage[1]"
expect {
  ["events.damage[1].target"] = "Rat",
  ["events.damage[1].attack"] = case.power,
  ["events.damage[1].amount"] = case.power - hit.defence,
}
