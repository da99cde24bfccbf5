-- Keeps each client's picture of the game up to date. client/messages.c reads what this sends.
local door = require "door"
local fight = require "fight"
local items = require "items"
local map = require "map"
local skills = require "skills"
local stats = require "stats"
local trade = require "trade"
local world = require "world"

local NO_OFFER = { partner = { name = "" }, gold = 0, stacks = {} }

local view = {}

local function differs(old, ...)
  for i = 1, select("#", ...) do
    if old[i] ~= select(i, ...) then
      return true
    end
  end
end

-- Sends a message about KEY, unless it is the same as the last one.
local function show(player, message, key, ...)
  local shown = player.shown[message]
  if not shown[key] or differs(shown[key], ...) then
    shown[key] = { ... }
    world.send(player, message, key, ...)
  end
end

local function show_slots(player, message, stacks, count)
  for slot = 1, count do
    local stack = stacks[slot]
    show(player, message, slot, stack and stack.item or "", stack and stack.count or 0)
  end
end

local function show_self(player)
  local spell_ready = world.now_ms >= player.spell_ready_ms and 1 or 0
  show(player, "me", player.id, player.gold, stats.attack(player), stats.defence(player), spell_ready)
  show_slots(player, "slot", player.slots, stats.ARMOUR_SLOT)
  for index, skill in ipairs(skills) do
    local level = player.skills[skill.id]
    show(player, "skill", index, skill.id, skill.name, skill.description, level, skills.cost(level) or 0)
  end
end

local function show_trade(player)
  local mine = player.offer or NO_OFFER
  local theirs = mine.partner.offer or NO_OFFER
  show(player, "trade", player.id, mine.partner.name, mine.gold, mine.accepted and 1 or 0, theirs.gold,
    theirs.accepted and 1 or 0)
  show_slots(player, "my_offer", mine.stacks, trade.OFFER_SLOTS)
  show_slots(player, "their_offer", theirs.stacks, trade.OFFER_SLOTS)
end

local function show_world(player)
  for id in pairs(player.shown.actor) do
    if not world.players[id] and not world.find(world.rats, "id", id) then
      player.shown.actor[id] = nil
      world.send(player, "gone", id)
    end
  end
  for _, other in ipairs(world.online) do
    show(player, "actor", other.id, "player", other.name, other.x, other.y, other.hp, stats.max_hp(other))
  end
  for _, rat in ipairs(world.rats) do
    show(player, "actor", rat.id, "rat", rat.name, rat.x, rat.y, rat.hp, rat.max_hp)
  end
  show(player, "door", map.door.x, map.door.y, map.door.state, door.OPENING_MS)
end

local function update(player)
  show_self(player)
  show_trade(player)
  show_world(player)
end

function view.update_all()
  for _, player in ipairs(world.online) do
    update(player)
  end
end

function view.welcome(player)
  player.shown =
    { me = {}, slot = {}, skill = {}, trade = {}, my_offer = {}, their_offer = {}, actor = {}, door = {} }
  for _, row in ipairs(map.rows) do
    world.send(player, "row", row)
  end
  for _, item in ipairs(items) do
    world.send(player, "item", item.id, item.name, item.description, item.price or 0, item.heals or 0)
  end
  update(player)
  world.send(player, "welcome", fight.COOLDOWN_MS)
  world.send(player, "chat", "notice", "Welcome to Ratford, " .. player.name)
end

return view
