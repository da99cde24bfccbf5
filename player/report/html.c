#include "player/report/report-resources.h"
#include "player/report/report.h"

static void inline_resource(GString *page, const char *marker, const char *name)
{
    g_autofree char *path = g_strconcat("/retake/report/", name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(report_get_resource(), path, 0, NULL);
    g_string_replace(page, marker, g_bytes_get_data(bytes, NULL), 1);
}

GBytes *report_html(const char *json)
{
    GString *page = g_string_new("@PAGE@");
    inline_resource(page, "@PAGE@", "index.html");
    inline_resource(page, "@STYLE@", "report.css");
    inline_resource(page, "@VIEWS@", "views.js");
    /* Without a "<", nothing in the data can end its element or open a comment. */
    g_auto(GStrv) pieces = g_strsplit(json, "<", -1);
    g_autofree char *data = g_strjoinv("\\u003c", pieces);
    g_string_replace(page, "@RESULTS@", data, 1);
    return g_string_free_to_bytes(page);
}
