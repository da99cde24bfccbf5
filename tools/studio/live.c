#include "tools/studio/live.h"

#include "codegen/stages.h"
#include "codegen/wishes.h"
#include "common/script/view.h"
#include "recorder/kept_event.h"
#include "recorder/recorder.h"
#include "tools/workflows/words.h"

enum { SHOWN_STEPS = 100, SHOWN_CHANGES = 12, SHOWN_VALUES = 300 };

/* Input can still become another action for this long, as a click does a double click. */
#define UNSETTLED_NS (6 * NS_PER_SECOND)

struct Live {
    const Config *config;
    GAsyncQueue *events;
    Timeline *timeline;
    GPtrArray *actions;
    int64_t news_ns, merged_ns; /* when the tester last did something, and when actions were merged */
    json_t *described;          /* steps that are over, by their ticks */
};

Live *live_new(const Config *config)
{
    Live *live = g_new(Live, 1);
    *live = (Live){config, g_async_queue_new_full((GDestroyNotify)event_free), timeline_new(),
                   g_ptr_array_new(), .described = json_object()};
    return live;
}

void live_free(Live *live)
{
    g_async_queue_unref(live->events);
    timeline_free(live->timeline);
    g_ptr_array_unref(live->actions);
    json_decref(live->described);
    g_free(live);
}

void live_add(Live *live, const Event *event)
{
    g_async_queue_push(live->events, event_keep(event));
}

static int64_t now_ns(const Live *live)
{
    return timeline_time_ns(live->timeline, G_MAXINT);
}

static void catch_up(Live *live)
{
    bool has_events = false;
    for (Event *event; (event = g_async_queue_try_pop(live->events)); event_free(event)) {
        timeline_add(event, live->timeline);
        has_events = true;
        if (event->kind == EVENT_INPUT || event->kind == EVENT_GM || event->kind == EVENT_MARK)
            live->news_ns = now_ns(live);
    }
    if (!has_events || live->merged_ns > live->news_ns + UNSETTLED_NS)
        return;
    g_ptr_array_unref(live->actions);
    live->actions = actions_merge(live->config, live->timeline);
    live->merged_ns = now_ns(live);
}

/* Step 0 is the launch. */
static int acting_tick(const Live *live, guint step)
{
    if (step > live->actions->len)
        return timeline_last_tick(live->timeline);
    return step ? ((Action *)live->actions->pdata[step - 1])->first_tick : 0;
}

int live_client(Live *live)
{
    catch_up(live);
    return live->actions->len ? ((Action *)live->actions->pdata[live->actions->len - 1])->process : 0;
}

static char *action_words(const Live *live, const Action *action)
{
    if (action->kind == ACTION_PLAY || action->kind == ACTION_GM_FUNCTION)
        return g_strdup(action->kind == ACTION_PLAY ? "Play in real time" : "Run GM code");
    g_autoptr(GPtrArray) forms = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(State) state = timeline_state(live->timeline, action->first_tick);
    DraftStep step = {action, forms};
    forms_list(&step, live->timeline, state);
    g_free(step.widget);
    return words_for_call(forms->pdata[0]);
}

static json_t *describe_action(Live *live, guint step)
{
    const Action *action = live->actions->pdata[step - 1];
    int end = timeline_kept_until(live->timeline, action->first_tick, acting_tick(live, step + 1));
    g_autofree char *key =
        g_strdup_printf("%d %d %d %d", action->kind, action->first_tick, action->last_tick, end);
    if (json_object_get(live->described, key))
        return json_copy(json_object_get(live->described, key));
    json_t *described = json_pack("{si so so}", "client", action->process, "words",
                                  json_take_text(action_words(live, action)), "changes",
                                  changes_describe(live->timeline, action->first_tick, end, SHOWN_CHANGES));
    if (step < live->actions->len)
        json_object_set_new(live->described, key, json_copy(described));
    return described;
}

static char *wish_words(const Live *live, const TimedMark *mark, int acting)
{
    g_autoptr(DraftCheck) check = wish_read(live->timeline, mark, acting, NULL, NULL);
    if (!check || check->rule == RULE_LOOKS_LIKE)
        return g_strdup(check ? "A part of the screen looks as it does now" : "This check no longer applies");
    g_autofree char *lua = check_format(check, 0);
    return words_for_check(lua);
}

static json_t *describe_marks(const Live *live, guint step)
{
    json_t *marks = json_array();
    int acting = acting_tick(live, step), until = acting_tick(live, step + 1);
    for (guint i = 0; i < live->timeline->marks->len; i++) {
        const TimedMark *mark = &g_array_index(live->timeline->marks, TimedMark, i);
        bool is_check = mark->kind == MARK_CHECK;
        if ((is_check || mark->kind == MARK_NOTE) && mark->tick > acting && mark->tick <= until)
            json_array_append_new(
                marks, json_pack("{si so so}", "tick", mark->tick, "text", json_text(mark->text), "check",
                                 json_take_text(is_check ? wish_words(live, mark, acting) : NULL)));
    }
    return marks;
}

