host_sources += files(
  'atlas.c',
  'choose.c',
  'crawl.c',
  'dictionary.c',
  'forms.c',
  'moves.c',
  'scene.c',
  'sightings.c',
  'spots.c',
  'trail.c',
)

host_sources += import('gnome').compile_resources('fields-resources', 'fields.gresource.xml', c_name: 'fields')
