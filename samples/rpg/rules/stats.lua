-- A player's numbers, as skills and equipment make them.
local items = require "items"
local world = require "world"

local REGENERATION_MS = 10000

local stats = { BAG_SLOTS = 12, WEAPON_SLOT = 13, ARMOUR_SLOT = 14 }

local function bonus(player, slot, kind)
  local stack = player.slots[slot]
  return stack and items[stack.item][kind] or 0
end

function stats.max_hp(player)
  return 15 + 5 * player.skills.vitality
end

function stats.attack(player)
  return 2 + player.skills.swordplay + bonus(player, stats.WEAPON_SLOT, "attack")
end

function stats.defence(player)
  return 1 + bonus(player, stats.ARMOUR_SLOT, "defence")
end

function stats.spell_power(player)
  return 4 + 2 * player.skills.fireball
end

-- Any change starts the wait for the next regenerated point afresh.
function stats.set_hp(player, hp)
  player.hp = math.max(0, math.min(hp, stats.max_hp(player)))
  player.regenerate_at_ms = world.now_ms + REGENERATION_MS
end

function stats.regenerate(player)
  if world.now_ms >= player.regenerate_at_ms then
    stats.set_hp(player, player.hp + 1)
  end
end

return stats
