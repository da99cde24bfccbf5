-- The village. Tiles count from 0.
-- Open: . grass  , flowers  : path  _ floor  = bridge  + door.  Solid: T tree  ~ water  # wall  o barrel.
local map = {
  rows = {
    "TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT~~TTTTTTTTT",
    "TTT..TT...,....TT....TTT...,..TT.~~..TT..TTT",
    "TT.........T..........T..........~~.......TT",
    "T...,..T.........,...........T...~~...,....T",
    "T..........,........T..,.........~~........T",
    "TT...T.........T.................~~.....,..T",
    "T.......#######.....,....TT......~~..T.....T",
    "T..,....#oo__o#..T.......T...,..~~~.......TT",
    "T.......#_____#....,T...........~~...,.....T",
    "TT..T...#_____#.,........,......~~.........T",
    "T.......###+###,..,.............~~....T....T",
    "T...,.....,:,..:::..T.....,.....~~.........T",
    "T..:::::::::::::::::::::::::::::==::::...,.T",
    "T..:...,.......:::....,.......::==::.......T",
    "TT.:......T..,..:..,.......,....~~.....T..TT",
    "T..:..~~~.......:...~~..........~~.........T",
    "T....~~~~~..T...:..~~~~..T......~~~..,.....T",
    "T.,..~~~~~......:...~~~......T...~~........T",
    "T.....~~~...,...:........,.......~~...T....T",
    "TT..............:....T...........~~........T",
    "T...T....,......::::.......TT....~~..,....TT",
    "T............T...........,..T....~~........T",
    "TT..,...............,............~~....T...T",
    "TTT....TT.....,..TT......T.....T.~~.......TT",
    "TTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTTT~~TTTTTTTTT",
  },
  start = { x = 16, y = 12 },
  door = { x = 11, y = 10, state = "closed" },
  rat_homes = { { x = 24, y = 12 }, { x = 39, y = 4 }, { x = 39, y = 20 }, { x = 5, y = 21 } },
  directions = { { x = 1, y = 0 }, { x = -1, y = 0 }, { x = 0, y = 1 }, { x = 0, y = -1 } },
}

local WIDTH = #map.rows[1]

function map.is_open(tile)
  local row = map.rows[tile.y + 1]
  if not row or tile.x < 0 or tile.x >= WIDTH then
    return false
  end
  local symbol = row:sub(tile.x + 1, tile.x + 1)
  return symbol:find "[.,:_=]" ~= nil or (symbol == "+" and map.door.state == "open")
end

function map.beside(tile, direction)
  return { x = tile.x + direction.x, y = tile.y + direction.y }
end

-- The nearest tile that can be walked to from FROM and that WANTED accepts, or nil.
-- Its `previous` fields lead back to FROM.
function map.search(from, wanted)
  local queue = { { x = from.x, y = from.y } }
  local seen = { [from.y * WIDTH + from.x] = true }
  for _, tile in ipairs(queue) do
    if wanted(tile) then
      return tile
    end
    for _, direction in ipairs(map.directions) do
      local neighbour = map.beside(tile, direction)
      local key = neighbour.y * WIDTH + neighbour.x
      if not seen[key] and map.is_open(neighbour) then
        seen[key], neighbour.previous = true, tile
        queue[#queue + 1] = neighbour
      end
    end
  end
end

return map
