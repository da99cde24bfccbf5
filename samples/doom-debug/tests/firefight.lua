test "Firefight"

expect { ["gamemap"] = 1 }

play "play_1"
expect { ["players[0].mo.z"] = -8388608 }

guard("players[*].{ammo,armorpoints,readyweapon}", "{gamemap,gamestate}")

play "play_2"
expect {
  ["players[0].health"] = 85,
  ["players[0].killcount"] = 2,
  ["players[0].ammo[0]"] = 38,
}

guard "players[*].mo.z"

play "play_3"
expect { ["players[0].ammo[0]"] = 48 }

guard "players[*].{health,killcount}"

gm "idkfa"
expect {
  ["players[0].ammo[0]"] = 200,
  ["players[0].ammo[1]"] = 50,
  ["players[0].ammo[2]"] = 300,
  ["players[0].ammo[3]"] = 50,
  ["players[0].armorpoints"] = 200,
}

press "3"
expect { ["players[0].readyweapon"] = "wp_shotgun" }

press "Ctrl"
expect { ["players[0].ammo[1]"] = 49 }
