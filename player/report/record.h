/* Plain structs described by a table of their fields, from which come making, freeing and JSON.
 * Host only; for results.c. */
#pragma once
#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef enum FieldType {
    FIELD_TEXT,    /* char * */
    FIELD_INT,     /* int */
    FIELD_INT64,   /* int64_t */
    FIELD_REAL,    /* double, written to six decimals */
    FIELD_BOOL,    /* bool */
    FIELD_WORD,    /* an enum, written as one of `words` */
    FIELD_TEXTS,   /* GPtrArray of char * */
    FIELD_RECORDS, /* GPtrArray of `record` */
    FIELD_INLINE,  /* a `record` inside this one */
} FieldType;

typedef enum Presence {
    PRESENCE_IF_SET,   /* left out of JSON when empty or zero */
    PRESENCE_ALWAYS,   /* written even so */
    PRESENCE_REQUIRED, /* and JSON without it is refused */
} Presence;

typedef struct RecordType RecordType;

typedef struct Field {
    const char *name;
    size_t offset;
    FieldType type;
    Presence presence;
    const RecordType *record;
    const char *const *words; /* NULL-terminated */
} Field;

struct RecordType {
    size_t size;
    const Field *fields; /* ends with a NULL name */
    GDestroyNotify free; /* calls record_free() with this type */
};

void *record_new(const RecordType *type);
void record_free(const RecordType *type, void *record);

/* Bytes of a text that are not UTF-8 become U+FFFD. */
json_t *record_to_json(const RecordType *type, const void *record);

/* Fills a new RECORD. Members that the type does not know are ignored. */
bool record_read(const RecordType *type, void *record, const json_t *json, GError **error);
