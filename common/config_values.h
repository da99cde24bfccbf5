/* The fields of a Config, by the type of their key. Host only; for config.c. */
#pragma once
#include "common/config_keys.h"
#include "common/config_yaml.h"

/* Makes a list or a table empty instead of NULL. */
void config_value_init(Config *config, const ConfigKey *key);
void config_value_clear(Config *config, const ConfigKey *key);

/* Replaces KEY's field with NODE's value, or says what is wrong with it. */
bool config_value_read(Config *config, const ConfigKey *key, Yaml *yaml, yaml_node_t *node, GError **error);
