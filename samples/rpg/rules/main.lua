-- What the server calls: a client's request, its leaving, and the world's tick.
math.randomseed(require("host").entropy())

local accounts = require "accounts"
local bag = require "bag"
local chat = require "chat"
local door = require "door"
local fight = require "fight"
local rats = require "rats"
local shop = require "shop"
local skills = require "skills"
local stats = require "stats"
local trade = require "trade"
local view = require "view"
local walk = require "walk"
local world = require "world"

-- Each gets the player and the request's fields, with the types of `takes` (integer or string).
-- What it returns is shown to the player.
local requests = {
  walk = { walk.to_tile, takes = "ii" },
  steer = { walk.steer, takes = "ii", while_dead = true },
  open = { door.approach, takes = "" },
  attack = { fight.attack, takes = "i" },
  cast = { fight.cast_fireball, takes = "" },
  respawn = { fight.respawn, takes = "", while_dead = true },
  move = { bag.move, takes = "ii" },
  eat = { bag.eat, takes = "i" },
  buy = { shop.buy, takes = "s" },
  upgrade = { skills.upgrade, takes = "s" },
  say = { chat.say, takes = "s", while_dead = true },
  roll = { chat.roll_dice, takes = "", while_dead = true },
  trade = { trade.open, takes = "i" },
  offer_item = { trade.offer_item, takes = "s" },
  offer_gold = { trade.offer_gold, takes = "s" },
  accept = { trade.accept, takes = "" },
  cancel = { trade.cancel, takes = "", while_dead = true },
}

local function split(line)
  local fields = {}
  for field in (line .. "\t"):gmatch "(.-)\t" do
    fields[#fields + 1] = field
  end
  return fields
end

local function handle(player, request, fields)
  if player.hp <= 0 and not request.while_dead then
    return "You are dead"
  end
  for i = 1, #request.takes do
    if request.takes:sub(i, i) == "i" then
      fields[i] = math.tointeger(tonumber(fields[i] or ""))
    end
    if not fields[i] then
      return "The server did not understand that"
    end
  end
  return request[1](player, table.unpack(fields, 1, #request.takes))
end

local main = {}

function main.request(peer, line)
  local fields = split(utf8.len(line) and line or "")
  local name = table.remove(fields, 1)
  local player = accounts.player_of(peer)
  if player and requests[name] then
    local answer = handle(player, requests[name], fields)
    if answer then
      world.toast(player, answer)
    end
  elseif not player and name == "login" and #fields == 2 then
    accounts.log_in(peer, fields[1], fields[2])
  elseif not player and name == "guest" then
    accounts.admit_guest(peer)
  end
  view.update_all()
end

function main.disconnect(peer)
  local player = accounts.player_of(peer)
  if player then
    trade.cancel(player)
    accounts.log_out(player)
  end
end

function main.tick(elapsed_ms)
  world.now_ms = world.now_ms + elapsed_ms
  for _, player in ipairs(world.online) do
    if player.hp > 0 then
      fight.tick_player(player)
      walk.tick(player)
      stats.regenerate(player)
    end
  end
  for _, rat in ipairs(world.rats) do
    fight.tick_rat(rat)
  end
  rats.tick()
  door.tick()
  accounts.tick()
  view.update_all()
end

require("testing").watch_players(world.players)

return main
