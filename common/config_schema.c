#include "common/config_schema.h"

#include "common/config_keys.h"

/* JSON with single quotes. YAML reads an unquoted word such as 8080 as a number, and Retake as text. */
#define WORD_TYPES "'string', 'number', 'boolean'"
#define WORD "{'type': [" WORD_TYPES ", 'null']}"
#define LIST "{'type': ['array', " WORD_TYPES ", 'null'], 'items': " WORD "}"
#define LABELLED                                             \
    "{'type': ['array', 'object', " WORD_TYPES ", 'null'], " \
    "'items': {'type': ['object', " WORD_TYPES "], 'maxProperties': 1}}"
#define TRUTH "{'enum': [true, false, 'yes', 'no', 'on', 'off', null]}"
#define SECTION "{'type': ['object', 'null'], 'properties': {}, 'additionalProperties': false}"

static const char *const value_schemas[KEY_TYPE_COUNT] = {
    [KEY_TEXT] = WORD,
    [KEY_PATH] = WORD,
    [KEY_BOOL] = TRUTH,
    [KEY_FLAG] = TRUTH,
    [KEY_COUNT] = "{'type': ['integer', 'null'], 'minimum': 0}",
    [KEY_SECONDS] = "{'type': ['number', 'null'], 'minimum': 0}",
    [KEY_LIMIT] = "{'type': ['number', 'null'], 'exclusiveMinimum': 0}",
    [KEY_SIZE] = "{'type': ['string', 'array', 'null'], 'pattern': '^[0-9]+ *[xX] *[0-9]+$', "
                 "'items': {'type': 'integer', 'minimum': 1}, 'minItems': 2, 'maxItems': 2}",
    [KEY_LIST] = LIST,
    [KEY_LABELLED] = LABELLED,
    [KEY_COMMAND] = LIST,
    [KEY_ENV] = "{'type': ['object', 'null'], 'additionalProperties': " WORD "}",
    [KEY_MAP] = "{'type': ['object', 'array', 'null'], 'items': " WORD ", 'additionalProperties': " WORD "}",
    [KEY_LIST_MAP] = "{'type': ['object', 'null'], 'additionalProperties': " LABELLED "}",
};

static json_t *parse(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return json_loads(json, 0, NULL);
}

/* The schema of NAME in SECTION, which is made from TEXT if it is not there yet. */
static json_t *property(json_t *section, const char *name, const char *text)
{
    json_t *properties = json_object_get(section, "properties");
    if (!json_object_get(properties, name))
        json_object_set_new(properties, name, parse(text));
    return json_object_get(properties, name);
}

static void add_key(json_t *schema, const ConfigKey *key)
{
    g_auto(GStrv) names = g_strsplit(key->path, ".", -1);
    for (char **name = names; *name; name++)
        schema = property(schema, *name, name[1] ? SECTION : value_schemas[key->type]);
    json_object_set_new(schema, "description",
                        key->fallback ? json_sprintf("%s The default is `%s`.", key->doc, key->fallback)
                                      : json_string(key->doc));
}

json_t *config_schema(void)
{
    json_t *schema =
        parse("{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': '" CONFIG_FILE "', "
              "'type': 'object', 'required': ['game'], 'properties': {}, "
              "'patternProperties': {'^x-': {}}, 'additionalProperties': false}");
    for (const ConfigKey *key = config_keys; key->path; key++)
        add_key(schema, key);
    return schema;
}
