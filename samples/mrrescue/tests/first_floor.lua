test "First floor"

expect { ["gamestates.size"] = 13 }

guard "gamestates.size"

press "Return"
expect {
  ["state"] = 2,
  ["selection"] = 1,
}

guard "selection"

press "Return"
expect {
  ["state"] = 3,
  ["level"] = 1,
}

press "Return"
expect {
  ["state"] = 1,
  ["section"] = 1,
  ["player.dir"] = 1,
  ["player.fly"] = 240,
  ["player.gundir"] = 2,
}

guard("player.{flx,x}", "{score,translate_x}")

play "play_1"
expect {
  ["score"] = 50,
  ["translate_x"] = increased(), -- varies between runs
  ["player.flx"] = changed_by(12), -- varies between runs
  ["player.x"] = increased(), -- varies between runs
}

guard("gamestates[*].shake", "ingame.shake",
  "player.{canGrab,dir,fly,gundir,hasReserve,heat,lastDir,max_temperature,onGround,regen_rate,streamCollided,water,water_capacity,y}",
  "{casualties,combo,ingame_state,max_combo,saved,section}")

press "Escape"
expect {
  ["state"] = 10,
  ["gamestates[10].selection"] = 1,
}
