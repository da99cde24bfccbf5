/* A script's actions and checks in plain words, for people who do not read Lua. Host only.
 * What has no words stays as it is written. The caller frees the results. */
#pragma once

/* `click "Upgrade"` is: Click “Upgrade” */
char *words_for_call(const char *lua);

/* `["player.gold"] = changed_by(-100)` is: player.gold changes by -100 */
char *words_for_check(const char *lua);
