/* What a script names outside itself: side files, saves, other tests and the game's state paths. */
#include "common/journal.h"
#include "common/script/play.h"
#include "common/suggest.h"
#include "tools/workflows/lint_rules.h"

#include <fts.h>
#include <sys/stat.h>

enum { MAX_JOURNAL_BYTES = 64 << 20 }; /* in all; older recordings are left unread */

static const char *const SIDE_SUFFIXES[CALL_NONE + 1] = {
    [CALL_PLAY] = PLAY_SUFFIX,
    [CALL_GM_FUNCTION] = ".gm.lua",
    [CALL_LOOKS_LIKE] = ".png",
    [CALL_PICTURE] = ".png",
};

static void lint_side_file(const Unit *unit, const Node *name, Call call)
{
    if (!SIDE_SUFFIXES[call] || !unit->side || !node_string(name) || strchr(node_string(name), '/'))
        return;
    g_autofree char *path = g_strconcat(unit->side, "/", node_string(name), SIDE_SUFFIXES[call], NULL);
    g_autoptr(GError) error = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        lint_error(unit, name, "the side file %.*s.files/%s is missing",
                   (int)(strlen(unit->file) - strlen(".lua")), unit->file, strrchr(path, '/') + 1);
    else if (call == CALL_PLAY)
        play_free(play_load(path, &error));
    if (error)
        lint_error(unit, name, "%s", error->message + strlen(unit->side) + 1);
}

static void lint_header(const Unit *unit, const Node *test)
{
    const Node *home = call_option(test, "home"), *depends = call_option(test, "depends");
    g_autofree char *path =
        node_string(home) ? g_canonicalize_filename(node_string(home), unit->linter->config->root) : NULL;
    if (path && !g_file_test(path, G_FILE_TEST_IS_DIR))
        lint_error(unit, home, "there is no folder %s", node_string(home));
    for (guint i = 0; depends && depends->kind == NODE_TABLE && i < depends->children->len; i++) {
        const Node *name = node_child(depends->children->pdata[i], -1);
        if (!node_string(name) || catalog_find(unit->linter->catalog, node_string(name)))
            continue;
        g_autofree char *suggestion = catalog_suggest(unit->linter->catalog, node_string(name));
        lint_error(unit, name, "\"%s\" is no test%s", node_string(name), suggestion);
    }
}

void lint_references(const Unit *unit, const Node *node)
{
    Call call = node_call(node);
    if (call == CALL_TEST)
        lint_header(unit, node);
    else
        lint_side_file(unit, node_child(node, 1), call);
}

/* PATH with # for each number or {me}, and for no client in particular. The caller frees it. */
static char *shape_of(const char *path)
{
    path = path_without_client(path);
    GString *shape = g_string_new(NULL);
    while (*path) {
        size_t length =
            *path == '{' && strchr(path, '}') ? strcspn(path, "}") + 1 : strspn(path, G_CSET_DIGITS);
        g_string_append_c(shape, length ? '#' : *path);
        path += MAX(length, 1);
    }
    return g_string_free(shape, FALSE);
}

/* KNOWN maps the shape of each path, and of each of its parents, to a path of that shape. */
static void note_path(const Event *event, void *known)
{
    if (event->kind != EVENT_CHANGE || strchr(event->change.path, ':'))
        return;
    g_autofree char *path = g_strdup(event->change.path);
    for (char *end = path + strlen(path); end > path; end--) {
        if (*end != '\0' && *end != '.' && *end != '[')
            continue;
        *end = '\0';
        g_autofree char *shape = shape_of(path);
        if (g_hash_table_contains(known, shape))
            return;
        g_hash_table_insert(known, g_steal_pointer(&shape), g_strdup(path));
    }
}

static int compare_newest(const FTSENT **a, const FTSENT **b)
{
    time_t first = (*a)->fts_statp->st_mtime, second = (*b)->fts_statp->st_mtime;
    return first != second ? (first > second ? -1 : 1) : strcmp((*a)->fts_name, (*b)->fts_name);
}

GHashTable *lint_known_paths(const Config *config)
{
    GHashTable *known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *folder = g_build_filename(config->root, ".retake", NULL);
    FTS *tree = fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, compare_newest);
    off_t bytes = 0;
    for (FTSENT *file; tree && bytes < MAX_JOURNAL_BYTES && (file = fts_read(tree));) {
        if (file->fts_info != FTS_F || !g_str_has_suffix(file->fts_name, ".journal"))
            continue;
        bytes += file->fts_statp->st_size;
        journal_read(file->fts_path, note_path, known, NULL);
    }
    if (tree)
        fts_close(tree);
    return known;
}

/* A path that no recording has may simply be new, so only a near miss is worth a word. */
static void lint_path(const Unit *unit, const Node *literal)
{
    GHashTable *known = unit->linter->known_paths;
    g_autofree char *shape = node_string(literal) ? shape_of(node_string(literal)) : NULL;
    if (!shape || g_hash_table_contains(known, shape))
        return;
    g_autofree const char **shapes = (const char **)g_hash_table_get_keys_as_array(known, NULL);
    const char *closest = suggest_closest(shape, shapes);
    if (closest)
        lint_warning(unit, literal, "no recording has the path \"%s\"; did you mean \"%s\"?",
                     node_string(literal), (char *)g_hash_table_lookup(known, closest));
}

void lint_paths(const Unit *unit, const Node *node)
{
    Call call = node_call(node);
    const Node *checks = call_checks(node);
    for (guint i = 0; checks && i < checks->children->len; i++)
        lint_path(unit, node_child(checks->children->pdata[i], -2));
    if (call == CALL_STATE)
        lint_path(unit, node_child(node, 1));
    for (int i = 1; (call == CALL_GUARD || call == CALL_UNGUARD) && node_child(node, i); i++)
        if (!strpbrk(node_string(node_child(node, i)) ?: "", "*{"))
            lint_path(unit, node_child(node, i));
}
