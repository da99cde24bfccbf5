rpg_includes = [root_include, sdk_include]

rpg_client = executable(
  'rpg-client',
  'client/bag.c',
  'client/chat.c',
  'client/draw.c',
  'client/field.c',
  'client/game.c',
  'client/hud.c',
  'client/login.c',
  'client/main.c',
  'client/messages.c',
  'client/shop.c',
  'client/skills.c',
  'client/sprites.c',
  'client/testing.c',
  'client/trade.c',
  'client/ui.c',
  'client/widgets.c',
  'client/world.c',
  'shared/link.c',
  include_directories: rpg_includes,
  dependencies: [sdl, dependency('SDL2_ttf', include_type: 'system')],
)

rpg_server = executable(
  'rpg-server',
  'server/main.c',
  'server/peers.c',
  'server/rules.c',
  'server/testing.c',
  'shared/link.c',
  include_directories: rpg_includes,
  dependencies: [lua, dependency('libcrypt', include_type: 'system')],
)

subdir('rules')
