host_sources += files(
  'builder.c',
  'compile.c',
  'dwarf_index.c',
  'elf_file.c',
  'lookup.c',
  'module.c',
  'names.c',
  'narrow.c',
  'shape.c',
  'stated_type.c',
  'survey.c',
  'symbols.c',
)
