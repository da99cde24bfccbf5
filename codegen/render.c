/* A draft as Lua text and side files. */
#include "codegen/roles.h"
#include "codegen/stages.h"
#include "common/journal.h"
#include "common/script/play.h"
#include "common/session/session.h"

enum { ONE_LINE_WIDTH = 100 };

typedef struct Writer {
    const Draft *draft;
    Rendering *rendering;
    GString *text;
    int line;
    const char *indent;
    int *numbers; /* the replay's step number by the draft's step */
    int process;
    bool bare;
} Writer;

G_GNUC_PRINTF(2, 3) static void write_line(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* Whatever a game or a tester wrote stays inside its comment. */
    g_string_append_printf(writer->text, "%s%s\n", *line ? writer->indent : "",
                           g_strdelimit(line, "\r\n", ' '));
    writer->line++;
}

static void begin_replay_step(Writer *writer, int draft_step)
{
    GArray *steps = writer->rendering->draft_steps;
    if (draft_step >= 0) {
        writer->numbers[draft_step] = (int)steps->len;
        g_array_index(writer->rendering->lines, int, draft_step) = writer->line + 1;
    }
    g_array_append_val(steps, draft_step);
}

static void add_side_file(Writer *writer, const char *name, const char *suffix, GBytes *bytes)
{
    g_hash_table_insert(writer->rendering->side_files, g_strconcat(name, suffix, NULL), bytes);
}

static GBytes *bytes_of(char *text)
{
    return g_bytes_new_take(text, strlen(text));
}

static GBytes *play_file(const Writer *writer, int index)
{
    const DraftStep *step = &writer->draft->steps[index];
    g_autoptr(GArray) inputs = g_array_copy(step->action->inputs);
    for (guint i = 0; i < inputs->len; i++)
        g_array_index(inputs, TimedInput, i).tick -= step->action->first_tick;
    int steps_back = writer->numbers[index] - (step->anchor ? writer->numbers[step->anchor] : 0);
    return bytes_of(play_format(&(Play){steps_back, step->start_ticks, inputs}));
}

static void write_action(Writer *writer, int index)
{
    const DraftStep *step = &writer->draft->steps[index];
    if (step->action->process != writer->process)
        write_line(writer, "player(%d)", (writer->process = step->action->process) + 1);
    begin_replay_step(writer, index);
    write_line(writer, "%s", (char *)step->forms->pdata[step->form]);
    if (step->is_play)
        add_side_file(writer, step->side_name, PLAY_SUFFIX, play_file(writer, index));
    else if (icon_is_used(step))
        add_side_file(writer, step->side_name, ".png", picture_encode(step->icon));
    else if (step->action->kind == ACTION_GM_FUNCTION)
        add_side_file(writer, step->side_name, ".gm.lua",
                      bytes_of(g_strdup_printf("return function(me)\n  %s\nend\n", step->action->text)));
}

/* Such as ", { timeout = 30 }", or empty. */
static char *expect_options(const Config *config, double timeout_seconds, double settle_seconds)
{
    g_autofree char *timeout = number_format(timeout_seconds, 2), *settle = number_format(settle_seconds, 2);
    bool sets_timeout = timeout_seconds != config->timeout_seconds;
    if (settle_seconds == config->settle_seconds)
        return sets_timeout ? g_strdup_printf(", { timeout = %s }", timeout) : g_strdup("");
    return sets_timeout ? g_strdup_printf(", { timeout = %s, settle = %s }", timeout, settle)
                        : g_strdup_printf(", { settle = %s }", settle);
}

static void write_expect(Writer *writer, const DraftStep *step, const GPtrArray *checks)
{
    g_autofree char *options =
        expect_options(writer->draft->config, step->timeout_seconds, step->settle_seconds);
    const char *open = *options ? "expect({" : "expect {", *close = *options ? ")" : "";
    writer->rendering->checks += (int)checks->len;
    for (guint i = 0; i < checks->len; i++) {
        const DraftCheck *check = checks->pdata[i];
        g_autofree char *lua = check_format(check, draft_step_client(step));
        const char *comment = check_is_loose(check) ? " -- varies between runs" : "";
        if (check->picture)
            add_side_file(writer, check->path, ".png", picture_encode(check->picture));
        if (checks->len == 1 && strlen(lua) + strlen(options) < ONE_LINE_WIDTH) {
            write_line(writer, "%s %s }%s%s%s", open, lua, options, close, comment);
            return;
        }
        if (i == 0)
            write_line(writer, "%s", open);
        write_line(writer, "  %s,%s", lua, comment);
    }
    write_line(writer, "}%s%s", options, close);
}

static void write_patterns(Writer *writer, const char *verb, const GPtrArray *patterns)
{
    g_autoptr(GString) line = g_string_new(verb);
    for (guint i = 0; i < patterns->len; i++) {
        g_autofree char *pattern = path_for(patterns->pdata[i], writer->process),
                        *quoted = lua_quote(pattern);
        if (i > 0 && line->len + strlen(quoted) > ONE_LINE_WIDTH) {
            write_line(writer, "%s,", line->str);
            g_string_printf(line, "  %s", quoted);
        } else {
            g_string_append_printf(line, "%s%s", i ? ", " : patterns->len > 1 ? "(" : " ", quoted);
        }
    }
    write_line(writer, "%s%s", line->str, patterns->len > 1 ? ")" : "");
}

