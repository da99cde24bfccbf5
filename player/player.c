#include "player/player.h"

#include "player/trace.h"

View player_view(const Player *player, int client)
{
    return (View){session_state(player->session), client, player->secrets, runtime_sandbox(player->runtime)};
}

int64_t player_now_ns(const Player *player)
{
    return session_now_ns(player->session);
}

static bool run(Session *session, int64_t until_ns, int last_tick)
{
    return last_tick ? session_run_at_most(session, until_ns, (uint32_t)(last_tick - session_tick(session)))
                     : session_run(session, until_ns);
}

void player_run_to_tick(Player *player, int64_t until_ns, int last_tick)
{
    const ReplayOptions *options = player->options;
    if (!options->on_pause) {
        run(player->session, until_ns, last_tick);
        return;
    }
    while (run(player->session, MIN(until_ns, player->next_pause_ns), last_tick)) {
        if (player_now_ns(player) >= player->next_pause_ns) {
            options->on_pause(player->session, options->user);
            player->next_pause_ns =
                MAX(player->next_pause_ns + options->pause_every_ns, player_now_ns(player));
        }
        if (player_now_ns(player) >= until_ns || (last_tick && session_tick(player->session) >= last_tick))
            break;
    }
}

void player_run(Player *player, int64_t until_ns)
{
    player_run_to_tick(player, until_ns, 0);
}

void player_mark(Player *player, MarkKind kind, int step, const char *text)
{
    trace_mark(player->trace, kind, step, text);
    if (player->options->on_mark)
        player->options->on_mark(player->session, kind, step, player->options->user);
}

const char *player_secret(Player *player, const char *name, Location location)
{
    if (player->options->only_rehearses)
        return name;
    if (!g_hash_table_contains(secrets_values(player->secrets), name))
        secrets_add(player->secrets, name, g_getenv(name));
    const char *value = g_hash_table_lookup(secrets_values(player->secrets), name);
    if (!value)
        player_refuse(player, location, "the secret %s is not set; put it in the environment variable %s",
                      name, name);
    else if (!g_utf8_validate(value, -1, NULL))
        player_refuse(player, location, "the secret %s is not UTF-8", name);
    return player_has_failed(player) ? NULL : value;
}

char *player_side_file(Player *player, const Term *call, const char *suffix)
{
    const Script *script = player->script;
    const char *name = term_string(call, "name");
    g_autofree char *path = g_strconcat(script->side, "/", name, suffix, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    player_refuse(player, call->location, "the side file %s%s is missing from %s", name, suffix,
                  script->side);
    return NULL;
}

Picture *player_side_picture(Player *player, const Term *call)
{
    g_autofree char *path = player_side_file(player, call, ".png");
    g_autoptr(GError) error = NULL;
    Picture *picture = path ? picture_load(path, &error) : NULL;
    if (error)
        player_refuse(player, call->location, "%s", error->message);
    return picture;
}
