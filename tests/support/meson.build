executable('peek', 'peek.c', dependencies: host)
unit_support = files('probe.c', 'unit.c')
