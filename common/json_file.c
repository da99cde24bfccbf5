#include "common/json_file.h"
#include "common/error.h"
#include "common/files.h"
#include "common/text_file.h"

enum { MAX_FILE_MIB = 512, REAL_DIGITS = 15 };

json_t *json_file_load(const char *path, GError **error)
{
    g_autofree char *text = text_file_read(path, path, MAX_FILE_MIB, error);
    json_error_t problem;
    json_t *json = text ? json_loads(text, 0, &problem) : NULL;
    if (text && !json)
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s:%d: %s%s", path, problem.line, problem.text,
                    strstr(problem.text, "“") ? "; use straight quotes, not curly ones" : "");
    return json;
}

bool json_file_save(const json_t *json, const char *path, GError **error)
{
    g_autofree char *text = json_dumps(json, JSON_INDENT(1) | JSON_REAL_PRECISION(REAL_DIGITS));
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    return file_save(path, line, -1, error);
}

json_t *json_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string_nocheck(valid) : json_null();
}
