#include "common/session/mould.h"

#include "common/session/network.h"
#include "common/session/snapshot.h"

struct Mould {
    Session *game;
    guint depth;
    Network *network;
    Snapshot *files;
};

static void close_all(Descriptors sockets[MAX_PROCESSES])
{
    for (int i = 0; i < MAX_PROCESSES; i++)
        descriptors_close(&sockets[i]);
}

Mould *mould_new(Session *game, guint depth)
{
    Mould *mould = g_memdup2(&(Mould){game, depth}, sizeof *mould);
    Descriptors sockets[MAX_PROCESSES] = {0};
    bool is_still = true;
    for (int i = 0; i < MAX_PROCESSES && is_still; i++)
        is_still = !game->processes[i] || process_become_mould(game->processes[i], &sockets[i]);
    mould->network = is_still ? network_survey(sockets) : NULL;
    close_all(sockets);
    mould->files = mould->network ? snapshot_take(game->scratch->path) : NULL;
    if (!mould->files)
        g_clear_pointer(&mould, mould_free);
    return mould;
}

void mould_free(void *data)
{
    Mould *mould = data;
    g_clear_pointer(&mould->files, snapshot_free);
    g_clear_pointer(&mould->network, network_free);
    session_free(mould->game);
    g_free(mould);
}

guint mould_depth(const Mould *mould)
{
    return mould->depth;
}

bool mould_cast(Mould *mould, Session *session)
{
    Process *const *models = mould->game->processes;
    Descriptors sockets[MAX_PROCESSES] = {0};
    bool is_ready = snapshot_restore(mould->files) && network_build(mould->network, sockets);
    for (int i = 0; i < MAX_PROCESSES && is_ready; i++)
        is_ready = !models[i] || process_order_cast(session->processes[i], models[i], &sockets[i]);
    close_all(sockets);
    for (int i = 0; i < MAX_PROCESSES && is_ready; i++)
        is_ready = !models[i] || process_await_cast(session->processes[i], models[i]);
    session->turns = mould->game->turns;
    g_free(session->home);
    session->home = g_strdup(mould->game->home);
    return is_ready;
}
