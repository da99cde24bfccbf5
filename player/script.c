/* Loading a script, and reading its header by running it as far as its first step. */
#include "common/error.h"
#include "common/sorting.h"
#include "common/text_file.h"
#include "player/runtime.h"

enum { DEFAULT_MAX_RETRIES = 3, MAX_CALLS_IN_HEADER = 100000 };

#define TESTS_FOLDER "tests/"
#define SCRIPT_SUFFIX ".lua"

static RetryScope read_retry_scope(const Term *test)
{
    const char *scope = term_string(test, "scope");
    if (!scope)
        return RETRY_NONE;
    return g_str_equal(scope, "step")   ? RETRY_STEP
           : g_str_equal(scope, "full") ? RETRY_FULL
                                        : RETRY_CHECKPOINT;
}

/* Each of the calls may be NULL. */
static Header header_read(const Config *config, const char *name, Term *const *calls)
{
    const Term *test = calls[CALL_TEST], *seed = term_field(test, "seed");
    const char *home = term_string(test, "home"), *stage = term_string(test, "stage");
    Header header = {
        .title = g_strdup(term_string(test, "title") ?: name),
        .description = g_strdup(term_string(test, "description")),
        .owner = g_strdup(term_string(test, "owner")),
        .tags = term_strings(test, "tags"),
        .depends = term_strings(test, "depends"),
        .args = term_strings(test, "args"),
        .env = term_strings(test, "env"),
        .home = home ? g_canonicalize_filename(home, config->root) : NULL,
        .players = term_int(test, "players", 1),
        .has_seed = seed != NULL,
        .seed = seed ? (uint64_t)seed->value.integer : DEFAULT_SEED,
        .settle_seconds = term_number(test, "settle", -1),
        .timeout_seconds = term_number(test, "timeout", -1),
        .hang_seconds = term_number(test, "hang", -1),
        .blocker = term_flag(test, "blocker") || g_strcmp0(stage, "blocker") == 0,
        .stage = g_strdup(stage),
        .retry_scope = read_retry_scope(test),
        .max_retries = read_retry_scope(test) ? term_int(test, "max_retries", DEFAULT_MAX_RETRIES) : 0,
        .known_bug = g_strdup(term_string(calls[CALL_KNOWN_BUG], "ticket")),
        .known_bug_expiry = g_strdup(term_string(calls[CALL_KNOWN_BUG], "expiry")),
        .cases = term_strings(calls[CALL_CASES], "cases"),
    };
    qsort(header.env, g_strv_length(header.env), sizeof *header.env, compare_strings);
    return header;
}

static void header_clear(Header *header)
{
    g_free(header->title);
    g_free(header->description);
    g_free(header->owner);
    g_strfreev(header->tags);
    g_strfreev(header->depends);
    g_strfreev(header->args);
    g_strfreev(header->env);
    g_free(header->home);
    g_free(header->stage);
    g_free(header->known_bug);
    g_free(header->known_bug_expiry);
    g_strfreev(header->cases);
}

static char *repeated_case(const Term *cases)
{
    g_auto(GStrv) names = term_strings(cases, "cases");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **name = names; *name; name++) {
        if (!g_hash_table_add(seen, *name))
            return g_strdup_printf("two cases are called \"%s\"", *name);
    }
    return NULL;
}

/* Keeps the header's calls in CALLS, by their kind. */
static void collect_header(Routine *routine, Term **calls, Fault *fault)
{
    for (int count = 0; !fault->message && count < MAX_CALLS_IN_HEADER; count++) {
        g_autoptr(Term) call = routine_next(routine, fault);
        if (!call || term_needs_game(call))
            return;
        if (!term_is(call, KIND_HEADER))
            continue;
        fault->location = call->location;
        if (calls[call->call]) {
            fault->message = g_strdup_printf("a script can have only one %s(...)", api[call->call].name);
            return;
        }
        fault->message = repeated_case(call);
        calls[call->call] = term_ref(call);
    }
}

static bool read_header(const Config *config, Script *script, GError **error)
{
    Term *calls[CALL_COUNT] = {NULL};
    Fault fault = {0};
    g_autoptr(Runtime) runtime = runtime_new(config, script, 0);
    g_autoptr(Routine) routine = routine_of_script(runtime, DEFAULT_SEED, &fault);
    if (routine)
        collect_header(routine, calls, &fault);
    script->header = header_read(config, script->name, calls);
    for (Call call = 0; call < CALL_COUNT; call++)
        term_unref(calls[call]);
    g_autofree char *message = fault.message;
    return !message || FAIL(error, ERROR_USAGE, "%s:%d: %s", fault.location.file ?: script->file,
                            MAX(fault.location.line, 1), message);
}

static Script *script_make(const Config *config, const char *name, const char *file, const char *source,
                           const char *side, GError **error)
{
    g_autoptr(Script) script = g_new0(Script, 1);
    *script = (Script){g_strdup(name), g_strdup(file), g_strdup(side), g_strdup(source)};
    return read_header(config, script, error) ? g_steal_pointer(&script) : NULL;
}

static const char *skip_prefix(const char *text, const char *prefix)
{
    return g_str_has_prefix(text, prefix) ? text + strlen(prefix) : text;
}

Script *script_new(const Config *config, const char *name, const char *source, const char *side,
                   GError **error)
{
    g_autofree char *file = g_strconcat(TESTS_FOLDER, name, SCRIPT_SUFFIX, NULL);
    return script_make(config, name, file, skip_prefix(source, BYTE_ORDER_MARK), side, error);
}

static char *without_suffix(const char *path)
{
    return g_strndup(path,
                     strlen(path) - (g_str_has_suffix(path, SCRIPT_SUFFIX) ? strlen(SCRIPT_SUFFIX) : 0));
}

Script *script_load(const Config *config, const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *root = g_strconcat(config->root, "/", NULL);
    const char *file = skip_prefix(absolute, root);
    g_autofree char *source = source_read(absolute, file, error);
    if (!source)
        return NULL;
    g_autofree char *name =
        without_suffix(file == absolute ? strrchr(file, '/') + 1 : skip_prefix(file, TESTS_FOLDER));
    g_autofree char *stem = without_suffix(absolute);
    g_autofree char *side = g_strconcat(stem, ".files", NULL);
    return script_make(config, name, file, source, side, error);
}

void script_free(Script *script)
{
    if (!script)
        return;
    header_clear(&script->header);
    g_free(script->name);
    g_free(script->file);
    g_free(script->side);
    g_free(script->source);
    g_free(script);
}
