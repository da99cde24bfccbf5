/* The scripts of a project, and choosing among them. Host only; for one thread. */
#pragma once
#include "player/replay.h"

typedef struct CatalogEntry {
    char *name;
    char *path;          /* absolute */
    const char *file;    /* as messages name it: relative to the project, if inside it */
    const char *unsaved; /* an editor's text, read instead of the file; NULL unless the caller sets it */
    Script *script;      /* after catalog_load_entry(), this or `problem` is set */
    GError *problem;
} CatalogEntry;

typedef struct Catalog Catalog;

/* Lists every .lua file under tests/, except side files, hidden files and the modules in tests/lib/.
 * CONFIG must outlive the catalog, which owns its entries. */
Catalog *catalog_new(const Config *config);
void catalog_free(Catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)

/* CatalogEntry, by name. */
const GPtrArray *catalog_entries(const Catalog *catalog);

/* The entry called NAME, or NULL. */
CatalogEntry *catalog_find(const Catalog *catalog, const char *name);

/* Reads its script, once. */
void catalog_load_entry(const Catalog *catalog, CatalogEntry *entry);

/* Adds the entries that SELECTOR means to FOUND. It is a name, a folder under tests/, a glob of names,
 * `tag:NAME`, `stage:NAME`, or the path of a script or a folder, from the working directory or from the
 * project's. Fails if it means none. */
bool catalog_match(Catalog *catalog, const char *selector, GPtrArray *found, GError **error);

/* `; did you mean "NAME"?`, or an empty string. The caller frees it. */
char *catalog_suggest(const Catalog *catalog, const char *name);
