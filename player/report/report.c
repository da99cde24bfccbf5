#include "player/report/report.h"
#include "common/files.h"
#include "player/report/causes.h"

bool report_prepare(const char *folder, GError **error)
{
    g_autofree char *attachments = g_build_filename(folder, REPORT_ATTACHMENTS, NULL);
    folder_remove(attachments);
    return folder_make(folder, error);
}

static bool save_view(GBytes *(*render)(const Results *), const Results *results, const char *folder,
                      const char *name, GError **error)
{
    g_autoptr(GBytes) bytes = render(results);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_save(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), error);
}

bool report_write(Results *results, const char *folder, GError **error)
{
    causes_group(results);
    g_autoptr(json_t) json = results_to_json(results);
    g_autofree char *path = g_build_filename(folder, RESULTS_FILE, NULL);
    return json_file_save(json, path, error) &&
           save_view(report_junit, results, folder, "junit.xml", error) &&
           save_view(report_html, results, folder, REPORT_PAGE, error);
}
