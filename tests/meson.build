subdir('programs')
subdir('unit')
subdir('e2e')
