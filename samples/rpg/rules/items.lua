-- Every item, in the shop's order. One with no price is not for sale.
local items = {
  { id = "apple", name = "Apple", price = 5, heals = 3 },
  { id = "bread", name = "Bread", price = 10, heals = 5 },
  { id = "cheese", name = "Cheese", price = 15, heals = 7 },
  { id = "fish", name = "Smoked Fish", price = 20, heals = 9 },
  { id = "ham", name = "Ham", price = 30, heals = 12 },
  { id = "potion", name = "Potion", price = 50, heals = 20 },
  { id = "elixir", name = "Elixir", price = 90, heals = 40 },
  { id = "dagger", name = "Dagger", price = 40, worn_as = "weapon", attack = 1 },
  { id = "staff", name = "Oak Staff", price = 80, worn_as = "weapon", attack = 2 },
  { id = "sword", name = "Sword", price = 150, worn_as = "weapon", attack = 3 },
  { id = "axe", name = "Battle Axe", price = 240, worn_as = "weapon", attack = 4 },
  { id = "hammer", name = "War Hammer", price = 350, worn_as = "weapon", attack = 5 },
  { id = "helmet", name = "Helmet", price = 60, worn_as = "armour", defence = 1 },
  { id = "shield", name = "Shield", price = 130, worn_as = "armour", defence = 2 },
  { id = "mail", name = "Chain Mail", price = 260, worn_as = "armour", defence = 3 },
  { id = "ring", name = "Warding Ring", price = 480, worn_as = "armour", defence = 4 },
  { id = "rat_tail", name = "Rat Tail" },
}

local function describe(item)
  return item.heals and ("Heals %d HP"):format(item.heals)
    or item.attack and ("Attack +%d"):format(item.attack)
    or item.defence and ("Defence +%d"):format(item.defence)
    or "A trophy, of sorts"
end

for _, item in ipairs(items) do
  item.description = describe(item)
  items[item.id] = item
end

return items
