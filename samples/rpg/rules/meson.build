# The server reads its rules from a folder beside itself.
rpg_rules = []
foreach name : [
  'accounts',
  'bag',
  'chat',
  'door',
  'fight',
  'gm',
  'items',
  'main',
  'map',
  'rats',
  'saves',
  'shop',
  'skills',
  'stats',
  'trade',
  'view',
  'walk',
  'world',
]
  rpg_rules += import('fs').copyfile(name + '.lua')
endforeach
