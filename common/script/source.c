#include "common/script/source.h"

#include "common/error.h"
#include "common/script/slips.h"
#include "common/script/syntax_steps.h"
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

char *source_module_file(const char *name)
{
    g_autofree char *stem = g_strdelimit(g_strdup(name), ".", '/');
    return g_strconcat(stem, ".lua", NULL);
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
    Syntax *syntax;    /* parsed when first needed; NULL if that failed */
    GHashTable *calls; /* call_key() -> what source_call_at() gives */
};

Source *source_new(char *text)
{
    Source *source = g_new0(Source, 1);
    source->text = text;
    return source;
}

void source_free(Source *source)
{
    g_clear_pointer(&source->calls, g_hash_table_unref);
    g_clear_pointer(&source->syntax, syntax_free);
    g_free(source->text);
    g_free(source);
}

const char *source_text(const Source *source)
{
    return source->text;
}

static void *call_key(int line, Call call)
{
    return GSIZE_TO_POINTER((gsize)line * CALL_COUNT + call);
}

static void index_calls(Source *source)
{
    if (source->calls)
        return;
    source->calls = g_hash_table_new(NULL, NULL);
    source->syntax = syntax_parse(source->text, &(Span){0}, NULL);
    for (guint i = 0; source->syntax && i < source->syntax->nodes->len; i++) {
        const Node *node = source->syntax->nodes->pdata[i];
        Call call = node_call(node);
        void *key = call_key(node->span.line, call);
        if (call != CALL_NONE)
            g_hash_table_insert(source->calls, key,
                                g_hash_table_contains(source->calls, key) ? NULL : (void *)node);
    }
}

char *source_find_slip(Source *source, int *line)
{
    index_calls(source);
    g_autoptr(GArray) slips = source->syntax ? slips_find(source->syntax) : NULL;
    if (!slips || slips->len == 0)
        return NULL;
    *line = g_array_index(slips, Slip, 0).span.line;
    return g_strdup(g_array_index(slips, Slip, 0).message);
}

const Node *source_call_at(Source *source, int line, Call call)
{
    index_calls(source);
    return g_hash_table_lookup(source->calls, call_key(line, call));
}

bool source_equates_reads(Source *source, int line)
{
    const Node *holds = source_call_at(source, line, CALL_HOLDS);
    return node_equates_reads(source->syntax, holds);
}
