#include "player/suite/catalog.h"
#include "common/error.h"
#include "common/suggest.h"
#include "player/history/stage.h"

#include <fnmatch.h>
#include <fts.h>

struct Catalog {
    const Config *config;
    char *folder; /* tests/ */
    GPtrArray *entries;
    GPtrArray *strays;   /* scripts elsewhere that were asked for by path */
    GHashTable *by_name; /* of both */
};

static void entry_free(void *data)
{
    CatalogEntry *entry = data;
    g_clear_pointer(&entry->script, script_free);
    g_clear_error(&entry->problem);
    g_free(entry->name);
    g_free(entry->path);
    g_free(entry);
}

/* What follows FOLDER/ in PATH, or NULL. */
static const char *under(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static CatalogEntry *add_entry(Catalog *catalog, GPtrArray *list, const char *path)
{
    CatalogEntry *entry = g_new0(CatalogEntry, 1);
    entry->path = g_strdup(path);
    entry->file = under(catalog->config->root, entry->path) ?: entry->path;
    const char *name = under(catalog->folder, path) ?: entry->file;
    entry->name = g_strndup(name, strlen(name) - strlen(".lua"));
    g_ptr_array_add(list, entry);
    if (!g_hash_table_contains(catalog->by_name, entry->name))
        g_hash_table_insert(catalog->by_name, entry->name, entry);
    return entry;
}

static bool holds_no_tests(const FTSENT *folder)
{
    return g_str_has_suffix(folder->fts_name, ".files") ||
           (folder->fts_level == 1 && g_str_equal(folder->fts_name, "lib"));
}

/* A link to nowhere may be to a folder of tests that was not checked out. */
static bool may_hide_tests(const FTSENT *node)
{
    return node->fts_info == FTS_DNR ||
           (node->fts_info == FTS_SLNONE && !strchr(node->fts_name, '.') && !holds_no_tests(node));
}

/* What cannot be read is listed too, so that it shows as an error instead of vanishing. */
static void add_tree(Catalog *catalog)
{
    FTS *tree = fts_open((char *[]){catalog->folder, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *node; tree && (node = fts_read(tree));) {
        bool is_folder = node->fts_info == FTS_D || node->fts_info == FTS_DP;
        if (node->fts_name[0] == '.' || (is_folder && holds_no_tests(node))) {
            fts_set(tree, node, FTS_SKIP);
        } else if (may_hide_tests(node)) {
            g_autofree char *unseen = g_build_filename(node->fts_path, "*.lua", NULL);
            add_entry(catalog, catalog->entries, unseen);
        } else if (!is_folder && g_str_has_suffix(node->fts_name, ".lua")) {
            add_entry(catalog, catalog->entries, node->fts_path);
        }
    }
    if (tree)
        fts_close(tree);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(CatalogEntry *const *)a)->name, (*(CatalogEntry *const *)b)->name);
}

Catalog *catalog_new(const Config *config)
{
    Catalog *catalog = g_new0(Catalog, 1);
    catalog->config = config;
    catalog->folder = g_build_filename(config->root, "tests", NULL);
    catalog->entries = g_ptr_array_new_with_free_func(entry_free);
    catalog->strays = g_ptr_array_new_with_free_func(entry_free);
    catalog->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    add_tree(catalog);
    g_ptr_array_sort(catalog->entries, compare_names);
    return catalog;
}

void catalog_free(Catalog *catalog)
{
    g_hash_table_unref(catalog->by_name);
    g_ptr_array_unref(catalog->entries);
    g_ptr_array_unref(catalog->strays);
    g_free(catalog->folder);
    g_free(catalog);
}

const GPtrArray *catalog_entries(const Catalog *catalog)
{
    return catalog->entries;
}

CatalogEntry *catalog_find(const Catalog *catalog, const char *name)
{
    return g_hash_table_lookup(catalog->by_name, name);
}

