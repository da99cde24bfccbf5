return function(me)
  add_gold(me, 200)
end
