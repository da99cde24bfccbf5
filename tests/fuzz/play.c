/* A .play side file. What is read must read the same once it is written again. */
#include "common/script/play.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autoptr(Play) play = play_load(fuzz_file(bytes, size), NULL);
    if (!play)
        return 0;
    g_autofree char *text = play_format(play);
    g_autoptr(GError) error = NULL;
    g_autoptr(Play) again = play_load(fuzz_file(text, strlen(text)), &error);
    g_assert_no_error(error);
    g_autofree char *text_again = play_format(again);
    g_assert_cmpstr(text, ==, text_again);
    return 0;
}
