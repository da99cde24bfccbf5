subdir('programs')
subdir('support')
subdir('unit')
subdir('e2e')
