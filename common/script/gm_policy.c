#include "common/script/gm_policy.h"

/* As a command, NAME starts a line or follows a semicolon; in code it is called. */
static bool uses(const Config *config, const char *text, bool is_code, const char *name)
{
    g_autofree char *word = g_regex_escape_string(name, -1);
    g_autofree char *prefix = g_regex_escape_string(config->console_prefix ?: "", -1);
    g_autofree char *pattern = is_code ? g_strdup_printf("(?<!\\w)%s\\s*[({\"']", word)
                                       : g_strdup_printf("(^|;)\\s*(%s)?%s(?![\\w-])", prefix, word);
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE | (is_code ? 0 : G_REGEX_CASELESS), 0);
}

static const char *first_forbidden(const Config *config, const char *text, bool is_code)
{
    const char *first = NULL;
    g_autoptr(GList) names = g_hash_table_get_keys(config->forbidden);
    for (GList *name = names; name; name = name->next) {
        if (uses(config, text, is_code, name->data) && (!first || strcmp(name->data, first) < 0))
            first = name->data;
    }
    return first;
}

GmRule gm_rule(const Config *config, const char *text, bool is_code, char **objection)
{
    const char *forbidden = first_forbidden(config, text, is_code);
    if (forbidden) {
        const char *advice = g_hash_table_lookup(config->forbidden, forbidden) ?: "";
        if (objection)
            *objection = g_strdup_printf("the GM command %s is forbidden in this project%s%s", forbidden,
                                         *advice ? ": " : "", advice);
        return GM_FORBIDDEN;
    }
    for (char **name = config->setup_only; *name; name++) {
        if (!uses(config, text, is_code, *name))
            continue;
        if (objection)
            *objection = g_strdup_printf("the GM command %s is allowed only in setup, handlers and on_retry: "
                                         "move it into setup(function() ... end)",
                                         *name);
        return GM_SETUP_ONLY;
    }
    return GM_ALLOWED;
}
