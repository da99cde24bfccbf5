#include "common/script/syntax_steps.h"
#include "tests/support/unit.h"

static const char EVERYTHING[] =
    "\xEF\xBB\xBF#!/usr/bin/lua\r\n"
    "--[==[ a ]] comment ]==] local a <const>, b = -1, 0x1p-2 -- é\r\n"
    "local function f(x, ...) return x, ... end;;\n"
    "function t.u:v() return self end\r"
    "for i = 1, #b do if i // 2 ~= 0 then goto on elseif not i then break else end ::on:: end\n"
    "for k, v in pairs { 1; [2] = 'a\\\r\nb', c = [[\nd]], } do t[k].x, b = -v ^ 2, (f \"\\z\n e\"):g {} "
    "end\n"
    "repeat local z = ~a until z while true do end do end return";

static Syntax *parse(const char *source)
{
    g_autoptr(GError) error = NULL;
    Syntax *syntax = syntax_parse(source, &(Span){0}, &error);
    ck_assert_msg(syntax, "%s", error ? error->message : "");
    return syntax;
}

static void assert_is_lossless(const Syntax *syntax)
{
    size_t end = 0;
    for (guint i = 0; i < syntax->tokens->len; i++) {
        ck_assert(g_array_index(syntax->tokens, Token, i).span.begin == end);
        end = g_array_index(syntax->tokens, Token, i).span.end;
    }
    ck_assert_uint_eq(end, strlen(syntax->source));
    for (guint i = 0; i < syntax->nodes->len; i++) {
        const Node *node = syntax->nodes->pdata[i], *parent = node->parent ?: syntax->root;
        ck_assert(node->span.begin <= node->span.end && node->span.begin >= parent->span.begin &&
                  node->span.end <= parent->span.end);
    }
}

static const Node *find(const Syntax *syntax, NodeKind kind, const char *text)
{
    for (guint i = 0; i < syntax->nodes->len; i++) {
        const Node *node = syntax->nodes->pdata[i];
        if (node->kind == kind && span_is(syntax->source, node->span, text))
            return node;
    }
    ck_abort_msg("no node is %s", text);
}

TEST(every_construct_has_its_bytes)
{
    g_autoptr(Syntax) syntax = parse(EVERYTHING);
    assert_is_lossless(syntax);
    ck_assert_uint_eq(syntax->root->children->len, 9);
    ck_assert_int_eq(find(syntax, NODE_LITERAL, "-1")->value.integer, -1);
    ck_assert(find(syntax, NODE_LITERAL, "0x1p-2")->value.real == 0.25);
    ck_assert_str_eq(node_string(node_child(find(syntax, NODE_FIELD, "[2] = 'a\\\r\nb'"), -1)), "a\nb");
    ck_assert_str_eq(field_key(find(syntax, NODE_FIELD, "c = [[\nd]]")), "c");
    ck_assert_ptr_null(field_key(find(syntax, NODE_FIELD, "1")));
    ck_assert_uint_eq(find(syntax, NODE_OPERATION, "-v ^ 2")->children->len, 2);
    ck_assert_int_eq(find(syntax, NODE_CALL, "(f \"\\z\n e\"):g {}")->span.line, 8);
    ck_assert_int_eq(find(syntax, NODE_RETURN, "return")->span.line, 10);
}

TEST(columns_count_characters_after_the_byte_order_mark)
{
    g_autoptr(Syntax) syntax = parse("\xEF\xBB\xBFg(\"é😀\", 7)");
    ck_assert_int_eq(find(syntax, NODE_NAME, "g")->span.column, 1);
    ck_assert_int_eq(find(syntax, NODE_LITERAL, "7")->span.column, 9);
}

TEST(names_find_their_declarations)
{
    g_autoptr(Syntax) syntax = parse("local a = a; do local b end; b(a) repeat local c until c");
    ck_assert_str_eq(node_global(find(syntax, NODE_NAME, "a")), "a");
    ck_assert_str_eq(node_global(find(syntax, NODE_NAME, "b")), "b");
    ck_assert_ptr_eq(node_child(find(syntax, NODE_CALL, "b(a)"), 1)->declaration,
                     find(syntax, NODE_DECLARED, "a"));
    ck_assert_ptr_null(node_global(find(syntax, NODE_NAME, "c")));
}

