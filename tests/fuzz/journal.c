/* A journal, all the way to the first version of its script, which must be Lua. */
#include "codegen/draft.h"
#include "recorder/recorder.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *path = fuzz_file(bytes, size);
    g_autoptr(Timeline) timeline = timeline_load(path, NULL);
    if (!timeline)
        return 0;
    g_autoptr(Draft) draft =
        draft_new(fuzz_config(), path, timeline, actions_merge(fuzz_config(), timeline), NULL, NULL);
    g_autoptr(Rendering) rendering = draft_render(draft, "Title", NULL, false);
    fuzz_assert_lua(g_strdup(rendering->source), "the generator");
    return 0;
}
