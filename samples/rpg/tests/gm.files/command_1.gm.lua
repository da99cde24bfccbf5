return function(me)
  players[me].gold = 75
end