static const char *remark_on(const DraftStep *step)
{
    if (step->seed_bound)
        return "This outcome holds with the test's own seed only.";
    if (step->varies && step->checks->len == 0)
        return "Its outcome varies between runs, so it is not checked.";
    if (step->action && !step->proves && !step->varies && step->checks->len > 0)
        return "No change shows here, so what was so before must stay so.";
    return NULL;
}

static void write_outcome(Writer *writer, int index)
{
    const DraftStep *step = &writer->draft->steps[index];
    if (!step->action && step->checks->len)
        begin_replay_step(writer, index);
    if (step->checks->len)
        write_expect(writer, step, step->checks);
    if (step->waits->len) {
        write_line(writer, "-- The next step works only after this:");
        begin_replay_step(writer, -1);
        write_expect(writer, step, step->waits);
    }
}

static void write_notes(Writer *writer, int index)
{
    const Take *recording = writer->draft->takes->pdata[0];
    const GArray *marks = writer->draft->timeline->marks;
    for (guint i = 0; i < marks->len; i++) {
        const TimedMark *mark = &g_array_index(marks, TimedMark, i);
        bool is_last = index + 1 == writer->draft->step_count;
        if (mark->kind == MARK_NOTE && mark->tick > recording->windows[index].acting &&
            (is_last || mark->tick <= recording->windows[index + 1].acting))
            write_line(writer, "-- %s", mark->text);
    }
}

static void write_step(Writer *writer, int index)
{
    const DraftStep *step = &writer->draft->steps[index];
    bool writes_outcome = !writer->bare || step->exits;
    if (step->action || (writes_outcome && step->checks->len + step->waits->len > 0))
        write_line(writer, "%s", "");
    if (!writer->bare && step->unguards->len)
        write_patterns(writer, "unguard", step->unguards);
    if (!writer->bare && (step->doubt || remark_on(step)))
        write_line(writer, step->doubt ? "-- Unstable: %s." : "-- %s", step->doubt ?: remark_on(step));
    if (step->action)
        write_action(writer, index);
    if (writes_outcome)
        write_outcome(writer, index);
    else if (step->action && writer->draft->opening)
        write_line(writer, "expect({}, { settle = 0 })");
    write_notes(writer, index);
}

static void write_header(Writer *writer, const char *title, const char *home)
{
    const Draft *draft = writer->draft;
    g_autoptr(GString) options = g_string_new(NULL);
    bool seed_bound = false;
    int players =
        (int)g_ascii_strtoll(g_hash_table_lookup(draft->timeline->facts, FACT_TEST_PLAYERS) ?: "1", NULL, 10);
    for (int i = 1; i < draft->step_count; i++)
        seed_bound |= draft->steps[i].seed_bound;
    g_autofree char *quoted_home = home ? lua_quote(home) : NULL;
    const char *pads = g_hash_table_lookup(draft->timeline->facts, FACT_PADS_AT_START);
    if (home)
        g_string_append_printf(options, ", home = %s", quoted_home);
    if (players > 1)
        g_string_append_printf(options, ", players = %d", players);
    if (seed_bound || draft->seed != DEFAULT_SEED)
        g_string_append_printf(options, ", seed = %" G_GUINT64_FORMAT, draft->seed);
    if (pads && g_ascii_strtoll(pads, NULL, 10) > 0)
        g_string_append_printf(options, ", env = { RETAKE_PADS = \"%d\" }",
                               (int)g_ascii_strtoll(pads, NULL, 10));
    if (writer->bare)
        g_string_append(options, ", settle = 0");
    g_autofree char *quoted = lua_quote(title);
    if (options->len)
        write_line(writer, "test(%s, {%s })", quoted, options->str + 1);
    else
        write_line(writer, "test %s", quoted);
}

static void write_opening(Writer *writer, const char *source)
{
    g_string_append_printf(writer->text, "%s\n", source);
    for (const char *at = writer->text->str; *at; at++)
        writer->line += *at == '\n';
}

Rendering *draft_render(const Draft *draft, const char *title, const char *home, bool bare)
{
    Rendering *rendering = g_new(Rendering, 1);
    *rendering = (Rendering){
        .side_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
        .draft_steps = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(int)), 1),
        .lines = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(int)), (guint)draft->step_count),
    };
    g_autofree int *numbers = g_new0(int, draft->step_count);
    Writer writer = {draft, rendering, g_string_new(NULL), .indent = "", .numbers = numbers, .bare = bare};
    if (draft->opening)
        write_opening(&writer, draft->opening->source);
    else
        write_header(&writer, title, home);
    if (draft->setup_steps) {
        write_line(&writer, "%s", "");
        write_line(&writer, "setup(function()");
        writer.indent = "  ";
    }
    for (int i = 0; i < draft->step_count; i++) {
        write_step(&writer, i);
        if (i > 0 && i == draft->setup_steps) {
            writer.indent = "";
            write_line(&writer, "end)");
        }
        if (!bare && draft->steps[i].guards->len) {
            write_line(&writer, "%s", "");
            write_patterns(&writer, "guard", draft->steps[i].guards);
        }
    }
    rendering->source = g_string_free(writer.text, FALSE);
    return rendering;
}

void rendering_free(Rendering *rendering)
{
    g_free(rendering->source);
    g_hash_table_unref(rendering->side_files);
    g_array_unref(rendering->draft_steps);
    g_array_unref(rendering->lines);
    g_free(rendering);
}
