#include "player/handlers.h"

#include "player/checks.h"

enum { DEFAULT_LIMIT = 3 };

struct Handler {
    Player *player;
    Term *call;
    Checks *when; /* NULL once it is forgotten */
    int runs;
    bool is_running;
};

struct Handlers {
    Player *player;
    GPtrArray *all;
};

static void handler_free(void *data)
{
    Handler *handler = data;
    term_unref(handler->call);
    g_clear_pointer(&handler->when, checks_free);
    g_free(handler);
}

Handlers *handlers_new(Player *player)
{
    Handlers *handlers = g_new(Handlers, 1);
    *handlers = (Handlers){player, g_ptr_array_new_with_free_func(handler_free)};
    return handlers;
}

void handlers_free(Handlers *handlers)
{
    g_ptr_array_unref(handlers->all);
    g_free(handlers);
}

static Handler *handler_named(Handlers *handlers, const char *name)
{
    for (guint i = 0; i < handlers->all->len; i++) {
        Handler *handler = handlers->all->pdata[i];
        if (g_str_equal(term_string(handler->call, "name"), name))
            return handler;
    }
    Handler *handler = g_new0(Handler, 1);
    handler->player = handlers->player;
    g_ptr_array_add(handlers->all, handler);
    return handler;
}

static void remember_state(Handler *handler)
{
    if (handler->when && handler->player->session)
        checks_remember(handler->when, session_state(handler->player->session));
}

bool handlers_add(Handlers *handlers, Term *call)
{
    if (term_field(call, "when")->items->len == 0)
        return player_refuse(handlers->player, call->location, "a handler needs a check in its \"when\"");
    Handler *handler = handler_named(handlers, term_string(call, "name"));
    term_unref(handler->call);
    g_clear_pointer(&handler->when, checks_free);
    handler->call = term_ref(call);
    handler->when = checks_new(handlers->player, call, "when");
    remember_state(handler);
    return handler->when != NULL;
}

void handlers_forget_all(Handlers *handlers)
{
    for (guint i = 0; i < handlers->all->len; i++)
        g_clear_pointer(&((Handler *)handlers->all->pdata[i])->when, checks_free);
}

bool handlers_exist(const Handlers *handlers)
{
    return handlers->all->len > 0;
}

Handler *handlers_take_due(Handlers *handlers)
{
    for (guint i = 0; i < handlers->all->len; i++) {
        Handler *handler = handlers->all->pdata[i];
        if (!handler->when || handler->is_running || !checks_hold(handler->when))
            continue;
        int limit = term_int(handler->call, "limit", DEFAULT_LIMIT);
        if (++handler->runs > limit) {
            player_fail(handlers->player, CAUSE_MISMATCH, handler->call->location,
                        "the handler \"%s\" was needed more often than its limit of %d",
                        term_string(handler->call, "name"), limit);
            return NULL;
        }
        handler->is_running = true;
        return handler;
    }
    return NULL;
}

Term *handler_call(const Handler *handler)
{
    return handler->call;
}

void handler_finish(Handler *handler)
{
    handler->is_running = false;
    remember_state(handler);
}
