#include "common/secrets.h"
#include "tests/support/unit.h"

static void assert_hidden(const char *secret, const char *text, const char *expected)
{
    g_autoptr(Secrets) secrets = secrets_new(NULL);
    secrets_add(secrets, "PW", secret);
    g_autofree char *hidden = secrets_hide_parts(secrets, text);
    ck_assert_str_eq(hidden, expected);
}

TEST(a_secret_cut_short_or_missing_a_letter_is_hidden)
{
    assert_hidden("open-sesame", "got open-sesame.", "got {secret:PW}.");
    assert_hidden("open-sesame", "got open-sesam.", "got {part of secret:PW}.");
    assert_hidden("open-sesame", "got opn-sesame.", "got op{part of secret:PW}.");
    assert_hidden("open-sesame", "open the door", "open the door");
}

TEST(a_part_ends_on_a_whole_character)
{
    assert_hidden("geheim-ä", "geheim-ö", "{part of secret:PW}ö");
}

TEST(what_is_hidden_already_stays_as_it_is)
{
    assert_hidden("my-secret-1", "got {secret:PW}", "got {secret:PW}");
}
