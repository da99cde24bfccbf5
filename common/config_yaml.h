/* YAML as people save it, as a tree whose nodes know their lines. Host only; for config.c.
 * Every error is ERROR_USAGE and starts with FILE:LINE. */
#pragma once
#include <glib.h>
#include <stdbool.h>
#include <yaml.h>

typedef struct Yaml {
    const char *file;
    yaml_document_t document;
    int visits; /* aliases let a small file stand for a huge tree */
} Yaml;

typedef struct YamlPair {
    const char *name;
    yaml_node_t *key, *value;
} YamlPair;

/* FILE is only for messages, and must outlive the result. */
Yaml *yaml_open(const char *file, const char *text, GError **error);
void yaml_close(Yaml *yaml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Yaml, yaml_close)

/* Sets ERROR to a message about NODE's line, and is false. */
bool yaml_fail(const Yaml *yaml, const yaml_node_t *node, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

int yaml_line(const yaml_node_t *node);

/* Whether NODE is missing, empty, ~ or null. */
bool yaml_is_null(const yaml_node_t *node);

/* A scalar's text; NULL for any other node. */
const char *yaml_text(const yaml_node_t *node);

/* The nodes of a sequence; any other node is a list of itself. */
GPtrArray *yaml_items(Yaml *yaml, yaml_node_t *node, GError **error);

/* The YamlPairs of a mapping, with `<<` merged in. A key that stands twice is an error. */
GArray *yaml_pairs(Yaml *yaml, yaml_node_t *mapping, GError **error);
