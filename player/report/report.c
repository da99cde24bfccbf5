#include "player/report/report.h"
#include "common/files.h"
#include "player/report/causes.h"

bool report_prepare(const char *folder, GError **error)
{
    g_autofree char *attachments = g_build_filename(folder, REPORT_ATTACHMENTS, NULL);
    folder_remove(attachments);
    return folder_make(folder, error);
}

static bool save(const char *folder, const char *name, const void *bytes, size_t size, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_save(path, bytes, (gssize)size, error);
}

/* Takes VIEW. */
static bool save_view(const char *folder, const char *name, GBytes *view, GError **error)
{
    g_autoptr(GBytes) bytes = view;
    return save(folder, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

bool report_write(Results *results, const char *folder, GError **error)
{
    causes_group(results);
    g_autoptr(GString) json = results_dump(results);
    return save(folder, RESULTS_FILE, json->str, json->len, error) &&
           save_view(folder, "junit.xml", report_junit(results), error) &&
           save_view(folder, REPORT_PAGE, report_html(json->str), error);
}

bool report_clear(const char *folder, const char *build, const char *why, GError **error)
{
    g_autoptr(Results) results = results_new();
    results->build = g_strdup(build);
    results->stopped = g_strdup(why);
    return report_prepare(folder, error) && report_write(results, folder, error);
}
