#include "player/defect.h"

#include "common/script/api.h"

const char *defect_kind_name(DefectKind kind)
{
    return api[CALL_NO_DEFECT].parameters[0].choices[kind];
}

Defect *defect_new(DefectKind kind, const char *subject, const char *words)
{
    Defect *defect = g_new(Defect, 1);
    *defect = (Defect){kind, text_mask_numbers(subject), g_strdup(words)};
    return defect;
}

void defect_free(void *data)
{
    Defect *defect = data;
    if (!defect)
        return;
    g_free(defect->subject);
    g_free(defect->words);
    g_free(defect);
}

static const char *skip_number(const char *text)
{
    if (g_str_has_prefix(text, "0x"))
        return text + 2 + strspn(text + 2, "0123456789abcdefABCDEF");
    while (g_ascii_isdigit(*text) || ((*text == '.' || *text == ',') && g_ascii_isdigit(text[1])))
        text++;
    return text;
}

char *text_mask_numbers(const char *text)
{
    GString *masked = g_string_new(NULL);
    while (*text) {
        bool is_number = g_ascii_isdigit(*text);
        g_string_append_c(masked, is_number ? '#' : *text);
        text = is_number ? skip_number(text) : text + 1;
    }
    return g_string_free(masked, false);
}

bool text_has_pattern(GRegex **cache, const char *pattern, const char *text)
{
    if (g_once_init_enter(cache))
        g_once_init_leave(cache, g_regex_new(pattern, G_REGEX_RAW, 0, NULL));
    return g_regex_match(*cache, text, 0, NULL);
}

bool line_is_grave(const char *line)
{
    static GRegex *grave;
    return text_has_pattern(&grave,
                            "(ERROR|WARNING): \\w+Sanitizer|:\\d+: runtime error: "
                            "|(\\.lua|\"\\]):\\d+: (attempt to|bad argument|assertion failed|stack overflow)"
                            "|^stack traceback:|^Traceback \\(most recent call last\\)",
                            line);
}

bool line_is_error(const char *line)
{
    static GRegex *error, *harmless;
    return line_is_grave(line) ||
           (text_has_pattern(
                &error,
                "\\b(ERROR|FATAL|CRITICAL|PANIC)\\b|(?i)(^|[:\\]] +)(\\w+ )?(error|fatal)(:| in )"
                "|[\\[<](error|fatal)[\\]>]|\\bassert(ion)?\\b.*\\bfail|\\b(unhandled|uncaught) exception",
                line) &&
            !text_has_pattern(&harmless,
                              "(?i)\\b(no|0) error|error: *(0|none|success)\\b|^(ALSA|libEGL|MESA|libpng)"
                              "|will try|retrying|falling back|using (the )?default",
                              line));
}

bool text_is_raw(const char *text)
{
    static GRegex *raw, *name;
    return text_has_pattern(
               &raw,
               "^[A-Z]{2,}(_[A-Z0-9]+)*_[A-Z]{2,}\\d*$|^[a-z_]{2,}(\\.[a-z0-9_]+)*\\.[a-z_]{4,}\\d*$"
               "|\\{\\{? ?(\\d|[a-z_.]{3,}) ?\\}|(^|\\s)%(\\d\\$[sd]|\\.\\d+f|l*[iuf])\\b"
               "|\\bNaN\\b|(^|[:=] |-)(nan|inf|undefined)\\b(?!\\.)|\\bnan\\b"
               "|\\b(table|function|userdata): 0x|\\[object Object\\]|\\bTODO\\b|\\bFIXME\\b"
               "|(?i)lorem ipsum|missing[ _](translation|string|text|key)|[\\[<]missing\\b",
               text) &&
           !text_has_pattern(&name,
                             "^www\\.|\\.(info|json|html|yaml|toml|save|jpeg|flac|conf|local|games?)$"
                             "|^(KP|KEY|PAD|JOY|NUM|CAPS|PAGE|LEFT|RIGHT|MOUSE|SDL|GL)_",
                             text);
}
