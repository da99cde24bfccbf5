subdir('rpg')
