#include "common/script/source.h"

#include "common/error.h"
#include "common/script/api.h"
#include "common/script/syntax.h"
#include "common/text_file.h"

enum { MAX_SOURCE_MIB = 16 };

char *source_read(const char *path, const char *file, GError **error)
{
    g_autofree char *text = text_file_read(path, file, MAX_SOURCE_MIB, error);
    const char *bad;
    if (!text || g_utf8_validate(text, -1, &bad))
        return g_steal_pointer(&text);
    int line = 1;
    for (const char *at = text; at < bad; at++)
        line += *at == '\n';
    g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s:%d: this is not UTF-8; save the file as UTF-8", file,
                line);
    return NULL;
}

const char *source_line(const char *source, int line)
{
    for (; line > 1 && *source; line--) {
        source = strchrnul(source, '\n');
        source += *source == '\n';
    }
    return source;
}

struct Source {
    char *text;
    Syntax *syntax;     /* parsed when first needed; NULL if that failed */
    GHashTable *tables; /* "LINE FUNCTION" -> the table's Node, or NULL if the line has several such calls */
    const Node *stray_check;
};

Source *source_new(char *text)
{
    Source *source = g_new0(Source, 1);
    source->text = text;
    return source;
}

void source_free(Source *source)
{
    g_clear_pointer(&source->tables, g_hash_table_unref);
    g_clear_pointer(&source->syntax, syntax_free);
    g_free(source->text);
    g_free(source);
}

const char *source_text(const Source *source)
{
    return source->text;
}

static char *call_key(int line, const char *function)
{
    return g_strdup_printf("%d %s", line, function);
}

static bool is_check(const char *function)
{
    for (Call call = 0; call < CALL_COUNT; call++) {
        if (api[call].kind == KIND_CHECK && g_str_equal(api[call].name, function))
            return true;
    }
    return false;
}

static void index_calls(Source *source)
{
    if (source->tables)
        return;
    source->tables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    source->syntax = syntax_parse(source->text, &(Span){0}, NULL);
    for (guint i = 0; source->syntax && i < source->syntax->nodes->len; i++) {
        const Node *call = source->syntax->nodes->pdata[i], *table = node_child(call, 1);
        const char *function = call->kind == NODE_CALL ? node_global(node_child(call, 0)) : NULL;
        if (function && !source->stray_check && call->parent->kind == NODE_BLOCK && is_check(function))
            source->stray_check = call;
        if (!function || !table)
            continue;
        char *key = call_key(call->span.line, function);
        bool is_usable = table->kind == NODE_TABLE && !g_hash_table_contains(source->tables, key);
        g_hash_table_insert(source->tables, key, is_usable ? (void *)table : NULL);
    }
}

const char *source_find_stray_check(Source *source, int *line)
{
    index_calls(source);
    *line = source->stray_check ? source->stray_check->span.line : 0;
    return node_global(node_child(source->stray_check, 0));
}

GHashTable *source_table_keys(Source *source, int line, const char *function)
{
    index_calls(source);
    g_autofree char *key = call_key(line, function);
    const Node *table = g_hash_table_lookup(source->tables, key), *field;
    GHashTable *keys = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; (field = node_child(table, i)); i++) {
        if (field_key(field))
            g_hash_table_insert(keys, (void *)field_key(field), GINT_TO_POINTER(field->span.line));
    }
    return keys;
}
