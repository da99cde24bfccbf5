/* A retake.yaml. */
#include "common/config.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree char *text = g_strndup((const char *)bytes, size);
    config_free(config_parse("/project", text, NULL));
    return 0;
}
