#include "common/script/api.h"

#include "common/event.h"

#include <float.h>

#define FIELDS(...) ((const ApiField[]){__VA_ARGS__, {NULL}})
#define NO_FIELDS ((const ApiField[]){{NULL}})
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* clang-format off */
#define OPTIONS(...) {"options", TYPE_OPTIONS, .optional = true, .options = FIELDS(__VA_ARGS__)}
#define OPTION(name, type, doc) {name, type, doc, .optional = true}
#define CHOICE(name, doc, ...) {name, TYPE_CHOICE, doc, .optional = true, .choices = WORDS(__VA_ARGS__)}
#define TARGET {"target", TYPE_TARGET}
#define STEPS {"steps", TYPE_FUNCTION}
/* clang-format on */

#define BUTTON CHOICE("button", "Which button; the left.", "left", "middle", "right", "x1", "x2")
#define WITH OPTION("with", TYPE_CHORD, "Keys held meanwhile.")
#define NTH OPTION("nth", TYPE_POSITIVE, "The same as `nth(target, n)`.")
#define TOLERANCE OPTION("tolerance", TYPE_SHARE, "The share of pixels that may differ; 0.")
#define RETRY OPTION("retry", TYPE_NATURAL, "How often to repeat the action if the checks time out; 0.")
#define PATIENCE OPTION("timeout", TYPE_SECONDS, "How long this step waits."), RETRY

const ApiEntry api[CALL_COUNT] = {
#define API(id, ...) [CALL_##id] = {__VA_ARGS__},
#include "common/script/api.def"
#undef API
};

const TypeInfo api_types[TYPE_COUNT] = {
    [TYPE_BOOLEAN] = {"true or false"},
    [TYPE_NUMBER] = {"a number", true, false, -DBL_MAX, DBL_MAX},
    [TYPE_AMOUNT] = {"a number that is not negative", true, false, 0, DBL_MAX},
    [TYPE_OFFSET] = {"a number from -100000 to 100000", true, false, -1e5, 1e5},
    [TYPE_SECONDS] = {"seconds, from 0 to 86400", true, false, 0, 86400},
    [TYPE_SHARE] = {"a number from 0 to 1", true, false, 0, 1},
    [TYPE_INTEGER] = {"a whole number", true, true, G_MININT, G_MAXINT},
    [TYPE_NATURAL] = {"a whole number from 0 to 100000", true, true, 0, 1e5},
    [TYPE_POSITIVE] = {"a whole number from 1 to 100000", true, true, 1, 1e5},
    [TYPE_PLAYER] = {"a whole number from 1 to 8", true, true, 1, MAX_CLIENTS},
    [TYPE_SEED] = {"a whole number", true, true, -DBL_MAX, DBL_MAX},
    [TYPE_VERSION] = {"1 (a later version of the API needs a newer Retake)", true, true, 1, 1},
    [TYPE_STRING] = {"a string"},
    [TYPE_NAME] = {"a string that is not empty"},
    [TYPE_FILE] = {"the name of a side file, without a folder"},
    [TYPE_CHORD] = {"key names such as \"Ctrl+S\""},
    [TYPE_DATE] = {"a date such as \"2031-03-01\""},
    [TYPE_CHOICE] = {"one of"},
    [TYPE_LITERAL] = {"a string, a number, true or false"},
    [TYPE_TEXT] = {"a text, containing(...) or matching(...)"},
    [TYPE_THING] = {"an id, a text, containing(...), matching(...), nth(...), nearest(...) or picture(...)"},
    [TYPE_TARGET] = {"an id, a text or another target"},
    [TYPE_CHECKS] = {"a table of checks"},
    [TYPE_FUNCTION] = {"a function"},
    [TYPE_STRINGS] = {"a list of strings"},
    [TYPE_VARIABLES] = {"a table such as { NAME = \"value\" }"},
    [TYPE_CASES] = {"a list that is not empty"},
    [TYPE_OPTIONS] = {"a table of options"},
    [TYPE_ANY] = {"any value"},
};

char *api_signature(const ApiEntry *entry)
{
    GString *text = g_string_new(entry->name);
    g_string_append_c(text, '(');
    for (const ApiField *field = entry->parameters; field->name; field++) {
        bool is_first = field == entry->parameters;
        const char *required = is_first ? "" : ", ", *optional = is_first ? "[" : " [, ";
        g_string_append_printf(text, "%s%s%s%s", field->optional ? optional : required, field->name,
                               field->repeats ? "..." : "", field->optional ? "]" : "");
    }
    g_string_append_c(text, ')');
    return g_string_free(text, false);
}

char *api_describe(const ApiField *field)
{
    GString *text = g_string_new(api_types[field->type].description);
    for (int i = 0; field->choices && field->choices[i]; i++)
        g_string_append_printf(text, "%s \"%s\"", i ? "," : "", field->choices[i]);
    return g_string_free(text, false);
}