static void add_declared(void *key, void *parameters, void *commands)
{
    if (g_str_has_prefix(key, FACT_GM_DECLARED))
        json_object_set_new(commands, (char *)key + strlen(FACT_GM_DECLARED), json_text(parameters));
}

static json_t *describe_gm(const Timeline *timeline)
{
    json_t *commands = json_object();
    g_hash_table_foreach(timeline->facts, add_declared, commands);
    const GmRun *last =
        timeline->gms->len ? &g_array_index(timeline->gms, TimedGm, timeline->gms->len - 1).gm : NULL;
    return json_pack("{so so*}", "commands", commands, "last",
                     last ? json_pack("{so sb so}", "command", json_text(last->command), "accepted",
                                      last->accepted, "reply", json_text(last->reply))
                          : NULL);
}

json_t *live_steps(Live *live)
{
    catch_up(live);
    json_t *steps = json_array();
    for (guint i = live->actions->len - MIN(live->actions->len, SHOWN_STEPS); i <= live->actions->len; i++) {
        json_t *step =
            i ? describe_action(live, i) : json_pack("{ss s[]}", "words", "The game starts", "changes");
        json_object_update_new(step, json_pack("{si si so}", "number", i, "tick", acting_tick(live, i),
                                               "marks", describe_marks(live, i)));
        json_array_append_new(steps, step);
    }
    return json_pack("{so sf so}", "steps", steps, "seconds", (double)now_ns(live) / NS_PER_SECOND, "gm",
                     describe_gm(live->timeline));
}

typedef struct Row {
    const char *path;
    const Value *before, *value;
    bool changed;
    int topic;
} Row;

/* New values and texts, then the game's other values, then the rest. */
static int rank_of(const Row *row)
{
    if (row->changed &&
        (row->topic == TOPIC_VALUE || (row->topic == TOPIC_TEXT && row->value->kind != VALUE_ABSENT)))
        return 0;
    return row->topic == TOPIC_VALUE ? 1 : row->changed && row->topic != TOPIC_RESTLESS ? 2 : 3;
}

static int compare_rows(const void *left, const void *right)
{
    const Row *a = left, *b = right;
    return rank_of(a) - rank_of(b) ?: a->topic - b->topic ?: strcmp(a->path, b->path);
}

static bool has_words(const char *path, char **words)
{
    for (; *words; words++)
        if (!strcasestr(path, *words))
            return false;
    return true;
}

static GArray *find_rows(const Live *live, const char *filter)
{
    g_auto(GStrv) words = g_strsplit(filter, " ", -1);
    int acting = acting_tick(live, live->actions->len), now = timeline_last_tick(live->timeline);
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    GHashTableIter iterator;
    void *path, *history;
    for (g_hash_table_iter_init(&iterator, live->timeline->histories);
         g_hash_table_iter_next(&iterator, &path, &history);) {
        Row row = {path, history_value(history, acting), history_value(history, now)};
        const Value *either = row.value->kind == VALUE_ABSENT ? row.before : row.value;
        row.changed = acting && (either->kind == VALUE_PLACES ? row.before->kind != row.value->kind
                                                              : !value_equal(row.before, row.value));
        row.topic = path_topic(path, either);
        if (either->kind != VALUE_ABSENT && row.topic >= 0 && has_words(path, words))
            g_array_append_val(rows, row);
    }
    g_array_sort(rows, compare_rows);
    return rows;
}

json_t *live_state(Live *live, const char *filter)
{
    int client = live_client(live);
    g_autoptr(GArray) rows = find_rows(live, filter);
    json_t *values = json_array();
    for (guint i = 0; i < MIN(rows->len, SHOWN_VALUES); i++) {
        const Row *row = &g_array_index(rows, Row, i);
        bool has_place =
            row->value->kind == VALUE_PLACES && row->value->count > 0 && path_is_of_client(row->path, client);
        json_array_append_new(
            values,
            json_pack("{so so so sb so*}", "path", json_text(row->path), "before",
                      json_take_text(value_format(row->before)), "after",
                      json_take_text(value_format(row->value)), "changed", row->changed, "place",
                      has_place ? place_as_shares(live->timeline, client, G_MAXINT, *row->value->places)
                                : NULL));
    }
    return json_pack("{so si}", "values", values, "total", rows->len);
}

bool live_check_last_mark(Live *live, int *tick, GError **error)
{
    catch_up(live);
    const GArray *marks = live->timeline->marks;
    const TimedMark *mark = &g_array_index(marks, TimedMark, marks->len - 1);
    guint step = live->actions->len;
    while (step > 0 && acting_tick(live, step) >= mark->tick)
        step--;
    *tick = mark->tick;
    g_autoptr(DraftCheck) check = wish_read(live->timeline, mark, acting_tick(live, step), NULL, error);
    return check != NULL;
}
