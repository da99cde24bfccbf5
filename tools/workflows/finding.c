#include "tools/workflows/finding.h"

#include "common/files.h"
#include "common/script/syntax_steps.h"
#include "common/session/scratch.h"
#include "player/report/evidence.h"
#include "tools/workflows/finding_shrink.h"

enum { LONGEST_STEM = 48, LONGEST_TITLE = 100, LONGEST_ABOUT = 60, SPARE_SECONDS = 2 };

void witness_free(Witness *witness)
{
    if (!witness)
        return;
    script_free(witness->script);
    replay_free(witness->replay);
    g_free(witness->screenshot);
    g_free(witness->steps);
    g_free(witness);
}

static char *first_characters(const char *text, long count)
{
    return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), count));
}

static char *name_for(const char *folder, const char *words)
{
    g_autofree char *ascii = g_str_to_ascii(words, "C"), *spaced = words_of(ascii);
    g_autofree char *stem = g_strndup(g_strstrip(spaced), LONGEST_STEM);
    return g_strconcat(folder, "/", *stem ? g_strdelimit(g_strchomp(stem), " ", '_') : "screen", NULL);
}

/* The start's own header is kept for its options, but it may be excused by no known bug of the start's. */
static GString *retitled_start(const Script *start, const char *title)
{
    g_autofree char *quoted = lua_quote(title);
    g_autoptr(Syntax) syntax = syntax_parse(start->source, &(Span){0}, NULL);
    GString *source = g_string_new(start->source);
    bool has_title = false;
    for (int i = syntax ? (int)syntax->root->children->len : 0; i-- > 0;) {
        const Node *call = node_child(syntax->root, i);
        bool is_test = node_call(call) == CALL_TEST && node_child(call, 1);
        if (!is_test && node_call(call) != CALL_KNOWN_BUG)
            continue;
        Span span = (is_test ? node_child(call, 1) : call)->span;
        g_string_insert(g_string_erase(source, (gssize)span.begin, (gssize)(span.end - span.begin)),
                        (gssize)span.begin, is_test ? quoted : "");
        has_title |= is_test;
    }
    g_autofree char *header = g_strdup_printf("test %s\n", quoted);
    if (!has_title && !strstr(start->source, api[CALL_TEST].name))
        g_string_prepend(source, header);
    g_string_append(source, g_str_has_suffix(source->str, "\n") ? "\n" : "\n\n");
    if (strstr(start->source, api[CALL_GUARD].name))
        g_string_append(source, "unguard \"*\"\n");
    return source;
}

static bool types_odd_text(const Trail *trail)
{
    for (guint i = 0; i < trail->len; i++) {
        const Stride *stride = trail_stride(trail, i);
        if (move_line(stride->move, stride->line)->tame && !stride->is_tame)
            return true;
    }
    return false;
}

static Witness *replay_as_test(const Crawl *crawl, const char *name, const char *title, const Trail *trail,
                               const char *ending)
{
    g_autoptr(Witness) witness = g_new0(Witness, 1);
    g_autofree char *short_title = first_characters(title, LONGEST_TITLE);
    g_autoptr(GString) source = retitled_start(crawl->start, short_title);
    witness->steps = trail_format(trail);
    witness->types_odd_text = types_odd_text(trail);
    g_string_append_printf(source, "%s%s%s", witness->steps, ending, *ending ? "\n" : "");
    ReplayOptions options = {
        .build = crawl->build, .on_mark = evidence_catch_screenshot, .user = &witness->screenshot};
    witness->script = script_new(crawl->config, name, source->str, crawl->start->side, NULL);
    witness->replay = witness->script ? replay_run(crawl->config, witness->script, &options, NULL) : NULL;
    return witness->replay ? g_steal_pointer(&witness) : NULL;
}

/* The kinds that fail any test need no narrowing. The others must not fail this test for another's sake. */
static char *check_for(const Defect *defect, Shrunk shrunk)
{
    if (defect->kind == DEFECT_DEAD_END)
        return g_strdup("");
    const char *kind = defect_kind_name(defect->kind), *subject = defect->subject;
    if (defect->kind == DEFECT_LOG && strrchr(subject, '/'))
        subject = strrchr(subject, '/') + 1;
    g_autofree char *start = first_characters(subject, LONGEST_ABOUT), *about = lua_quote(g_strchomp(start));
    g_autofree char *check = defect->kind > DEFECT_INVARIANT && *start
                                 ? g_strdup_printf("no_defect(\"%s\", %s)", kind, about)
                                 : g_strdup_printf("no_defect \"%s\"", kind);
    if (shrunk.wait_seconds <= 1 && shrunk.trail->len > 0)
        return g_strdup_printf("expect { %s }", check);
    return g_strdup_printf("expect({ %s }, { settle = %d })", check, shrunk.wait_seconds + SPARE_SECONDS);
}

