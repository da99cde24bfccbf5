-- What a player carries. Each of `slots` is nil or { item, count }; equipment does not stack.
local items = require "items"
local stats = require "stats"

local WORN_AS = { [stats.WEAPON_SLOT] = "weapon", [stats.ARMOUR_SLOT] = "armour" }

local bag = {}

local function find(slots, item_id)
  for slot = 1, stats.BAG_SLOTS do
    if (slots[slot] and slots[slot].item) == item_id then
      return slot
    end
  end
end

function bag.count(slots, item_id)
  local count = 0
  for slot = 1, stats.BAG_SLOTS do
    if slots[slot] and slots[slot].item == item_id then
      count = count + slots[slot].count
    end
  end
  return count
end

function bag.copy(slots)
  local copy = {}
  for slot, stack in pairs(slots) do
    copy[slot] = { item = stack.item, count = stack.count }
  end
  return copy
end

-- Adds one. Returns false if there is no room.
function bag.add(slots, item_id)
  local slot = not items[item_id].worn_as and find(slots, item_id) or find(slots, nil)
  if not slot then
    return false
  end
  slots[slot] = slots[slot] or { item = item_id, count = 0 }
  slots[slot].count = slots[slot].count + 1
  return true
end

local function take_from(slots, slot)
  slots[slot].count = slots[slot].count - 1
  if slots[slot].count == 0 then
    slots[slot] = nil
  end
end

-- Takes one. Returns false if there is none.
function bag.take(slots, item_id)
  local slot = find(slots, item_id)
  if slot then
    take_from(slots, slot)
  end
  return slot ~= nil
end

local function fits(stack, slot)
  if WORN_AS[slot] then
    return not stack or items[stack.item].worn_as == WORN_AS[slot]
  end
  return slot >= 1 and slot <= stats.BAG_SLOTS
end

function bag.move(player, from, to)
  local slots = player.slots
  if not fits(slots[from], to) or not fits(slots[to], from) then
    return "That does not go there"
  end
  slots[from], slots[to] = slots[to], slots[from]
end

function bag.eat(player, slot)
  local item = player.slots[slot] and items[player.slots[slot].item]
  if not item or not item.heals then
    return "You cannot eat that"
  elseif player.hp >= stats.max_hp(player) then
    return "You are not hungry"
  end
  take_from(player.slots, slot)
  stats.set_hp(player, player.hp + item.heals)
  return "Ate " .. item.name
end

return bag
