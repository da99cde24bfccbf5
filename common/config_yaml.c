#include "common/config_yaml.h"
#include "common/error.h"

enum { MAX_DEPTH = 32, MAX_ANCHORS = 1000, MAX_VISITS = 500000, TAB_WIDTH = 8 };

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

/* YAML forbids tabs in indentation, but editors put them there. */
static GString *expand_indentation(const char *text)
{
    GString *expanded = g_string_new(NULL);
    size_t line_start = 0;
    bool in_indentation = true;
    for (const char *c = text; *c; c++) {
        if (*c == '\t' && in_indentation) {
            int column = (int)(expanded->len - line_start);
            g_string_append_printf(expanded, "%*s", TAB_WIDTH - column % TAB_WIDTH, "");
            continue;
        }
        g_string_append_c(expanded, *c);
        in_indentation = *c == '\n' || (in_indentation && (*c == ' ' || *c == '-'));
        if (*c == '\n')
            line_start = expanded->len;
    }
    return expanded;
}

/* How wide a tab is then matters, and only the editor knows. */
static bool mixes_indentation(const char *text)
{
    return g_regex_match_simple("^ *\t[ \t]*[^#\\s]", text, G_REGEX_MULTILINE | G_REGEX_RAW, 0) &&
           g_regex_match_simple("^ +[^#\\s]", text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

static void start_parser(yaml_parser_t *parser, const GString *text)
{
    yaml_parser_initialize(parser);
    yaml_parser_set_input_string(parser, (const unsigned char *)text->str, text->len);
}

static bool fail_syntax(const char *file, const GString *text, const yaml_parser_t *parser, GError **error)
{
    size_t line = parser->problem_mark.line + 1;
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < MIN(parser->problem_offset, text->len); i++)
            line += text->str[i] == '\n';
        return FAIL(error, ERROR_USAGE, "%s:%zu: %s; save the file as UTF-8 text", file, line,
                    parser->problem);
    }
    /* libyaml's words for these two do not make a sentence, or name the wrong cause. */
    if (parser->context && strstr(parser->context, "duplicate anchor"))
        return FAIL(error, ERROR_USAGE, "%s:%zu: an anchor of this name is already on line %zu", file, line,
                    parser->context_mark.line + 1);
    if (strstr(parser->context ?: parser->problem, " alias"))
        return FAIL(error, ERROR_USAGE,
                    "%s:%zu: no anchor has the name after this *; put a pattern in quotes", file, line);
    if (parser->context)
        return FAIL(error, ERROR_USAGE, "%s:%zu: %s, %s that starts on line %zu", file, line, parser->problem,
                    parser->context, parser->context_mark.line + 1);
    return FAIL(error, ERROR_USAGE, "%s:%zu: %s", file, line, parser->problem);
}

typedef struct Shape {
    int depth, anchors, documents;
    bool is_mixed;
} Shape;

static const char *scalar_problem(const yaml_event_t *event)
{
    const char *value = (const char *)event->data.scalar.value;
    gunichar first = g_utf8_get_char(value);
    if (event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && first >= 0x2018 && first <= 0x201e)
        return "curly quotes do not quote; use straight ones (\")";
    if (event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && (first == 0xa0 || strstr(value, ":\u00a0")))
        return "a no-break space does not indent or separate; use a plain one";
    return strlen(value) == event->data.scalar.length ? NULL : "a value cannot hold a NUL character";
}

static const char *event_problem(const yaml_event_t *event, Shape *shape)
{
    switch (event->type) {
    case YAML_DOCUMENT_START_EVENT:
        return ++shape->documents > 1 ? "a second document starts here; the file can hold only one" : NULL;
    case YAML_SCALAR_EVENT:
        shape->anchors += event->data.scalar.anchor != NULL;
        if (shape->is_mixed && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
            event->end_mark.line > event->start_mark.line)
            return "the next line is read as more of this value";
        return scalar_problem(event);
    case YAML_SEQUENCE_START_EVENT:
    case YAML_MAPPING_START_EVENT:
        shape->anchors +=
            (event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                     : event->data.sequence_start.anchor) != NULL;
        return ++shape->depth > MAX_DEPTH ? "lists and mappings are nested too deeply" : NULL;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        shape->depth--;
        return NULL;
    default:
        return NULL;
    }
}

/* Comes before loading, whose time is quadratic in both depth and anchors. */
static bool check_shape(const char *file, const GString *text, bool is_mixed, GError **error)
{
    g_auto(yaml_parser_t) parser;
    start_parser(&parser, text);
    for (Shape shape = {.is_mixed = is_mixed};;) {
        g_auto(yaml_event_t) event;
        if (!yaml_parser_parse(&parser, &event))
            return fail_syntax(file, text, &parser, error);
        if (event.type == YAML_STREAM_END_EVENT)
            return true;
        const char *problem = event_problem(&event, &shape);
        if (shape.anchors > MAX_ANCHORS)
            problem = "there are too many anchors";
        if (problem)
            return FAIL(error, ERROR_USAGE, "%s:%zu: %s", file, event.start_mark.line + 1, problem);
    }
}

