#include "recorder/censor.h"

#include "common/sorting.h"
#include "recorder/kept_event.h"

enum { THAW_TICKS = 3, UNTIL_FURTHER_NOTICE = -1 };

struct Censor {
    Secrets *hidden;
    EventHandler *handle;
    void *user;
    int frozen_ticks;
    GTree *frozen; /* path -> FrozenChange */
};

typedef struct FrozenChange {
    int process;
    bool is_new;
    Value value;
} FrozenChange;

static void frozen_change_free(void *change)
{
    value_clear(&((FrozenChange *)change)->value);
    g_free(change);
}

static void add_secret(void *name, void *value, void *censor)
{
    censor_add(censor, name, value);
}

Censor *censor_new(const Secrets *secrets, EventHandler *handle, void *user)
{
    Censor *censor = g_new(Censor, 1);
    *censor = (Censor){secrets_new(NULL), handle, user};
    censor->frozen = g_tree_new_full(compare_string_keys, NULL, g_free, frozen_change_free);
    g_hash_table_foreach(secrets_values(secrets), add_secret, censor);
    return censor;
}

static gboolean copy_frozen(void *path, void *change, void *tree)
{
    FrozenChange *copy = g_memdup2(change, sizeof *copy);
    copy->value = value_copy(&((FrozenChange *)change)->value);
    g_tree_insert(tree, g_strdup(path), copy);
    return FALSE;
}

Censor *censor_copy(const Censor *censor, EventHandler *handle)
{
    Censor *copy = censor_new(censor->hidden, handle, censor->user);
    copy->frozen_ticks = censor->frozen_ticks;
    g_tree_foreach(censor->frozen, copy_frozen, copy->frozen);
    return copy;
}

void censor_add(Censor *censor, const char *name, const char *value)
{
    secrets_add(censor->hidden, name, value);
}

const Secrets *censor_secrets(const Censor *censor)
{
    return censor->hidden;
}

static char *hide(const Censor *censor, const char *text)
{
    return text ? secrets_hide(censor->hidden, text) : NULL;
}

/* A widget's id is the programmer's word, even where a tester's password is "password". */
static void pass_change(Censor *censor, int process, const char *path, const Value *value)
{
    g_autofree char *hidden_path = g_str_has_prefix(path, PATH_WIDGET) ? NULL : hide(censor, path);
    g_autofree char *hidden_string = value->kind == VALUE_STRING ? hide(censor, value->string) : NULL;
    Value hidden_value = {VALUE_STRING, .string = hidden_string};
    Event event = {EVENT_CHANGE, process,
                   .change = {hidden_path ?: path, hidden_string ? &hidden_value : value}};
    censor->handle(&event, censor->user);
}

static gboolean pass_frozen(void *path, void *change, void *censor)
{
    pass_change(censor, ((FrozenChange *)change)->process, path, &((FrozenChange *)change)->value);
    return FALSE;
}

/* A text that came and went while frozen is forgotten: its path would give it away. */
static void freeze_change(Censor *censor, const Event *event)
{
    FrozenChange *change = g_tree_lookup(censor->frozen, event->change.path);
    if (!change) {
        change = g_new0(FrozenChange, 1);
        change->process = event->process;
        change->is_new = event->change.before->kind == VALUE_ABSENT;
        g_tree_insert(censor->frozen, g_strdup(event->change.path), change);
    }
    value_clear(&change->value);
    change->value = value_copy(event->change.value);
    if (change->is_new && change->value.kind == VALUE_ABSENT)
        g_tree_remove(censor->frozen, event->change.path);
}

static void thaw(Censor *censor)
{
    g_tree_foreach(censor->frozen, pass_frozen, censor);
    g_tree_remove_all(censor->frozen);
}

static void pass_words(Censor *censor, Event event)
{
    const char **words[2];
    event_strings(&event, words);
    g_autofree char *first = words[0] ? hide(censor, *words[0]) : NULL;
    g_autofree char *second = words[1] ? hide(censor, *words[1]) : NULL;
    if (first && event.kind != EVENT_FACT)
        *words[0] = first;
    if (second)
        *words[1] = second;
    censor->handle(&event, censor->user);
}

void censor_pass(Censor *censor, const Event *event)
{
    if (event_is_run_tick(event) && censor->frozen_ticks > 0 && --censor->frozen_ticks == 0)
        thaw(censor);
    if (event->kind == EVENT_CHANGE && censor->frozen_ticks)
        freeze_change(censor, event);
    else if (event->kind == EVENT_CHANGE)
        pass_change(censor, event->process, event->change.path, event->change.value);
    else if (event->kind != EVENT_LOG || !censor->frozen_ticks)
        pass_words(censor, *event);
}

void censor_freeze(Censor *censor)
{
    censor->frozen_ticks = UNTIL_FURTHER_NOTICE;
}

void censor_thaw_soon(Censor *censor)
{
    censor->frozen_ticks = THAW_TICKS;
}

void censor_free(Censor *censor)
{
    g_tree_unref(censor->frozen);
    secrets_free(censor->hidden);
    g_free(censor);
}