static void assert_refused(const char *source, const char *expected)
{
    g_autoptr(GError) error = NULL;
    Span where;
    ck_assert_ptr_null(syntax_parse(source, &where, &error));
    g_autofree char *message = g_strdup_printf("%d:%d: %s", where.line, where.column, error->message);
    ck_assert_contains(message, expected);
}

TEST(an_error_names_its_line_and_column)
{
    assert_refused("f(1, 2)\r\nf(1 1 1)", "2:5: ')' expected near '1'");
    assert_refused("x = = = 1", "1:5: unexpected symbol");
    assert_refused("x = )))", "1:5: unexpected symbol");
    assert_refused("x = { a = 1\n  b = 2 }", "2:3: '}' expected");
    assert_refused("f 'a'\nf \"b\ng()", "2:3: unfinished string");
    assert_refused("f '\\q'", "1:3: invalid escape");
    assert_refused("f(1x)", "1:3: malformed number");
    assert_refused("f “a”", "1:3: ");
    assert_refused("f()\n --[[ a\nb", "2:2: unfinished long comment");
    assert_refused("if a then\n", "2:1: 'end' expected");
    assert_refused("f()\n  break\nf()", "2:3: break outside");
    assert_refused("\033Lua", "1:1: ");
}

TEST(depth_is_bounded)
{
    static const char *const links[] = {"(", "{", ".a", "()"};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
        g_autoptr(GString) source = g_string_new("x = y");
        while (source->len < 100000)
            g_string_append(source, links[i]);
        if (i == 0)
            g_string_erase(source, 4, 1);
        assert_refused(source->str, "nested too deeply");
    }
}

TEST(any_mutation_is_parsed_whole_or_refused)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int parsed = 0;
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GString) source = g_string_new(EVERYTHING);
        int size = (int)source->len - 8;
        g_string_erase(source, g_rand_int_range(random, 0, size), g_rand_int_range(random, 0, 8));
        g_string_insert_len(source, g_rand_int_range(random, 0, size),
                            EVERYTHING + g_rand_int_range(random, 0, size), g_rand_int_range(random, 0, 3));
        g_autoptr(Syntax) syntax = syntax_parse(source->str, &(Span){0}, NULL);
        if (syntax && ++parsed % 8 == 0)
            assert_is_lossless(syntax);
    }
    ck_assert_int_gt(parsed, 100);
}

TEST(steps_pair_each_action_with_its_expect)
{
    g_autoptr(Syntax) syntax = parse("test 'A'\nsetup(function() gm 'x' end)\nclick 'Buy' -- now\nplayer(2)\n"
                                     "expect {\n  shows 'Sold',\n  ['hero.gold'] = near(5, 1),\n}\n"
                                     "expect(checks)\npress 'A'\nif a then expect { b = 1 } end\n"
                                     "local click = print; click()");
    g_autoptr(GArray) steps = syntax_steps(syntax);
    const WrittenStep *step = (const WrittenStep *)steps->data;
    ck_assert_uint_eq(steps->len, 5);
    ck_assert(node_call(step[0].action) == CALL_GM && !step[0].expect);
    ck_assert(step[1].span.line == 3 && syntax->source[step[1].span.end - 1] == '}' &&
              step[1].checks->len == 2);
    const WrittenCheck *check = (const WrittenCheck *)step[1].checks->data;
    ck_assert(!check[0].path && node_call(check[0].expected) == CALL_SHOWS);
    ck_assert_str_eq(check[1].path, "hero.gold");
    ck_assert(span_is(syntax->source, check[1].expected->span, "near(5, 1)") &&
              check[1].field->span.line == 7);
    ck_assert(!step[2].action && step[2].checks->len == 0);
    ck_assert(step[3].action && !step[3].expect && !step[4].action);
}