Yaml *yaml_open(const char *file, const char *text, GError **error)
{
    g_autoptr(GString) expanded = expand_indentation(text);
    bool is_mixed = strchr(text, '\t') && mixes_indentation(text);
    g_autoptr(GError) problem = NULL;
    if (!check_shape(file, expanded, is_mixed, &problem)) {
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "%s%s", problem->message,
                    is_mixed ? "; some lines are indented with tabs and others with spaces" : "");
        return NULL;
    }
    g_auto(yaml_parser_t) parser;
    start_parser(&parser, expanded);
    g_autoptr(Yaml) yaml = g_new0(Yaml, 1);
    yaml->file = file;
    if (!yaml_parser_load(&parser, &yaml->document)) {
        fail_syntax(file, expanded, &parser, error);
        return NULL;
    }
    return g_steal_pointer(&yaml);
}

void yaml_close(Yaml *yaml)
{
    yaml_document_delete(&yaml->document);
    g_free(yaml);
}

int yaml_line(const yaml_node_t *node)
{
    return node ? (int)node->start_mark.line + 1 : 1;
}

bool yaml_fail(const Yaml *yaml, const yaml_node_t *node, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return FAIL(error, ERROR_USAGE, "%s:%d: %s", yaml->file, yaml_line(node), cause);
}

const char *yaml_text(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

bool yaml_is_null(const yaml_node_t *node)
{
    static const char *const spellings[] = {"", "~", "null", "Null", "NULL", NULL};
    return !node || (yaml_text(node) && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                     g_strv_contains(spellings, yaml_text(node)));
}

/* A long text counts as many visits, since whoever visits it copies it. */
static yaml_node_t *visit(Yaml *yaml, int index, GError **error)
{
    yaml_node_t *node = yaml_document_get_node(&yaml->document, index);
    yaml->visits += 1 + (yaml_text(node) ? (int)node->data.scalar.length / 64 : 0);
    if (yaml->visits <= MAX_VISITS)
        return node;
    yaml_fail(yaml, node, error, "its aliases make the file stand for more than %d values", MAX_VISITS);
    return NULL;
}

GPtrArray *yaml_items(Yaml *yaml, yaml_node_t *node, GError **error)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    if (node->type != YAML_SEQUENCE_NODE) {
        g_ptr_array_add(items, node);
        return g_steal_pointer(&items);
    }
    for (int *index = node->data.sequence.items.start; index < node->data.sequence.items.top; index++) {
        yaml_node_t *item = visit(yaml, *index, error);
        if (!item)
            return NULL;
        g_ptr_array_add(items, item);
    }
    return g_steal_pointer(&items);
}

/* The pairs of one mapping and of those that it merges; the first with a name wins. */
typedef struct Merge {
    Yaml *yaml;
    GArray *pairs;
    GHashTable *names;
    int depth;
} Merge;

static bool merge_mapping(Merge *merge, yaml_node_t *mapping, GError **error);

static bool merge_sources(Merge *merge, const YamlPair *pair, GError **error)
{
    if (++merge->depth > MAX_DEPTH)
        return yaml_fail(merge->yaml, pair->key, error, "`<<` merges itself, or too long a chain of aliases");
    g_autoptr(GPtrArray) sources = yaml_items(merge->yaml, pair->value, error);
    for (guint i = 0; sources && i < sources->len; i++) {
        yaml_node_t *source = sources->pdata[i];
        if (source->type != YAML_MAPPING_NODE)
            return yaml_fail(merge->yaml, pair->key, error, "`<<` can merge only mappings");
        if (!merge_mapping(merge, source, error))
            return false;
    }
    merge->depth--;
    return sources != NULL;
}

static bool merge_mapping(Merge *merge, yaml_node_t *mapping, GError **error)
{
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    YamlPair sources = {0};
    for (yaml_node_pair_t *at = mapping->data.mapping.pairs.start; at < mapping->data.mapping.pairs.top;
         at++) {
        YamlPair pair = {.key = visit(merge->yaml, at->key, error)};
        pair.value = pair.key ? visit(merge->yaml, at->value, error) : NULL;
        if (!pair.value)
            return false;
        pair.name = yaml_text(pair.key);
        if (!pair.name)
            return yaml_fail(merge->yaml, pair.key, error, "a key must be a word, not a list or a mapping");
        const yaml_node_t *first = g_hash_table_lookup(own, pair.name);
        if (first)
            return yaml_fail(merge->yaml, pair.key, error, "\"%s\" is already set on line %d", pair.name,
                             yaml_line(first));
        g_hash_table_insert(own, (char *)pair.name, pair.key);
        if (g_str_equal(pair.name, "<<"))
            sources = pair;
        else if (g_hash_table_add(merge->names, (char *)pair.name))
            g_array_append_val(merge->pairs, pair);
    }
    return !sources.key || merge_sources(merge, &sources, error);
}

GArray *yaml_pairs(Yaml *yaml, yaml_node_t *mapping, GError **error)
{
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(YamlPair));
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    Merge merge = {.yaml = yaml, .pairs = pairs, .names = names};
    return merge_mapping(&merge, mapping, error) ? g_steal_pointer(&pairs) : NULL;
}
