/* retake.yaml as a JSON Schema, for editors. Host only. */
#pragma once
#include <jansson.h>

/* The caller owns the result. */
json_t *config_schema(void);
