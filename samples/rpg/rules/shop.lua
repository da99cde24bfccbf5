-- Buying.
local bag = require "bag"
local items = require "items"

local shop = {}

function shop.buy(player, item_id)
  local item = items[item_id]
  if not item or not item.price then
    return "That is not for sale"
  elseif player.gold < item.price then
    return "Not enough gold"
  elseif not bag.add(player.slots, item.id) then
    return "Your bag is full"
  end
  player.gold = player.gold - item.price
  return "Bought " .. item.name
end

return shop
