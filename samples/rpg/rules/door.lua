-- The storehouse door, which is heavy and takes a while to open.
local map = require "map"
local walk = require "walk"
local world = require "world"

local door = { OPENING_MS = 2500 }

local open_at_ms

local function push()
  if map.door.state == "closed" then
    map.door.state, open_at_ms = "opening", world.now_ms + door.OPENING_MS
  end
end

function door.approach(player)
  return walk.towards(player, map.door, 1, push)
end

function door.tick()
  if map.door.state == "opening" and world.now_ms >= open_at_ms then
    map.door.state = "open"
    world.broadcast("chat", "notice", "The door creaks open")
  end
end

return door
