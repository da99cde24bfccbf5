-- Moving from tile to tile: along a path after a click, or straight on while a key is held.
local map = require "map"
local world = require "world"

local STEP_MS = 200

local walk = {}

-- The steps that bring WALKER within REACH of GOAL, last first; or nil.
function walk.path(walker, goal, reach)
  local tile = map.search(walker, function(candidate)
    return world.distance(candidate, goal) <= reach
  end)
  if not tile then
    return nil
  end
  local path = {}
  while tile.previous do
    path[#path + 1], tile = tile, tile.previous
  end
  return path
end

function walk.stop(player)
  player.path, player.heading, player.target, player.on_arrival = {}, nil, nil, nil
end

function walk.place(player, tile)
  walk.stop(player)
  player.x, player.y = tile.x, tile.y
end

-- Puts PLAYER on the village square, on a tile of their own.
function walk.place_at_start(player)
  walk.place(player, map.search(map.start, function(tile)
    return (world.player_at(tile) or player) == player
  end))
end

function walk.towards(player, goal, reach, on_arrival)
  local path = walk.path(player, goal, reach)
  if not path then
    return "You cannot get there"
  end
  walk.stop(player)
  player.path, player.on_arrival = path, on_arrival
end

function walk.to_tile(player, x, y)
  return walk.towards(player, { x = x, y = y }, 0)
end

function walk.steer(player, dx, dy)
  player.heading = nil
  if world.distance({ x = dx, y = dy }, { x = 0, y = 0 }) == 1 then
    walk.stop(player)
    player.heading = { x = dx, y = dy }
    -- A tap that is over before the next tick still makes one step.
    player.path = { map.beside(player, player.heading) }
  end
end

function walk.tick(player)
  if world.now_ms < player.next_step_ms then
    return
  end
  local tile = table.remove(player.path) or (player.heading and map.beside(player, player.heading))
  if tile and map.is_open(tile) then
    player.x, player.y = tile.x, tile.y
    player.next_step_ms = world.now_ms + STEP_MS
  elseif player.on_arrival then
    player.on_arrival()
    player.on_arrival = nil
  end
end

return walk
