/* What programmers call the things that a player cares about, as regular expressions. */
#pragma once

#define GAME_WORDS                                                                                      \
    "player|hero|score|health|lives|gold|money|coins|ammo|inventory|level|stage|quest|skill|game|menu|" \
    "state|mode|board|shop|paused|select|(^|_)(hp|xp|mp)($|_)"

/* And their properties, which would say little as the name of a global. */
#define PROPERTY_WORDS                                                                                      \
    "^[xyz]$|^pos|angle|speed|height|name|title|^count$|kill|amount|price|cost|damage|armou?r|weapon|mana|" \
    "stamina|energy|fuel|alive|dead"
