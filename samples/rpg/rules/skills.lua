-- Skills and their upgrades. What a level does is in stats.lua.
local world = require "world"

local skills = {
  { id = "fireball", name = "Fireball", description = "+2 fire damage a level" },
  { id = "swordplay", name = "Swordplay", description = "+1 attack a level" },
  { id = "vitality", name = "Vitality", description = "+5 HP a level" },
  MAX_LEVEL = 5,
}

-- What the level after LEVEL costs, or nil if there is none.
function skills.cost(level)
  return level < skills.MAX_LEVEL and 100 * level or nil
end

function skills.upgrade(player, skill_id)
  local skill = world.find(skills, "id", skill_id)
  local cost = skill and skills.cost(player.skills[skill_id])
  if not cost then
    return "There is no more to learn"
  elseif player.gold < cost then
    return "Not enough gold"
  end
  player.gold = player.gold - cost
  player.skills[skill_id] = player.skills[skill_id] + 1
  return skill.name .. " upgraded"
end

return skills
