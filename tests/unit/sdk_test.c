#include "tests/support/probe.h"
#include "tests/support/unit.h"

TEST(what_is_no_longer_published_is_absent)
{
    g_autoptr(Session) session = probe_start("sdk_user");
    probe_run(session, 1);
    ck_assert_int_eq(probe_int(session, "bag[2].count"), 2);
    probe_run(session, 1);
    ck_assert(probe_has(session, "bag[0].count"));
    ck_assert(!probe_has(session, "bag[2].count"));
}

TEST(the_last_256_events_stay)
{
    g_autoptr(Session) session = probe_start("sdk_user");
    probe_run(session, 6);
    ck_assert_int_eq(probe_int(session, "events.hits.count"), 300);
    ck_assert_int_eq(probe_int(session, "events.hits[45].amount"), 45);
    ck_assert(!probe_has(session, "events.hits[44].amount"));
}

TEST(a_secret_field_keeps_its_text)
{
    g_autoptr(Session) session = probe_start("sdk_user");
    ck_assert_int_eq(probe_await(session, "ui.pin.filled")->integer, 1);
    ck_assert(!probe_has(session, "ui.pin.text"));
}

static char *output_of(const char *command)
{
    char *output = NULL;
    int status;
    ck_assert(g_spawn_sync(NULL, (char *[]){"/bin/sh", "-c", (char *)command, NULL}, NULL, 0, NULL, NULL,
                           &output, NULL, &status, NULL));
    ck_assert_int_eq(status, 0);
    return output;
}

TEST(without_retake_it_is_inert_and_has_no_gm_route)
{
    g_autofree char *output = output_of("'" BUILD_DIR "/tests/programs/sdk_user' ask");
    ck_assert_str_eq(output, "0 0\n");
}

TEST(one_define_removes_it_from_c_and_cpp)
{
    g_autofree char *output = output_of(
        "for flags in '-xc -std=c99' '-xc++ -std=c++11' '-xc++ -DRETAKE_DISABLE'; do"
        " echo 'void f(void) { retake_int(\"gold\", 1); }' | cc $flags -O1 -Wall -Wextra -Wpedantic -Werror"
        " -include '" SOURCE_DIR "/common/sdk/retake.h' -S -o - - | grep -c '\"gold\"'; done; true");
    ck_assert_str_eq(output, "1\n1\n0\n");
}
