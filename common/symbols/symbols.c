#include "common/symbols/symbols.h"

#include "common/error.h"
#include "common/symbols/lookup.h"
#include "common/symbols/narrow.h"
#include "common/symbols/stated_type.h"

#include <sys/stat.h>

enum { MAX_CACHED_PLANS = 64, MAX_ENTRY_LENGTH = 512 };

static const Limits limits = {
    .pointers = 3, .vectors = 3, .array_values = 8192, .struct_values = PLAN_MAX_VALUES};

#define ENTRY_PATTERN                                                  \
    "^(?<whole>(?<root>((?<file>[^:]+\\.(c|cc|cpp|cxx|C|h|hpp)):)?"    \
    "(?<name>[^.\\[:\\s]+(::[^.\\[:\\s]+)*))(?<path>[.\\[][^:\\s]*)?)" \
    "(\\s*:\\s*(?<type>[^:\\s].*))?$"

/* A plan for any process of one build: each root's address is an offset into one of the modules. */
typedef struct Resolved {
    GBytes *plan;
    GArray *root_modules;
} Resolved;

static void resolved_free(void *data)
{
    Resolved *resolved = data;
    g_bytes_unref(resolved->plan);
    g_array_unref(resolved->root_modules);
    g_free(resolved);
}

/* NULL if the entry does not have that part. */
static char *part_of(const GMatchInfo *entry, const char *name)
{
    g_autofree char *part = g_match_info_fetch_named(entry, name);
    return part && *part ? g_steal_pointer(&part) : NULL;
}

static TypeId type_for(Builder *builder, GPtrArray *modules, Variable variable, const GMatchInfo *entry,
                       GError **error)
{
    g_autofree char *whole = part_of(entry, "whole");
    g_autofree char *root = part_of(entry, "root");
    g_autofree char *stated = part_of(entry, "type");
    TypeRef type;
    if (stated && g_str_equal(whole, root))
        return stated_type(builder, stated, variable.symbol, error);
    if (stated)
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE, "only a whole variable can be given a type");
    else if (lookup_type(modules, variable, &type))
        return narrow(builder, type, whole, whole + strlen(root), error);
    else
        g_set_error(error, RETAKE_ERROR, ERROR_USAGE,
                    "there is no debug information for it; build the game with -g, or state the type of its "
                    "%" G_GUINT64_FORMAT " bytes, as in `%s: %s`",
                    variable.symbol->size, root, stated_type_guess(variable.symbol) ?: "TYPE");
    return NO_TYPE;
}

static bool add_entry(Builder *builder, GArray *root_modules, GPtrArray *modules, const char *text,
                      GError **error)
{
    g_autoptr(GRegex) pattern = g_regex_new(ENTRY_PATTERN, 0, 0, NULL);
    g_autoptr(GMatchInfo) entry = NULL;
    if (strlen(text) > MAX_ENTRY_LENGTH || !g_regex_match(pattern, text, 0, &entry))
        return FAIL(error, ERROR_USAGE,
                    "expected a name such as `hero`, `players[0].health`, `file.c:count` or `score: int`");
    g_autofree char *file = part_of(entry, "file");
    g_autofree char *name = part_of(entry, "name");
    g_autofree char *root = part_of(entry, "root");
    Variable variable;
    if (!lookup_variable(modules, file, name, &variable, error))
        return false;
    TypeId type = type_for(builder, modules, variable, entry, error);
    if (type == NO_TYPE)
        return false;
    builder_root(builder, root, module_offset_of(modules->pdata[variable.module], variable.symbol), type);
    g_array_append_val(root_modules, variable.module);
    return true;
}

static Resolved *resolve(GPtrArray *modules, char *const *entries, GError **error)
{
    g_autoptr(Builder) builder = builder_new(limits);
    g_autoptr(GArray) root_modules = g_array_new(false, false, sizeof(guint));
    for (char *const *entry = entries; *entry; entry++) {
        if (!add_entry(builder, root_modules, modules, *entry, error)) {
            g_prefix_error(error, "state.symbols: %.*s: ", MAX_ENTRY_LENGTH, *entry);
            return NULL;
        }
    }
    Resolved resolved = {builder_finish(builder), g_steal_pointer(&root_modules)};
    return g_memdup2(&resolved, sizeof resolved);
}

static GBytes *relocate(const Resolved *resolved, GPtrArray *modules)
{
    size_t size;
    const void *original = g_bytes_get_data(resolved->plan, &size);
    PlanHeader *header = g_memdup2(original, size);
    PlanRoot *roots = (PlanRoot *)(header + 1);
    for (guint i = 0; i < header->root_count; i++)
        roots[i].address += ((Module *)modules->pdata[g_array_index(resolved->root_modules, guint, i)])->base;
    return g_bytes_new_take(header, size);
}

/* Equal only for the same entries in the same files. */
static char *cache_key(GPtrArray *modules, char *const *entries)
{
    GString *key = g_string_new(NULL);
    for (guint i = 0; i < modules->len; i++) {
        const char *path = ((Module *)modules->pdata[i])->path;
        struct stat file = {0};
        stat(path, &file);
        g_string_append_printf(key, "%s %ju %jd.%ld\n", path, (uintmax_t)file.st_ino,
                               (intmax_t)file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
    }
    for (char *const *entry = entries; *entry; entry++)
        g_string_append_printf(key, "%s\n", *entry);
    return g_string_free(key, false);
}

GBytes *symbols_plan(GPid pid, char *const *entries, GError **error)
{
    static GMutex lock;
    static GHashTable *cache; /* cache_key() -> Resolved */
    if (!entries[0])
        return g_bytes_new(NULL, 0);
    g_autoptr(GPtrArray) modules = modules_of_process(pid, error);
    if (!modules)
        return NULL;
    g_autofree char *key = cache_key(modules, entries);

    /* Held while resolving, so that sessions that start together do the work once. */
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    cache = cache ?: g_hash_table_new_full(g_str_hash, g_str_equal, g_free, resolved_free);
    Resolved *resolved = g_hash_table_lookup(cache, key);
    if (!resolved && (resolved = resolve(modules, entries, error))) {
        if (g_hash_table_size(cache) >= MAX_CACHED_PLANS)
            g_hash_table_remove_all(cache);
        g_hash_table_insert(cache, g_steal_pointer(&key), resolved);
    }
    return resolved ? relocate(resolved, modules) : NULL;
}
