#include "tests/support/unit.h"
#include "tools/workflows/step_edits.h"
#include "tools/workflows/words.h"

static const char script[] = "test \"T\"\n\n"
                             "click \"Buy\" -- why\n"
                             "expect {\n"
                             "  shows \"Gold: 5\",\n"
                             "  -- the price\n"
                             "  gold = 5,\n"
                             "}\n\n"
                             "press \"B\"\n"
                             "expect { gold = 0 }\n";

static Syntax *parse(void)
{
    Span where;
    return syntax_parse(script, &where, NULL);
}

/* Takes EDITED over. */
static void assert_replaced(char *edited, const char *old, const char *new)
{
    g_autoptr(GString) expected = g_string_new(script);
    ck_assert_uint_eq(g_string_replace(expected, old, new, 1), 1);
    ck_assert_str_eq(edited, expected->str);
    g_free(edited);
}

TEST(a_deleted_step_leaves_its_comments_and_no_gap)
{
    g_autoptr(Syntax) syntax = parse();
    assert_replaced(script_delete_step(syntax, 0, NULL),
                    "click \"Buy\" -- why\nexpect {\n  shows \"Gold: 5\",\n  -- the price\n  gold = 5,\n}\n",
                    "-- why\n-- the price\n");
    assert_replaced(script_delete_step(syntax, 1, NULL), "\npress \"B\"\nexpect { gold = 0 }\n", "");
    ck_assert_ptr_null(script_delete_step(syntax, 2, NULL));
}

TEST(the_last_check_takes_its_expect_with_it)
{
    g_autoptr(Syntax) syntax = parse();
    assert_replaced(script_remove_check(syntax, 0, 0, NULL), "  shows \"Gold: 5\",\n", "");
    assert_replaced(script_remove_check(syntax, 1, 0, NULL), "expect { gold = 0 }\n", "");
}

TEST(a_check_is_loosened_with_a_matcher_and_nothing_else)
{
    g_autoptr(Syntax) syntax = parse();
    const Value range[] = {{VALUE_FLOAT, .real = 1}, {VALUE_FLOAT, .real = 9.5}};
    const Value part = {VALUE_STRING, .string = "Go\"ld"};
    assert_replaced(script_loosen_check(syntax, 0, 1, "between", range, 2, NULL), "= 5", "= between(1, 9.5)");
    assert_replaced(script_loosen_check(syntax, 0, 0, "containing", &part, 1, NULL), " \"Gold: 5\"",
                    "(containing \"Go\\\"ld\")");
    ck_assert_ptr_null(script_loosen_check(syntax, 0, 1, "os.exit", NULL, 0, NULL));
}

static void assert_words(char *words, const char *expected)
{
    ck_assert_str_eq(words, expected);
    g_free(words);
}

TEST(steps_and_checks_have_plain_words)
{
    assert_words(words_for_call("click(nth(\"$2\", 2), { button = \"right\" })"),
                 "Click “$2” number 2 (button: right)");
    assert_words(words_for_call("shop.buy \"Potion\""), "shop.buy \"Potion\"");
    assert_words(words_for_call(""), "");
    assert_words(words_for_check("[\"a.b\"] = one_of(1, \"x\")"), "a.b is one of 1, “x”");
    assert_words(words_for_check("gold = price * 2"), "gold is price * 2");
    assert_words(words_for_check("shows(matching \"^Lv%. %d+$\")"), "The screen shows a text like “Lv. #”");
}
