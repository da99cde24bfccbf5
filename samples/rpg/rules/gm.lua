-- GM commands: "/add_gold 12345 500", or as code, "/lua add_gold(12345, 500)".
local bag = require "bag"
local host = require "host"
local items = require "items"
local map = require "map"
local rats = require "rats"
local skills = require "skills"
local stats = require "stats"
local testing = require "testing"
local walk = require "walk"
local world = require "world"

local MAX_GOLD, MAX_RATS, MAX_INSTRUCTIONS = 9999999, 32, 1000000

local function refuse(format, ...)
  error(format:format(...), 0)
end

local function need(value, format, ...)
  if not value then
    refuse(format, ...)
  end
  return value
end

local function integer(value, name, low, high)
  local number = math.tointeger(tonumber(value))
  if not number or number < low or number > high then
    refuse("The %s must be a whole number from %d to %d", name, low, high)
  end
  return number
end

local function open_tile(x, y)
  local tile = { x = integer(x, "x", 0, #map.rows[1] - 1), y = integer(y, "y", 0, #map.rows - 1) }
  return map.is_open(tile) and tile or refuse("Tile %d, %d is blocked", tile.x, tile.y)
end

local commands = {}

-- What GM code can see.
local globals = {
  players = world.players,
  ipairs = ipairs,
  pairs = pairs,
  math = math,
  string = string,
  table = table,
  tonumber = tonumber,
  tostring = tostring,
}
testing.gm_declare("players", "player")

-- RUN gets the player for a first parameter called "player", and returns the reply.
local function define(name, parameters, run)
  local _, count = parameters:gsub("%S+", "")
  commands[name] = function(first, ...)
    if first == nil or select("#", first, ...) ~= count then
      refuse("Usage: /%s %s", name, parameters:upper())
    elseif parameters:find "^player" then
      first = need(world.players[tonumber(first)], "No player has the id %s", first)
    end
    return run(first, ...)
  end
  globals[name] = commands[name]
  testing.gm_declare(name, parameters)
end

define("add_gold", "player amount", function(player, amount)
  amount = integer(amount, "amount", -player.gold, MAX_GOLD - player.gold)
  player.gold = player.gold + amount
  return ("Gave %d gold to %s"):format(amount, player.name)
end)

define("spawn_item", "player item count", function(player, item_id, count)
  local item = need(items[tostring(item_id)], "There is no item called %s", item_id)
  local slots = bag.copy(player.slots)
  count = integer(count, "count", 1, 99)
  for _ = 1, count do
    if not bag.add(slots, item.id) then
      refuse("There is no room in the bag")
    end
  end
  player.slots = slots
  return ("Gave %d × %s to %s"):format(count, item.name, player.name)
end)

define("set_skill_level", "player skill level", function(player, skill_id, level)
  local skill = need(world.find(skills, "id", skill_id), "There is no skill called %s", skill_id)
  player.skills[skill.id] = integer(level, "level", 1, skills.MAX_LEVEL)
  stats.set_hp(player, player.hp)
  return ("%s has %s at level %d"):format(player.name, skill.name, player.skills[skill.id])
end)

define("set_hp", "player hp", function(player, hp)
  stats.set_hp(player, integer(hp, "HP", 0, stats.max_hp(player)))
  return ("%s has %d HP"):format(player.name, player.hp)
end)

define("spawn_rat", "x y", function(x, y)
  if #world.rats >= MAX_RATS then
    refuse("There are enough rats")
  end
  rats.spawn(open_tile(x, y))
  return "A rat appears"
end)

define("teleport", "player x y", function(player, x, y)
  walk.place(player, open_tile(x, y))
  return ("%s is at %d, %d"):format(player.name, player.x, player.y)
end)

local function run_command(line)
  local words = {}
  for word in line:gmatch "%S+" do
    words[#words + 1] = word
  end
  local command = need(commands[words[1]], "There is no command /%s", words[1] or "")
  return command(table.unpack(words, 2))
end

local function run_code(code)
  local chunk, problem = load(code, "=code", "t", setmetatable({}, { __index = globals }))
  return need(chunk, "%s", problem)()
end

-- Returns whether ACTION was accepted, and the reply.
local function attempt(action)
  if not host.gm_allowed then
    return false, "GM commands are off on this server"
  end
  debug.sethook(function()
    refuse "The command ran for too long"
  end, "", MAX_INSTRUCTIONS)
  local accepted, reply = pcall(action)
  debug.sethook()
  return accepted, reply == nil and "Done" or tostring(reply):gsub("%c", " ")
end

local gm = {}

function gm.run(player, command)
  local stored = testing.gm_function(command)
  local code = not stored and command:match "^lua%s+(.*)"
  local accepted, reply = attempt(function()
    if stored then
      return run_code(stored)(player.id)
    elseif code then
      return run_code(code)
    end
    return run_command(command)
  end)
  if code then
    testing.gm_code_ran(player.id, code, accepted, reply)
  else
    testing.gm_ran(player.id, command, accepted, reply)
  end
  world.send(player, "chat", accepted and "notice" or "refusal", reply)
end

return gm
