-- Blows, fireballs, loot and death. Rats never start a fight.
-- Damage is attack less defence, at least 1; a melee blow or a bite adds 0 to 2 at random.
local bag = require "bag"
local items = require "items"
local rats = require "rats"
local stats = require "stats"
local walk = require "walk"
local world = require "world"

local BLOW_MS, BITE_MS, FIRST_BITE_MS, CHASE_STEP_MS = 700, 1000, 400, 400
local FIREBALL_RANGE, CHASE_RANGE = 7, 9
local LOOT = { "rat_tail", "cheese", "apple" }

local fight = { COOLDOWN_MS = 3000 }

local function deal(source, target, kind, attack, defence)
  local luck = kind == "fire" and 0 or math.random(0, 2)
  local amount = math.max(1, attack - defence) + luck
  world.broadcast("damage", source.id, source.name, target.id, target.name, kind, amount, attack, defence)
  return amount
end

local function loot(player)
  local item, gold = items[LOOT[math.random(#LOOT)]], math.random(2, 9)
  player.gold = player.gold + gold
  local kept = bag.add(player.slots, item.id)
  world.toast(player, "You killed the rat")
  world.send(player, "chat", "notice", ("Loot: %d gold%s"):format(gold, kept and " and " .. item.name or ""))
end

local function hurt_rat(player, rat, kind, attack)
  rat.hp = rat.hp - deal(player, rat, kind, attack, rat.defence)
  if rat.hp <= 0 then
    rats.remove(rat)
    loot(player)
  elseif not rat.foe then
    rat.foe, rat.next_step_ms = player, world.now_ms + FIRST_BITE_MS
  end
end

function fight.attack(player, rat_id)
  walk.stop(player)
  player.target = world.find(world.rats, "id", rat_id)
end

function fight.cast_fireball(player)
  if world.now_ms < player.spell_ready_ms then
    return "Fireball is not ready"
  end
  local nearest
  for _, rat in ipairs(world.rats) do
    if not nearest or world.distance(player, rat) < world.distance(player, nearest) then
      nearest = rat
    end
  end
  if not nearest or world.distance(player, nearest) > FIREBALL_RANGE then
    return "No rat in range"
  end
  player.spell_ready_ms = world.now_ms + fight.COOLDOWN_MS
  hurt_rat(player, nearest, "fire", stats.spell_power(player))
end

function fight.tick_player(player)
  local rat = player.target
  if not rat or world.now_ms < player.next_step_ms then
    return
  end
  local path = rat.hp > 0 and walk.path(player, rat, 1)
  if not path then
    return walk.stop(player)
  end
  player.path = path
  if #path == 0 and world.now_ms >= player.next_blow_ms then
    player.next_blow_ms = world.now_ms + BLOW_MS
    hurt_rat(player, rat, "melee", stats.attack(player))
  end
end

local function can_chase(rat, player)
  local is_online = world.players[player.id] == player
  return is_online and player.hp > 0 and world.distance(player, rat.home) <= CHASE_RANGE
end

function fight.tick_rat(rat)
  local player = rat.foe
  if not player or world.now_ms < rat.next_step_ms then
    return
  end
  local path = can_chase(rat, player) and walk.path(rat, player, 1)
  if not path then
    rat.foe = nil
  elseif #path > 0 then
    rat.x, rat.y, rat.next_step_ms = path[#path].x, path[#path].y, world.now_ms + CHASE_STEP_MS
  else
    rat.next_step_ms = world.now_ms + BITE_MS
    stats.set_hp(player, player.hp - deal(rat, player, "bite", rat.attack, stats.defence(player)))
  end
end

-- Coming back costs a tenth of one's gold.
function fight.respawn(player)
  if player.hp > 0 then
    return "You are alive"
  end
  player.gold = player.gold - player.gold // 10
  stats.set_hp(player, stats.max_hp(player))
  walk.place_at_start(player)
  return "You wake on the village square"
end

return fight
