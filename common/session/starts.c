#include "common/session/mould.h"
#include "common/session/share.h"

/* Each may hold a few whole games in memory. */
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
    Start *start;
} loan;

static Start *start_new(char *key)
{
    const Start start = {key, g_ptr_array_new_with_free_func(call_free),
                         g_ptr_array_new_with_free_func(mould_free)};
    return g_memdup2(&start, sizeof start);
}

static void start_free(void *data)
{
    Start *start = data;
    g_ptr_array_unref(start->moulds);
    g_ptr_array_unref(start->calls);
    g_free(start->home);
    g_free(start->password);
    g_free(start->key);
    g_free(start);
}

void start_cut(Start *start, guint count)
{
    GPtrArray *moulds = start->moulds;
    while (moulds->len && mould_depth(moulds->pdata[moulds->len - 1]) > count)
        g_ptr_array_remove_index(moulds, moulds->len - 1);
    g_ptr_array_set_size(start->calls, (int)count);
    start->proven = count;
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
        "(itxxuud^ay^ay^ay^aay^aay)", MAX(options->players, 1), conditions->seed, conditions->epoch_seconds,
        conditions->lag_ns, conditions->skipped_rands, options->shortcuts, options->hang_seconds,
        conditions->user, options->home ?: "", options->build ?: "",
        options->args ? (void *)options->args : none, options->env ? (void *)options->env : none));
    return g_variant_print(key, false);
}

static int compare_key(const void *start, const void *key)
{
    return strcmp(((const Start *)start)->key, key);
}

/* A fork has no FIFO, and cannot take an outside server back in time. */
static bool can_be_shared(const SessionOptions *options)
{
    const Config *config = options->config;
    return options->shortcuts & SHORTCUT_FORK && !options->visible && !config->server_is_external &&
           !config->fifo_line && !config->fifo_login && !config->log_file;
}

Start *start_borrow(const SessionOptions *options)
{
    Starts *starts = loan.starts;
    if (!starts || loan.start || !can_be_shared(options))
        return NULL;
    g_autofree char *key = key_for(options);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&starts->lock);
    if (starts->is_abandoned || g_hash_table_contains(starts->spoilt_keys, key))
        return NULL;
    GList *found = g_queue_find_custom(&starts->idle, key, compare_key);
    loan.start = found ? found->data : start_new(g_steal_pointer(&key));
    if (found)
        g_queue_delete_link(&starts->idle, found);
    loan.start->proven = loan.start->calls->len;
    return loan.start;
}

static void put_back(Starts *starts, Start *start)
{
    g_mutex_lock(&starts->lock);
    if (start->is_spoilt) {
        g_hash_table_add(starts->spoilt_keys, g_strdup(start->key));
    } else {
        g_queue_push_head(&starts->idle, start);
        start = starts->idle.length > starts->max_idle ? g_queue_pop_tail(&starts->idle) : NULL;
    }
    g_mutex_unlock(&starts->lock);
    if (start)
        start_free(start);
}

StartKind starts_reclaim(bool went_well)
{
    Starts *starts = g_steal_pointer(&loan.starts);
    Start *start = g_steal_pointer(&loan.start);
    if (!start)
        return START_COLD;
    if (!went_well)
        start_cut(start, start->proven);
    StartKind kind = start->kind;
    start->kind = START_COLD;
    put_back(starts, start);
    return kind;
}
