-- Who is in the world, and how to reach them.
local host = require "host"

local world = {
  now_ms = 0,
  players = {}, -- by id
  online = {}, -- the same, in order of arrival
  rats = {},
}

function world.distance(a, b)
  return math.abs(a.x - b.x) + math.abs(a.y - b.y)
end

-- The first element of LIST whose KEY is VALUE, and its index.
function world.find(list, key, value)
  for index, element in ipairs(list) do
    if element[key] == value then
      return element, index
    end
  end
end

function world.player_at(tile)
  for _, player in ipairs(world.online) do
    if world.distance(player, tile) == 0 then
      return player
    end
  end
end

function world.send(player, ...)
  host.send(player.peer, table.concat({ ... }, "\t"))
end

function world.broadcast(...)
  for _, player in ipairs(world.online) do
    world.send(player, ...)
  end
end

function world.toast(player, text)
  world.send(player, "toast", text)
end

return world
