/* What follows from the screens that a crawl has found. */
#include "common/error.h"
#include "common/files.h"
#include "player/ask.h"
#include "player/report/report.h"
#include "player/suite/catalog.h"
#include "tools/workflows/explore_internal.h"

#define SECOND_OPINION \
    "ask \"is this screen free of plain faults, such as garbled, unreadable or missing parts?\""

static void note_screen(Session *session, MarkKind kind, int step, void *data)
{
    Atlas *atlas = data;
    if (kind != MARK_ACTING && kind != MARK_SETTLED)
        return;
    g_autoptr(Scene) scene = scene_new(session_state(session));
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&atlas->lock);
    Screen *screen = atlas_find(atlas, scene);
    if (screen)
        screen->is_tested = true;
}

static gboolean is_untested(const void *screen, const void *unused)
{
    return !((const Screen *)screen)->is_tested;
}

static Witness *follow_test(const Crawl *crawl, void *script)
{
    g_mutex_lock(&crawl->atlas->lock);
    bool is_needed = g_ptr_array_find_with_equal_func(crawl->atlas->screens, NULL, is_untested, NULL);
    g_mutex_unlock(&crawl->atlas->lock);
    ReplayOptions options = {.build = crawl->build, .on_mark = note_screen, .user = crawl->atlas};
    if (is_needed)
        replay_free(replay_run(crawl->config, script, &options, NULL));
    return NULL;
}

static void follow_suite(const Exploration *exploration)
{
    g_autoptr(Catalog) catalog = catalog_new(exploration->crawl.config);
    g_autoptr(GPtrArray) scripts = g_ptr_array_new();
    const GPtrArray *entries = catalog_entries(catalog);
    for (guint i = 0; i < entries->len; i++) {
        CatalogEntry *entry = entries->pdata[i];
        catalog_load_entry(catalog, entry);
        if (entry->script && !g_str_has_prefix(entry->name, FOUND_FOLDER "/") &&
            !g_str_has_prefix(entry->name, SMOKE_FOLDER "/"))
            g_ptr_array_add(scripts, entry->script);
    }
    if (scripts->len)
        exploration_tell(exploration, "Replaying the project's tests, to see which screens they visit");
    g_ptr_array_unref(exploration_prove_each(exploration, scripts, follow_test));
}

static Witness *write_smoke_test(const Crawl *crawl, void *data)
{
    const Screen *screen = data;
    g_autofree char *check = g_strdup_printf("expect { %s }", screen->landmark ?: "");
    return screen->landmark ? finding_visit(crawl, screen, SMOKE_FOLDER, check) : NULL;
}

static bool save_smoke_tests(Exploration *exploration, GError **error)
{
    const GPtrArray *screens = exploration->crawl.atlas->screens;
    g_autoptr(GPtrArray) witnesses = exploration_prove_each(exploration, screens, write_smoke_test);
    int saved = 0;
    for (guint i = 0; i < witnesses->len; i++) {
        const Witness *witness = witnesses->pdata[i];
        if (!witness || witness->replay->status != STATUS_PASSED)
            continue;
        g_autofree char *name = finding_save(&exploration->crawl, witness, exploration->tests_folder, error);
        if (!name)
            return false;
        saved++;
    }
    exploration_tell(exploration, "Saved smoke tests for %d of %u screens in tests/" SMOKE_FOLDER, saved,
                     screens->len);
    return true;
}

static Witness *ask_about(const Crawl *crawl, void *screen)
{
    return finding_visit(crawl, screen, "asked", SECOND_OPINION);
}

static bool take_second_opinions(Exploration *exploration, GError **error)
{
    const Crawl *crawl = &exploration->crawl;
    g_autoptr(GPtrArray) screens = g_ptr_array_new();
    for (guint i = 0; i < crawl->atlas->screens->len && (int)screens->len < crawl->config->model_max_calls;
         i++) {
        if (!((Screen *)crawl->atlas->screens->pdata[i])->has_defect)
            g_ptr_array_add(screens, crawl->atlas->screens->pdata[i]);
    }
    exploration_tell(exploration, "Asking the model about %u screens", screens->len);
    g_autoptr(GPtrArray) witnesses = exploration_prove_each(exploration, screens, ask_about);
    for (guint i = 0; i < witnesses->len; i++) {
        const Witness *witness = witnesses->pdata[i];
        const char *reason = witness ? witness->replay->reason ?: "" : "";
        if (witness && witness->replay->status == STATUS_ERROR && !exploration->results->stopped)
            exploration->results->stopped = g_strdup(strstr(reason, ": ") + strlen(": "));
        if (!strstr(reason, ASK_VERDICT))
            continue;
        g_autofree char *words = g_strdup_printf(
            "on the screen \"%s\", %s", ((Screen *)screens->pdata[i])->name, strstr(reason, ASK_VERDICT));
        if (!exploration_warn(exploration, witness, words, error))
            return false;
    }
    return true;
}

static void describe_ways(ScreenResult *result, const Screen *screen, const Atlas *atlas)
{
    for (guint i = 0; i < screen->ways->len; i++) {
        const Screen *to = atlas->screens->pdata[((Way *)screen->ways->pdata[i])->to];
        if (!g_ptr_array_find_with_equal_func(result->leads_to, to->name, g_str_equal, NULL))
            g_ptr_array_add(result->leads_to, g_strdup(to->name));
    }
}

static bool add_to_map(Exploration *exploration, const Screen *screen, GError **error)
{
    ScreenResult *result = screen_result_new();
    g_ptr_array_add(exploration->results->screens, result);
    result->name = g_strdup(screen->name);
    result->moves = screen->moves_made;
    result->is_untested = !screen->is_tested && !exploration->options->skips_suite;
    describe_ways(result, screen, exploration->crawl.atlas);
    if (!screen->picture)
        return true;
    result->picture = g_strdup_printf(REPORT_ATTACHMENTS "/screens/%d.png", screen->number + 1);
    g_autofree char *path = g_build_filename(exploration->options->out, result->picture, NULL);
    return file_save(path, g_bytes_get_data(screen->picture, NULL), (gssize)g_bytes_get_size(screen->picture),
                     error);
}

bool exploration_survey_screens(Exploration *exploration, GError **error)
{
    const ExploreOptions *options = exploration->options;
    const GPtrArray *screens = exploration->crawl.atlas->screens;
    if (!options->skips_suite)
        follow_suite(exploration);
    for (guint i = 0; i < screens->len; i++) {
        if (!add_to_map(exploration, screens->pdata[i], error))
            return false;
    }
    return (!options->saves_smoke_tests || save_smoke_tests(exploration, error)) &&
           (!exploration->crawl.config->model_url || take_second_opinions(exploration, error));
}
