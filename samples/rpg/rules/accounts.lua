-- Logging in and out. The first login under a name makes its account; a guest has none.
local host = require "host"
local saves = require "saves"
local stats = require "stats"
local view = require "view"
local walk = require "walk"
local world = require "world"

local AUTOSAVE_MS = 60000
local HASH_METHOD = "$5$rounds=1000$" -- cheap on purpose: tests log in thousands of times

local accounts = {}

local next_id = math.tointeger(tonumber(os.getenv "RPG_FIRST_ID" or "")) or math.random(10000, 89999)
local ids = {} -- by name: a player keeps theirs until the server stops
local autosave_at_ms = AUTOSAVE_MS

local function new_player()
  local player = {
    gold = 0,
    skills = { fireball = 1, swordplay = 1, vitality = 1 },
    slots = { { item = "bread", count = 2 }, { item = "dagger", count = 1 } },
  }
  player.hp = stats.max_hp(player)
  walk.place_at_start(player)
  return player
end

local function enter(peer, name, player)
  if not ids[name] then
    ids[name], next_id = next_id, next_id + 1
  end
  player.id, player.name, player.peer = ids[name], name, peer
  player.next_step_ms, player.next_blow_ms, player.spell_ready_ms = 0, 0, 0
  walk.stop(player)
  stats.set_hp(player, player.hp)
  world.broadcast("chat", "notice", name .. " has arrived")
  world.players[player.id] = player
  table.insert(world.online, player)
  view.welcome(player)
end

-- Returns the player, or nil and why not.
local function authenticate(name, password)
  if not name:find "^[%w_\128-\255]+$" or utf8.len(name) < 2 or utf8.len(name) > 12 then
    return nil, "A name is 2 to 12 letters or digits"
  elseif password == "" then
    return nil, "Type a password"
  elseif world.find(world.online, "name", name) then
    return nil, name .. " is already playing"
  end
  local player, problem = saves.read(name)
  if problem then
    return nil, problem
  elseif not player then
    player = new_player()
    player.password_hash = host.crypt(password, ("%s%x"):format(HASH_METHOD, host.entropy()))
  elseif host.crypt(password, player.password_hash) ~= player.password_hash then
    return nil, "Wrong password"
  end
  return player
end

function accounts.log_in(peer, name, password)
  local player, problem = authenticate(name, password)
  if player then
    enter(peer, name, player)
  else
    host.send(peer, "refused\t" .. problem)
  end
end

function accounts.admit_guest(peer)
  local number = 1
  while world.find(world.online, "name", "Guest " .. number) do
    number = number + 1
  end
  enter(peer, "Guest " .. number, new_player())
end

function accounts.player_of(peer)
  return (world.find(world.online, "peer", peer))
end

local function save(player)
  if player.password_hash then
    saves.write(player)
  end
end

function accounts.log_out(player)
  table.remove(world.online, select(2, world.find(world.online, "id", player.id)))
  world.players[player.id] = nil
  world.broadcast("chat", "notice", player.name .. " has left")
  save(player)
end

function accounts.tick()
  if world.now_ms >= autosave_at_ms then
    autosave_at_ms = world.now_ms + AUTOSAVE_MS
    for _, player in ipairs(world.online) do
      save(player)
    end
  end
end

return accounts
