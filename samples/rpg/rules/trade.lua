-- Trading. Each side has an offer, { partner, gold, stacks, accepted }; nothing moves until both accept.
local bag = require "bag"
local world = require "world"

local trade = { OFFER_SLOTS = 4 }

local NOT_TRADING = "You are not trading"

function trade.open(player, partner_id)
  local partner = world.players[partner_id]
  if not partner or partner == player then
    return "There is nobody to trade with"
  elseif player.offer or partner.offer then
    return "One of you is already trading"
  end
  player.offer = { partner = partner, gold = 0, stacks = {} }
  partner.offer = { partner = player, gold = 0, stacks = {} }
  world.toast(partner, player.name .. " wants to trade")
end

local function close(player, message)
  for _, side in ipairs { player, player.offer.partner } do
    side.offer = nil
    world.toast(side, message)
  end
end

function trade.cancel(player)
  if player.offer then
    close(player, "Trade cancelled")
  end
end

local function withdraw_acceptance(offer)
  offer.accepted, offer.partner.offer.accepted = false, false
end

function trade.offer_item(player, item_id)
  local offer = player.offer
  if not offer then
    return NOT_TRADING
  end
  local stack, index = world.find(offer.stacks, "item", item_id)
  local count = (stack and stack.count or 0) + 1
  index = index or #offer.stacks + 1
  if count > bag.count(player.slots, item_id) then
    return "You have no more of those"
  elseif index > trade.OFFER_SLOTS then
    return "Your offer is full"
  end
  offer.stacks[index] = { item = item_id, count = count }
  withdraw_acceptance(offer)
end

function trade.offer_gold(player, text)
  local gold = tonumber(text:match "^%s*(%d+)%s*$" or "")
  if not player.offer then
    return NOT_TRADING
  elseif not gold then
    return "Type an amount of gold"
  elseif gold > player.gold then
    return "Not enough gold"
  end
  player.offer.gold = gold
  withdraw_acceptance(player.offer)
end

local function apply(change, slots, offer)
  for _, stack in ipairs(offer.stacks) do
    for _ = 1, stack.count do
      if not change(slots, stack.item) then
        return false
      end
    end
  end
  return true
end

-- What PLAYER would own after the trade, or nil if it cannot be made.
local function outcome(player)
  local given, received = player.offer, player.offer.partner.offer
  local slots = bag.copy(player.slots)
  if player.gold >= given.gold and apply(bag.take, slots, given) and apply(bag.add, slots, received) then
    return { slots = slots, gold = player.gold - given.gold + received.gold }
  end
end

function trade.accept(player)
  if not player.offer then
    return NOT_TRADING
  end
  local partner = player.offer.partner
  player.offer.accepted = true
  if not partner.offer.accepted then
    return
  end
  local mine, theirs = outcome(player), outcome(partner)
  if not mine or not theirs then
    return close(player, "Trade failed: goods are gone, or a bag is full")
  end
  player.slots, player.gold = mine.slots, mine.gold
  partner.slots, partner.gold = theirs.slots, theirs.gold
  close(player, "Trade complete")
end

return trade
