/* What the editor asks about the text that it holds: its steps, its mistakes, and edits. Nothing is saved. */
#include "common/script/syntax_steps.h"
#include "tools/studio/internal.h"
#include "tools/workflows/lint.h"
#include "tools/workflows/step_edits.h"
#include "tools/workflows/words.h"

enum { MAX_MATCHER_ARGUMENTS = 2 };

static char *text_of(const Syntax *syntax, Span span)
{
    return g_strndup(syntax->source + span.begin, span.end - span.begin);
}

static json_t *call_words(const Syntax *syntax, const Node *call)
{
    g_autofree char *lua = call ? text_of(syntax, call->span) : NULL;
    return json_take_text(lua ? words_for_call(lua) : NULL);
}

static json_t *literal_of(const Node *node)
{
    if (node_string(node))
        return json_text(node_string(node));
    return node && node->kind == NODE_LITERAL && value_is_number(&node->value)
               ? json_real(value_number(&node->value))
               : NULL;
}

static json_t *describe_check(const Syntax *syntax, const WrittenCheck *check)
{
    g_autofree char *lua = text_of(syntax, check->field->span);
    Call call = node_call(check->expected);
    bool is_text = !check->path && (call == CALL_SHOWS || call == CALL_HIDES);
    return json_pack("{si so ss* so*}", "line", check->field->span.line, "words",
                     json_take_text(words_for_check(lua)), "about",
                     check->path ? "value"
                     : is_text   ? "text"
                                 : NULL,
                     "value", literal_of(is_text ? node_child(check->expected, 1) : check->expected));
}

static json_t *describe_steps(const Syntax *syntax)
{
    g_autoptr(GArray) steps = syntax_steps(syntax);
    json_t *list = json_array();
    for (guint i = 0; i < steps->len; i++) {
        const WrittenStep *step = &g_array_index(steps, WrittenStep, i);
        json_t *checks = json_array();
        for (guint j = 0; j < step->checks->len; j++)
            json_array_append_new(checks,
                                  describe_check(syntax, &g_array_index(step->checks, WrittenCheck, j)));
        json_array_append_new(list, json_pack("{si so so}", "line", step->span.line, "words",
                                              call_words(syntax, step->action), "checks", checks));
    }
    return list;
}

/* What stands between the steps: comments on lines of their own, guards, and changes of player. */
static json_t *describe_remarks(const Syntax *syntax)
{
    json_t *list = json_array();
    int last_code_line = 0;
    for (guint i = 0; i < syntax->tokens->len; i++) {
        Token token = g_array_index(syntax->tokens, Token, i);
        if (token.kind == TOKEN_COMMENT && token.span.line > last_code_line)
            json_array_append_new(list, json_pack("{si so}", "line", token.span.line, "note",
                                                  json_take_text(text_of(syntax, token.span))));
        else if (token.kind != TOKEN_SPACE)
            last_code_line = token.span.line;
    }
    for (guint i = 0; i < syntax->nodes->len; i++) {
        const Node *node = syntax->nodes->pdata[i];
        Call call = node_call(node);
        if (call == CALL_GUARD || call == CALL_UNGUARD || call == CALL_PLAYER || call == CALL_CHECKPOINT)
            json_array_append_new(
                list, json_pack("{si so}", "line", node->span.line, "words", call_words(syntax, node)));
    }
    return list;
}

static Syntax *parse_request(const json_t *body, GError **error)
{
    Span where;
    Syntax *syntax = body ? syntax_parse(member_text(body, "source"), &where, error) : NULL;
    if (body && !syntax)
        g_prefix_error(error, "line %d: ", where.line);
    return syntax;
}

bool outline_make(HttpRequest *request, void *studio, GError **error)
{
    g_autoptr(Syntax) syntax = parse_request(http_json(request, error), error);
    return syntax && http_reply_json(request, STATUS_OK,
                                     json_pack("{so so}", "steps", describe_steps(syntax), "remarks",
                                               describe_remarks(syntax)));
}

static char *loosen(const Syntax *syntax, const json_t *body, GError **error)
{
    const json_t *given = json_object_get(body, "arguments");
    Value arguments[MAX_MATCHER_ARGUMENTS];
    size_t count = MIN(json_array_size(given), MAX_MATCHER_ARGUMENTS);
    for (size_t i = 0; i < count; i++) {
        const json_t *argument = json_array_get(given, i);
        arguments[i] = json_is_string(argument)
                           ? (Value){VALUE_STRING, .string = (char *)json_string_value(argument)}
                           : (Value){VALUE_FLOAT, .real = json_number_value(argument)};
    }
    return script_loosen_check(syntax, member_int(body, "step"), member_int(body, "check"),
                               member_text(body, "matcher"), arguments, count, error);
}

/* Without a `check` the step is deleted, and without a `matcher` the check is removed. */
bool outline_edit(HttpRequest *request, void *studio, GError **error)
{
    const json_t *body = http_json(request, error);
    g_autoptr(Syntax) syntax = parse_request(body, error);
    if (!syntax)
        return false;
    int step = member_int(body, "step");
    char *edited = !json_object_get(body, "check") ? script_delete_step(syntax, step, error)
                   : !json_object_get(body, "matcher")
                       ? script_remove_check(syntax, step, member_int(body, "check"), error)
                       : loosen(syntax, body, error);
    return edited && http_reply_json(request, STATUS_OK, json_pack("{so}", "source", json_take_text(edited)));
}

static json_t *lint_entry(const Config *config, const Catalog *catalog, CatalogEntry *entry)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    g_ptr_array_add(entries, entry);
    g_autoptr(GArray) diagnostics = lint_tests(config, catalog, entries);
    json_t *list = json_array();
    for (guint i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = &g_array_index(diagnostics, Diagnostic, i);
        json_array_append_new(list,
                              json_pack("{so si si sb so}", "file", json_text(diagnostic->file), "line",
                                        diagnostic->line, "column", diagnostic->column, "error",
                                        diagnostic->is_error, "message", json_text(diagnostic->message)));
    }
    return list;
}

bool outline_lint(HttpRequest *request, void *studio, GError **error)
{
    const json_t *body = http_json(request, error);
    g_autoptr(Config) config = body ? project_config(studio, error) : NULL;
    g_autofree char *name = config ? project_test_name(studio, http_argument(request, "name"), error) : NULL;
    if (!name)
        return false;
    g_autoptr(Catalog) catalog = catalog_new(config);
    CatalogEntry *entry = catalog_find(catalog, name);
    if (!entry)
        return HTTP_FAIL(error, STATUS_NOT_FOUND, "there is no test called %s", name);
    entry->unsaved = member_text(body, "source");
    return http_reply_json(request, STATUS_OK, lint_entry(config, catalog, entry));
}

bool outline_get_functions(HttpRequest *request, void *studio, GError **error)
{
    json_t *list = json_array();
    for (Call call = 0; call < CALL_COUNT; call++)
        json_array_append_new(list,
                              json_pack("{ss so ss}", "name", api[call].name, "signature",
                                        json_take_text(api_signature(&api[call])), "doc", api[call].doc));
    return http_reply_json(request, STATUS_OK, list);
}
