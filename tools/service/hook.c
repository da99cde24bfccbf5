#include "tools/service/hook.h"
#include "common/error.h"

#include <gio/gio.h>

char *hook_run(const Config *config, char **command, const char *build, const char *verdict, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "timeout", "--kill-after=10", "300", NULL);
    for (char **word = command; *word; word++) {
        g_autoptr(GString) filled = g_string_new(*word);
        g_string_replace(filled, "{verdict}", verdict, 0);
        g_string_replace(filled, "{build}", build, 0);
        g_strv_builder_add(builder, filled->str);
    }
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *output = NULL, *complaint = NULL;
    int status;
    if (!g_spawn_sync(config->root, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaint,
                      &status, error))
        return NULL;
    if (status == 0)
        return g_steal_pointer(&output);
    g_set_error(error, RETAKE_ERROR, ERROR_MACHINE, "%s failed: %.300s", command[0], g_strstrip(complaint));
    return NULL;
}

char *run_address(const Config *config, int64_t run)
{
    g_autofree char *page = g_strdup_printf("runs/%" G_GINT64_FORMAT, run);
    return config->service.url ? g_build_path("/", config->service.url, page, NULL) : NULL;
}

const char *secret_variable(const char *name)
{
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}
