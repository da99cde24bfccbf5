#include "player/report/evidence.h"
#include "player/blackout.h"
#include "player/drawing.h"
#include "player/report/attachment.h"

#include <math.h>

static StepResult *describe_step(const StepRecord *record)
{
    StepResult *step = step_result_new();
    step->line = record->line;
    step->action = g_strdup(record->action);
    step->begin_seconds = (double)record->begin_ns / 1e9;
    step->end_seconds = (double)record->end_ns / 1e9;
    step->passed = record->passed;
    return step;
}

static Difference *describe_mismatch(const Mismatch *mismatch)
{
    Difference *difference = difference_new();
    difference->line = mismatch->line;
    difference->subject = g_strdup(mismatch->subject);
    difference->expected = g_strdup(mismatch->expected);
    difference->actual = g_strdup(mismatch->actual);
    difference->before = g_strdup(mismatch->before);
    return difference;
}

void evidence_describe(TestResult *test, const Replay *replay)
{
    test->kind = g_strdup(cause_name(replay->cause));
    test->reason = g_strdup(replay->reason);
    test->line = replay->line;
    test->step = replay->step;
    test->backtrace = g_strdup(replay->backtrace);
    for (guint i = 0; i < replay->steps->len; i++)
        g_ptr_array_add(test->steps, describe_step(&g_array_index(replay->steps, StepRecord, i)));
    for (guint i = 0; i < replay->mismatches->len; i++)
        g_ptr_array_add(test->differences,
                        describe_mismatch(&g_array_index(replay->mismatches, Mismatch, i)));
}

void evidence_catch_screenshot(Session *session, MarkKind kind, int step, void *screenshot)
{
    if (kind != MARK_END || step == 0 || session_outcome(session)->ending)
        return;
    Picture *frame = drawing_capture(session, 0);
    if (frame)
        blackout_secrets(session, 0, frame);
    g_free(*(Picture **)screenshot);
    *(Picture **)screenshot = frame;
}

static json_t *places_to_json(const Value *value)
{
    json_t *places = json_array();
    for (const Place *place = value->places; place < value->places + value->count; place++)
        json_array_append_new(
            places, json_pack("{sisisisi}", "x", place->x, "y", place->y, "w", place->w, "h", place->h));
    return places;
}

static json_t *value_to_json(const Value *value)
{
    if (value->kind == VALUE_FLOAT && !isfinite(value->real)) {
        g_autofree char *name = value_format(value);
        return json_text(name);
    }
    switch (value->kind) {
    case VALUE_BOOL:
        return json_boolean(value->integer);
    case VALUE_INT:
        return json_integer(value->integer);
    case VALUE_FLOAT:
        return json_real(value->real);
    case VALUE_STRING:
        return json_text(value->string);
    default:
        return places_to_json(value);
    }
}

static void add_value(const char *path, const Value *value, void *object)
{
    g_autofree char *key = g_utf8_make_valid(path, -1);
    json_object_set_new(object, key, value_to_json(value));
}

json_t *evidence_state_json(const State *state)
{
    json_t *object = json_object();
    state_foreach(state, add_value, object);
    return object;
}

static char *dump_state(const State *state)
{
    g_autoptr(json_t) object = evidence_state_json(state);
    return json_dumps(object, JSON_INDENT(1) | JSON_SORT_KEYS);
}

static void save_text(TestResult *test, char **field, const char *out, const char *name, const char *text)
{
    g_autoptr(GBytes) bytes = text ? g_bytes_new_static(text, strlen(text)) : NULL;
    if (bytes)
        attachment_save(test, field, out, name, bytes);
}

void evidence_save(TestResult *test, const Replay *replay, const Picture *screenshot, const char *out)
{
    Attachments *files = &test->attachments;
    g_autofree char *state = replay->state ? dump_state(replay->state) : NULL;
    save_text(test, &files->log, out, "log.txt", replay->log);
    save_text(test, &files->state, out, "state.json", state);
    save_text(test, &files->backtrace, out, "backtrace.txt", replay->backtrace);
    attachment_save_picture(test, &files->screenshot, out, "screenshot.png", screenshot);
    for (guint i = 0; i < replay->mismatches->len; i++) {
        Difference *difference = test->differences->pdata[i];
        g_autofree char *name = g_strdup_printf("difference-%u.png", i + 1);
        attachment_save_picture(test, &difference->picture, out, name,
                                g_array_index(replay->mismatches, Mismatch, i).diff);
    }
}
