/* A journal, into the timeline from which scripts are made. */
#include "common/journal.h"
#include "common/timeline.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autoptr(Timeline) timeline = timeline_new();
    journal_parse("input", (const char *)bytes, size, timeline_add, timeline, NULL);
    return 0;
}