static char *title_for(const Defect *defect, const Trail *trail)
{
    static const char *const titles[DEFECT_KIND_COUNT] = {
        [DEFECT_CRASH] = "No crash",
        [DEFECT_HANG] = "No hang",
        [DEFECT_NAN] = "No NaN",
        [DEFECT_PLACEHOLDER] = "No placeholder",
        [DEFECT_INVARIANT] = "Invariant holds",
        [DEFECT_LOG] = "No logged error",
        [DEFECT_RAW_TEXT] = "No raw text",
        [DEFECT_CUT_OFF] = "No cut-off text",
        [DEFECT_OVERLAP] = "No overlap",
        [DEFECT_DEAD_END] = "A way out",
    };
    for (guint i = trail->len; i-- > 0;) {
        const char *source = trail_source(trail, i);
        if (!g_str_has_prefix(source, "expect") && !g_str_equal(source, WAY_OUT_SOURCE)) {
            g_autofree char *plain = g_strdelimit(g_strndup(source, strcspn(source, "{")), "\"(),", ' ');
            g_autofree char *action = text_normalise(plain);
            return g_strdup_printf("%s after %s", titles[defect->kind], action);
        }
    }
    return g_strdup_printf("%s at the start", titles[defect->kind]);
}

/* Another defect that fails any test may lie on the way, and then this test fails for that one first. */
static bool confirms(const Replay *replay, const Defect *defect)
{
    g_autoptr(Defect) ending = defect_of_ending(replay);
    if (ending)
        return ending->kind == defect->kind || defect->kind == DEFECT_LOG;
    return replay->cause == CAUSE_DETECTED ||
           (replay->cause == CAUSE_MISMATCH && defect->kind > DEFECT_INVARIANT);
}

Witness *finding_prove(const Crawl *crawl, const Sighting *sighting)
{
    const Defect *defect = sighting->defect;
    for (guint i = 0; i < sighting->trails->len; i++) {
        Shrunk shrunk = shrink(crawl, (Quarry){defect}, sighting->trails->pdata[i]);
        g_autoptr(Trail) trail = shrunk.trail;
        if (!trail)
            continue;
        g_autofree char *title = title_for(defect, trail), *check = check_for(defect, shrunk);
        g_autofree char *name = name_for(FOUND_FOLDER, title);
        g_autoptr(Witness) witness = replay_as_test(crawl, name, title, trail, check);
        if (witness && confirms(witness->replay, defect))
            return g_steal_pointer(&witness);
    }
    return NULL;
}

Witness *finding_visit(const Crawl *crawl, const Screen *screen, const char *folder, const char *ending)
{
    g_autoptr(Trail) trail = shrink(crawl, (Quarry){.screen = screen}, screen->route).trail;
    g_autofree char *name = name_for(folder, screen->name);
    g_autofree char *title = g_strdup_printf("The screen %s", screen->name);
    return trail ? replay_as_test(crawl, name, title, trail, ending) : NULL;
}

char *finding_save(const Crawl *crawl, const Witness *witness, const char *folder, GError **error)
{
    const Script *script = witness->script;
    for (int number = 1;; number++) {
        g_autofree char *name = g_strdup_printf(number > 1 ? "%s_%d" : "%s", script->name, number);
        g_autofree char *path = g_strdup_printf("%s/%s.lua", folder, name), *there = NULL;
        g_autofree char *side = g_strdup_printf("%s/%s.files", folder, name);
        if (g_file_get_contents(path, &there, NULL, NULL) && !g_str_equal(there, script->source))
            continue;
        bool has_side_files = g_file_test(script->side, G_FILE_TEST_IS_DIR);
        bool is_saved = there || (file_save(path, script->source, -1, error) &&
                                  (!has_side_files || saves_copy(script->side, side, error)));
        return is_saved ? g_steal_pointer(&name) : NULL;
    }
}
