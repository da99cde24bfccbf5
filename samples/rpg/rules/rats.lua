-- Rats: each wanders about its home, and another comes some time after it dies.
local map = require "map"
local world = require "world"

local LEASH = 2
local RESPAWN_MS = 15000

local rats = {}

local next_id = math.random(100000, 899999)
local empty_homes = {}

local function rest(rat)
  rat.next_step_ms = world.now_ms + math.random(1500, 3000)
end

function rats.spawn(home)
  local rat = { id = next_id, name = "Rat", home = home, x = home.x, y = home.y }
  rat.hp, rat.max_hp, rat.attack, rat.defence = 10, 10, 2, 1
  next_id = next_id + 1
  rest(rat)
  table.insert(world.rats, rat)
  return rat
end

function rats.remove(rat)
  table.remove(world.rats, select(2, world.find(world.rats, "id", rat.id)))
  if rat.respawns then
    table.insert(empty_homes, { home = rat.home, due_ms = world.now_ms + RESPAWN_MS })
  end
end

local function wander(rat)
  local tile = map.beside(rat, map.directions[math.random(#map.directions)])
  local farthest = math.max(LEASH, world.distance(rat, rat.home))
  if map.is_open(tile) and not world.player_at(tile) and world.distance(tile, rat.home) <= farthest then
    rat.x, rat.y = tile.x, tile.y
    rest(rat)
  end
end

function rats.tick()
  for _, rat in ipairs(world.rats) do
    if not rat.foe and world.now_ms >= rat.next_step_ms then
      wander(rat)
    end
  end
  while empty_homes[1] and world.now_ms >= empty_homes[1].due_ms do
    rats.spawn(table.remove(empty_homes, 1).home).respawns = true
  end
end

for index, home in ipairs(map.rat_homes) do
  empty_homes[index] = { home = home, due_ms = 0 }
end

return rats
