#include "common/session/share.h"

/* Each may hold a whole game in memory. */
enum { IDLE_STARTS_PER_JOB = 2 };

struct Starts {
    GMutex lock;
    GQueue idle; /* Start, the latest first */
    guint max_idle;
    GHashTable *spoilt_keys;
    bool is_abandoned;
};

static __thread struct {
    Starts *starts;
    bool is_taken;
    StartKind kind;
} loan;

static void start_free(void *data)
{
    Start *start = data;
    session_free(start->mould);
    g_clear_pointer(&start->calls, g_ptr_array_unref);
    g_free(start->key);
    g_free(start);
}

Starts *starts_new(int jobs)
{
    Starts *starts = g_new0(Starts, 1);
    g_mutex_init(&starts->lock);
    starts->max_idle = (guint)jobs * IDLE_STARTS_PER_JOB;
    starts->spoilt_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return starts;
}

void starts_free(Starts *starts)
{
    g_queue_clear_full(&starts->idle, start_free);
    g_hash_table_unref(starts->spoilt_keys);
    g_mutex_clear(&starts->lock);
    g_free(starts);
}

void starts_lend(Starts *starts)
{
    loan = (__typeof__(loan)){starts};
}

StartKind starts_reclaim(void)
{
    loan.starts = NULL;
    return loan.kind;
}

void starts_abandon(Starts *starts)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&starts->lock);
    starts->is_abandoned = true;
}

static char *key_for(const SessionOptions *options)
{
    const Conditions *conditions = &options->conditions;
    const char *const none[] = {NULL};
    g_autoptr(GVariant) key = g_variant_ref_sink(g_variant_new(
        "(txxuud^ay^ay^ay^aay^aay)", conditions->seed, conditions->epoch_seconds, conditions->lag_ns,
        conditions->skipped_rands, options->shortcuts, options->hang_seconds, conditions->user,
        options->home ?: "", options->build ?: "", options->args ? (void *)options->args : none,
        options->env ? (void *)options->env : none));
    return g_variant_print(key, false);
}

static int compare_key(const void *start, const void *key)
{
    return strcmp(((const Start *)start)->key, key);
}

static bool plays_alone(const SessionOptions *options)
{
    const Config *config = options->config;
    return !options->visible && options->players <= 1 && !config->server.command[0] &&
           !config->server_is_external && !config->fifo_line && !config->fifo_login && !config->log_file;
}

Start *start_borrow(const SessionOptions *options)
{
    Starts *starts = loan.starts;
    if (!starts || loan.is_taken || !(options->shortcuts & SHORTCUT_FORK) || !plays_alone(options))
        return NULL;
    loan.is_taken = true;
    g_autofree char *key = key_for(options);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&starts->lock);
    if (starts->is_abandoned || g_hash_table_contains(starts->spoilt_keys, key))
        return NULL;
    GList *found = g_queue_find_custom(&starts->idle, key, compare_key);
    if (!found)
        return g_memdup2(&(Start){g_steal_pointer(&key)}, sizeof(Start));
    Start *start = found->data;
    g_queue_delete_link(&starts->idle, found);
    return start;
}

void start_return(Start *start, StartKind kind)
{
    Starts *starts = loan.starts;
    loan.kind = kind;
    g_mutex_lock(&starts->lock);
    if (kind == START_SPOILT) {
        g_hash_table_add(starts->spoilt_keys, g_strdup(start->key));
    } else {
        g_queue_push_head(&starts->idle, start);
        start = starts->idle.length > starts->max_idle ? g_queue_pop_tail(&starts->idle) : NULL;
    }
    g_mutex_unlock(&starts->lock);
    if (start)
        start_free(start);
}
