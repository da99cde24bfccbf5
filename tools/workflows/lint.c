#include "tools/workflows/lint_rules.h"

#include "common/files.h"
#include "common/script/keys.h"
#include "common/script/slips.h"
#include "common/text_file.h"

static void add_diagnostic(Linter *linter, const char *file, Span where, bool is_error, char *message)
{
    Diagnostic diagnostic = {g_strdup(file), MAX(where.line, 1), MAX(where.column, 1), is_error, message};
    g_array_append_val(linter->diagnostics, diagnostic);
}

void lint_error(const Unit *unit, const Node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_diagnostic(unit->linter, unit->file, node->span, true, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void lint_warning(const Unit *unit, const Node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_diagnostic(unit->linter, unit->file, node->span, false, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

/* MESSAGE may begin with FILE and a line, which a diagnostic has apart. */
static void add_error(Linter *linter, const char *file, char *message)
{
    char *words = message;
    Span where = {0};
    if (g_str_has_prefix(words, file) && words[strlen(file)] == ':')
        where.line = (int)strtol(words + strlen(file) + 1, &words, 10);
    add_diagnostic(linter, file, where, true, g_strdup(words + strspn(words, ": ")));
}

/* The player's words for it are the better ones, and the parser knows the column. */
static void add_syntax_error(const Unit *unit, const char *source, Span where, const GError *error)
{
    lua_State *L = sandbox_lua(runtime_sandbox(unit->linter->runtime));
    Fault fault = {0};
    if (!sandbox_load(L, "script.lua", source, &fault) && !strstr(fault.message, "curly"))
        g_clear_pointer(&fault.message, g_free);
    lua_settop(L, 0);
    add_diagnostic(unit->linter, unit->file, where, true, fault.message ?: g_strdup(error->message));
}

/* UNSAVED, unless NULL, stands for what is at PATH. */
static Unit *unit_load(Linter *linter, const char *path, const char *file, const char *unsaved)
{
    Unit *unit = g_new(Unit, 1);
    *unit = (Unit){linter, g_strdup(file)};
    g_autoptr(GError) error = NULL;
    g_autofree char *source = unsaved ? g_strdup(unsaved) : source_read(path, file, &error);
    Span where;
    if (!source)
        add_error(linter, file, error->message);
    else if (!(unit->syntax = syntax_parse(source, &where, &error)))
        add_syntax_error(unit, source, where, error);
    return unit;
}

static void unit_free(void *data)
{
    Unit *unit = data;
    syntax_free(unit->syntax);
    g_free(unit->file);
    g_free(unit->side);
    g_free(unit);
}

/* A test with the modules that it uses. */
typedef struct Program {
    GPtrArray *units;
    GHashTable *globals;
    bool has_check;
    bool is_unclear; /* it may load a module that cannot be read here */
} Program;

static Unit *module_for(const Unit *unit, const Node *name)
{
    Linter *linter = unit->linter;
    g_autofree char *file = source_module_file(node_string(name));
    g_autofree char *named = g_build_filename(linter->config->root, file, NULL);
    g_autofree char *path = file_inside(linter->config->root, named);
    if (!path) {
        lint_error(unit, name, "the project has no file %s", file);
        return NULL;
    }
    Unit *module = g_hash_table_lookup(linter->modules, file);
    if (!module) {
        module = unit_load(linter, path, file, NULL);
        g_hash_table_insert(linter->modules, module->file, module);
    }
    return module;
}

static bool is_assigned(const Node *name)
{
    const Node *statement = name->parent->parent;
    return statement && statement->kind == NODE_ASSIGN && node_child(statement, 0) == name->parent;
}

static void survey(Program *program, const Unit *unit, const Node *node)
{
    Call call = node_call(node);
    const Node *checks = call_checks(node);
    if (node_global(node) && is_assigned(node))
        g_hash_table_add(program->globals, (char *)node_global(node));
    if (call == CALL_EXPECT || call == CALL_ALWAYS)
        program->has_check |= !checks || checks->children->len > 0;
    program->has_check |= call == CALL_WAY_OUT || call == CALL_ASK;
    if (call != CALL_REQUIRE)
        return;
    Unit *module = node_string(node_child(node, 1)) ? module_for(unit, node_child(node, 1)) : NULL;
    if (!module || !module->syntax)
        program->is_unclear = true;
    else if (!g_ptr_array_find(program->units, module, NULL))
        g_ptr_array_add(program->units, module);
}

static void apply_rules(const Program *program, const Unit *unit)
{
    static void (*const rules[])(const Unit *, const Node *) = {
        lint_arguments, lint_checks, lint_paths, lint_references, lint_gm, lint_loop,
    };
    for (guint i = 0; i < unit->syntax->nodes->len; i++) {
        const Node *node = unit->syntax->nodes->pdata[i];
        if (!program->is_unclear)
            lint_name(unit, node, program->globals);
        for (size_t rule = 0; rule < G_N_ELEMENTS(rules); rule++)
            rules[rule](unit, node);
    }
    lint_steps(unit);
    g_autoptr(GArray) slips = slips_find(unit->syntax);
    for (guint i = 0; i < slips->len; i++) {
        const Slip *slip = &g_array_index(slips, Slip, i);
        add_diagnostic(unit->linter, unit->file, slip->span, true, g_strdup(slip->message));
    }
}

static void lint_program(Unit *script)
{
    g_autoptr(GPtrArray) units = g_ptr_array_new();
    g_autoptr(GHashTable) globals = g_hash_table_new(g_str_hash, g_str_equal);
    Program program = {units, globals};
    g_ptr_array_add(units, script);
    for (guint i = 0; i < units->len; i++) {
        const Unit *unit = units->pdata[i];
        for (guint j = 0; j < unit->syntax->nodes->len; j++)
            survey(&program, unit, unit->syntax->nodes->pdata[j]);
    }
    for (guint i = 0; i < units->len; i++)
        apply_rules(&program, units->pdata[i]);
    if (!program.has_check && !program.is_unclear)
        lint_error(script, node_child(script->syntax->root, -1) ?: script->syntax->root,
                   "the test checks nothing; add an expect { ... } with what should happen");
}

static bool has_error_since(const Linter *linter, guint first)
{
    for (guint i = first; i < linter->diagnostics->len; i++)
        if (g_array_index(linter->diagnostics, Diagnostic, i).is_error)
            return true;
    return false;
}

static void rehearse(Linter *linter, const CatalogEntry *entry)
{
    for (guint i = 0; i < MAX(g_strv_length(entry->script->header.cases), 1); i++) {
        ReplayOptions options = {.case_index = (int)i, .only_rehearses = true};
        g_autoptr(Replay) replay = replay_run(linter->config, entry->script, &options, NULL);
        if (replay->reason)
            add_error(linter, entry->file, replay->reason);
    }
}

static void lint_test(Linter *linter, CatalogEntry *entry)
{
    guint first = linter->diagnostics->len;
    Unit *script = unit_load(linter, entry->path, entry->file, entry->unsaved);
    script->side = g_strdup_printf("%.*s.files", (int)(strlen(entry->path) - strlen(".lua")), entry->path);
    if (script->syntax)
        lint_program(script);
    unit_free(script);
    /* Running the script without the game shows what no rule can. */
    if (has_error_since(linter, first))
        return;
    catalog_load_entry(linter->catalog, entry);
    if (entry->problem)
        add_error(linter, entry->file, entry->problem->message);
    else
        rehearse(linter, entry);
}

static void lint_console_key(Linter *linter, const char *key, const char *chord)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) presses = chord ? keys_parse(chord, &error) : NULL;
    if (!error)
        return;
    g_autofree char *path = g_build_filename(linter->config->root, CONFIG_FILE, NULL);
    g_autofree char *text = text_file_read(path, CONFIG_FILE, 1, NULL);
    g_auto(GStrv) lines = g_strsplit(text ?: "", "\n", -1);
    Span where = {0};
    for (int i = 0; lines[i] && !where.line; i++) {
        const char *name = strstr(lines[i], key), *value = name ? strstr(name, chord) : NULL;
        if (value)
            where = (Span){.line = i + 1, .column = (int)g_utf8_pointer_to_offset(lines[i], value) + 1};
    }
    add_diagnostic(linter, CONFIG_FILE, where, true,
                   g_strdup_printf("gm.console.%s: %s", key, error->message));
}

static void diagnostic_clear(void *diagnostic)
{
    g_free(((Diagnostic *)diagnostic)->file);
    g_free(((Diagnostic *)diagnostic)->message);
}

static int compare_diagnostics(const void *left, const void *right)
{
    const Diagnostic *a = left, *b = right;
    return strcmp(a->file, b->file) ?: a->line - b->line ?: a->column - b->column ?: strcmp(a->message, b->message);
}

/* A module is looked at once for each test that uses it. */
static void sort_uniquely(GArray *diagnostics)
{
    g_array_sort(diagnostics, compare_diagnostics);
    Diagnostic *all = (Diagnostic *)diagnostics->data;
    guint kept = 0;
    for (guint i = 0; i < diagnostics->len; i++) {
        Diagnostic next = all[i];
        if (kept > 0 && compare_diagnostics(&all[kept - 1], &next) == 0)
            continue;
        all[i] = all[kept];
        all[kept++] = next;
    }
    g_array_set_size(diagnostics, kept);
}

GArray *lint_tests(const Config *config, const Catalog *catalog, const GPtrArray *entries)
{
    Script nothing = {.file = "", .source = ""};
    g_autoptr(Runtime) runtime = runtime_new(config, &nothing, 0);
    g_autoptr(GHashTable) known_paths = lint_known_paths(config);
    g_autoptr(GHashTable) modules = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, unit_free);
    Linter linter = {config,      catalog, runtime,
                     known_paths, modules, g_array_new(FALSE, FALSE, sizeof(Diagnostic))};
    g_array_set_clear_func(linter.diagnostics, diagnostic_clear);
    lint_console_key(&linter, "open", config->console_open);
    lint_console_key(&linter, "submit", config->console_submit);
    lint_console_key(&linter, "close", config->console_close);
    for (guint i = 0; i < entries->len; i++)
        lint_test(&linter, entries->pdata[i]);
    sort_uniquely(linter.diagnostics);
    return linter.diagnostics;
}
