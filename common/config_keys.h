/* The keys of retake.yaml, declared once. Host only. A new key is a field of Config and a row of
 * config_keys.c; loading, defaults, freeing and suggestions follow from the row. */
#pragma once
#include "common/config.h"

typedef enum KeyType {
    KEY_TEXT,     /* char * */
    KEY_PATH,     /* char *, made absolute */
    KEY_BOOL,     /* bool */
    KEY_FLAG,     /* the row's `bit` of a uint32_t, written as a bool */
    KEY_COUNT,    /* int, 0 or more */
    KEY_SECONDS,  /* double, 0 or more */
    KEY_LIMIT,    /* double, seconds, more than 0 */
    KEY_SIZE,     /* two ints in a row, written 1280x720 or [1280, 720] */
    KEY_LIST,     /* char **; one word alone is a list too */
    KEY_LABELLED, /* the same, and an item may be `name: word`, kept as "name: word" */
    KEY_COMMAND,  /* char **, from a list or from one string with a shell's quoting */
    KEY_ENV,      /* char ** of NAME=VALUE, from a mapping */
    KEY_MAP,      /* GHashTable of char *, from a mapping or a list of names */
    KEY_LIST_MAP, /* GHashTable of char **, each as KEY_LABELLED */
    KEY_TYPE_COUNT
} KeyType;

typedef struct ConfigKey {
    const char *path; /* such as gm.console.open */
    KeyType type;
    size_t offset;        /* of its field in Config */
    const char *fallback; /* the default, as YAML, or NULL */
    const char *doc;
    uint32_t bit;
} ConfigKey;

/* Ends with a row whose path is NULL. */
extern const ConfigKey config_keys[];

static inline void *config_field(Config *config, const ConfigKey *key)
{
    return (char *)config + key->offset;
}