void catalog_load_entry(const Catalog *catalog, CatalogEntry *entry)
{
    if (entry->script || entry->problem)
        return;
    g_autofree char *side = g_strconcat(catalog->folder, "/", entry->name, ".files", NULL);
    entry->script = entry->unsaved
                        ? script_new(catalog->config, entry->name, entry->unsaved, side, &entry->problem)
                        : script_load(catalog->config, entry->path, &entry->problem);
}

char *catalog_suggest(const Catalog *catalog, const char *name)
{
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(catalog->by_name, NULL);
    return suggest_phrase(name, names);
}

/* By tag or by stage. A broken script's are unknown. It counts as tagged, or breaking it would drop it from
 * its sets. */
static void match_label(Catalog *catalog, const char *selector, GPtrArray *found)
{
    const char *colon = strchr(selector, ':'), *label = colon + 1 + strspn(colon + 1, " ");
    for (guint i = 0; i < catalog->entries->len; i++) {
        CatalogEntry *entry = catalog->entries->pdata[i];
        catalog_load_entry(catalog, entry);
        if (!entry->script ||
            (g_str_has_prefix(selector, "tag:")
                 ? g_strv_contains((const char *const *)entry->script->header.tags, label)
                 : g_strcmp0(stage_of(catalog->config, &entry->script->header), label) == 0))
            g_ptr_array_add(found, entry);
    }
}

static void match_script(Catalog *catalog, const char *path, GPtrArray *found)
{
    const char *inside = under(catalog->folder, path);
    g_autofree char *name = inside ? g_strndup(inside, strlen(inside) - strlen(".lua")) : NULL;
    CatalogEntry *entry = name ? catalog_find(catalog, name) : NULL;
    g_ptr_array_add(found, entry ? entry : add_entry(catalog, catalog->strays, path));
}

/* In a glob, `*` also crosses folders. Only the selector is a pattern, never the folder that it starts from.
 */
static void match_from(Catalog *catalog, const char *base, const char *selector, GPtrArray *found)
{
    g_autofree char *path = g_canonicalize_filename(selector, base);
    if (g_str_has_suffix(path, ".lua") && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        match_script(catalog, path, found);
        return;
    }
    const char *pattern = strpbrk(selector, "*?[") ? under(catalog->folder, path) : NULL;
    for (guint i = 0; i < catalog->entries->len; i++) {
        CatalogEntry *entry = catalog->entries->pdata[i];
        if (under(path, entry->path) ||
            (pattern && (fnmatch(pattern, entry->name, 0) == 0 ||
                         fnmatch(pattern, under(catalog->folder, entry->path), 0) == 0)))
            g_ptr_array_add(found, entry);
    }
}

static void match_place(Catalog *catalog, const char *selector, GPtrArray *found)
{
    g_autofree char *here = g_get_current_dir();
    const char *as_name[] = {catalog->folder, here, catalog->config->root};
    const char *as_path[] = {here, catalog->config->root, catalog->folder};
    bool is_path = selector[0] == '.' || g_str_has_suffix(selector, ".lua");
    guint before = found->len;
    for (size_t i = 0; i < G_N_ELEMENTS(as_name) && found->len == before; i++)
        match_from(catalog, is_path ? as_path[i] : as_name[i], selector, found);
}

bool catalog_match(Catalog *catalog, const char *selector, GPtrArray *found, GError **error)
{
    guint before = found->len;
    if (catalog_find(catalog, selector))
        g_ptr_array_add(found, catalog_find(catalog, selector));
    else if (g_str_has_prefix(selector, "tag:") || g_str_has_prefix(selector, "stage:"))
        match_label(catalog, selector, found);
    else if (*selector)
        match_place(catalog, selector, found);
    if (found->len > before)
        return true;
    g_autofree char *suggestion = catalog_suggest(catalog, selector);
    return FAIL(error, ERROR_USAGE, "no test matches \"%s\"%s", selector, suggestion);
}
