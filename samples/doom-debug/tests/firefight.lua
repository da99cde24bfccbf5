test "Firefight"

expect { ["gamemap"] = 1 }
-- The next step works only after this:
expect {
  ["gamemap"] = 1,
  ["gamestate"] = "GS_LEVEL",
}

guard("players[*].killcount", "players[*].mo.z", "players[*].{ammo,readyweapon}",
  "players[*].{armorpoints,health}", "{gamemap,gamestate}")

gm "idkfa"
expect {
  ["players[0].armorpoints"] = 200,
  ["players[0].ammo[1]"] = 50,
  ["players[0].ammo[2]"] = 300,
  ["players[0].ammo[3]"] = 50,
  ["players[0].ammo[0]"] = 200,
}

press "3"
expect { ["players[0].readyweapon"] = "wp_shotgun" }

press "Ctrl"
expect { ["players[0].ammo[1]"] = 49 }

press "2"
expect { ["players[0].readyweapon"] = "wp_pistol" }

unguard "players[*].{armorpoints,health}"
hold("Up", 2.8)
expect({ ["players[0].killcount"] = 1 }, { timeout = 45 })

unguard "players[*].killcount"
hold("Ctrl", 4.4)
expect { ["players[0].ammo[0]"] = 189 }
