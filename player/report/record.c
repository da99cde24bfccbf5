#include "player/report/record.h"
#include "common/error.h"
#include "common/json_file.h"

#include <math.h>

#define MEMBER(type, record, field) (*(type *)((char *)(record) + (field)->offset))

static void record_init(const RecordType *type, void *record)
{
    for (const Field *field = type->fields; field->name; field++) {
        if (field->type == FIELD_TEXTS || field->type == FIELD_RECORDS)
            MEMBER(GPtrArray *, record, field) =
                g_ptr_array_new_with_free_func(field->record ? field->record->free : g_free);
        else if (field->type == FIELD_INLINE)
            record_init(field->record, &MEMBER(char, record, field));
    }
}

static void record_clear(const RecordType *type, void *record)
{
    for (const Field *field = type->fields; field->name; field++) {
        if (field->type == FIELD_TEXT)
            g_free(MEMBER(char *, record, field));
        else if (field->type == FIELD_TEXTS || field->type == FIELD_RECORDS)
            g_ptr_array_unref(MEMBER(GPtrArray *, record, field));
        else if (field->type == FIELD_INLINE)
            record_clear(field->record, &MEMBER(char, record, field));
    }
}

void *record_new(const RecordType *type)
{
    void *record = g_malloc0(type->size);
    record_init(type, record);
    return record;
}

void record_free(const RecordType *type, void *record)
{
    if (record)
        record_clear(type, record);
    g_free(record);
}

static json_t *list_to_json(const Field *field, const GPtrArray *list)
{
    json_t *array = json_array();
    for (guint i = 0; i < list->len; i++)
        json_array_append_new(array, field->record ? record_to_json(field->record, list->pdata[i])
                                                   : json_text(list->pdata[i]));
    return array;
}

static json_t *field_to_json(const Field *field, const void *record)
{
    switch (field->type) {
    case FIELD_TEXT:
        return json_text(MEMBER(char *, record, field));
    case FIELD_INT:
        return json_integer(MEMBER(int, record, field));
    case FIELD_INT64:
        return json_integer(MEMBER(int64_t, record, field));
    case FIELD_REAL:
        return json_real(round(MEMBER(double, record, field) * 1e6) / 1e6);
    case FIELD_BOOL:
        return json_boolean(MEMBER(bool, record, field));
    case FIELD_WORD:
        return json_string(field->words[MEMBER(int, record, field)]);
    case FIELD_INLINE:
        return record_to_json(field->record, &MEMBER(char, record, field));
    default:
        return list_to_json(field, MEMBER(GPtrArray *, record, field));
    }
}

static bool is_unset(const json_t *json)
{
    return json_is_null(json) || (json_is_integer(json) && !json_integer_value(json)) ||
           (json_is_array(json) && !json_array_size(json));
}

json_t *record_to_json(const RecordType *type, const void *record)
{
    json_t *object = json_object();
    for (const Field *field = type->fields; field->name; field++) {
        json_t *value = field_to_json(field, record);
        if (field->presence != PRESENCE_IF_SET || !is_unset(value))
            json_object_set(object, field->name, value);
        json_decref(value);
    }
    return object;
}

static bool read_word(const Field *field, const json_t *json, int *index)
{
    for (*index = 0; field->words[*index]; ++*index)
        if (g_strcmp0(field->words[*index], json_string_value(json)) == 0)
            return true;
    return false;
}

static bool read_list(const Field *field, const json_t *json, GPtrArray *list, GError **error)
{
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *item = json_array_get(json, i);
        g_ptr_array_add(list, field->record ? record_new(field->record) : g_strdup(json_string_value(item)));
        if (field->record ? !record_read(field->record, list->pdata[i], item, error) : !json_is_string(item))
            return false;
    }
    return json_is_array(json);
}

/* Returns false, perhaps without ERROR, if JSON does not fit the field. */
static bool read_field(const Field *field, void *record, const json_t *json, GError **error)
{
    switch (field->type) {
    case FIELD_TEXT:
        MEMBER(char *, record, field) = g_strdup(json_string_value(json));
        return json_is_string(json);
    case FIELD_INT:
        MEMBER(int, record, field) = (int)json_integer_value(json);
        return json_is_integer(json);
    case FIELD_INT64:
        MEMBER(int64_t, record, field) = json_integer_value(json);
        return json_is_integer(json);
    case FIELD_REAL:
        MEMBER(double, record, field) = json_number_value(json);
        return json_is_number(json);
    case FIELD_BOOL:
        MEMBER(bool, record, field) = json_is_true(json);
        return json_is_boolean(json);
    case FIELD_WORD:
        return read_word(field, json, &MEMBER(int, record, field));
    case FIELD_INLINE:
        return record_read(field->record, &MEMBER(char, record, field), json, error);
    default:
        return read_list(field, json, MEMBER(GPtrArray *, record, field), error);
    }
}

bool record_read(const RecordType *type, void *record, const json_t *json, GError **error)
{
    if (!json_is_object(json))
        return FAIL(error, ERROR_USAGE, "an object with \"%s\" is expected", type->fields->name);
    for (const Field *field = type->fields; field->name; field++) {
        const json_t *value = json_object_get(json, field->name);
        bool absent = !value || json_is_null(value);
        if (absent && field->presence == PRESENCE_REQUIRED)
            return FAIL(error, ERROR_USAGE, "\"%s\" is missing", field->name);
        if (absent || read_field(field, record, value, error))
            continue;
        if (error && *error)
            return false;
        return FAIL(error, ERROR_USAGE, "\"%s\" has a wrong type or value", field->name);
    }
    return true;
}
