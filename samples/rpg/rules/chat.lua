-- Talk and dice. A line that begins with "/" is a GM command.
local gm = require "gm"
local world = require "world"

local MAX_BYTES = 400

local chat = {}

function chat.say(player, text)
  local command = text:match "^/(.*)"
  if command then
    gm.run(player, command)
  elseif #text > MAX_BYTES then
    return "That is too long to say"
  elseif text:find "%S" then
    world.broadcast("chat", "talk", player.name .. ": " .. text)
  end
end

function chat.roll_dice(player)
  world.broadcast("chat", "notice", ("%s rolls %d"):format(player.name, math.random(6)))
end

return chat
