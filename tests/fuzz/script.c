/* A script, through the parser, lint, and the edits of the studio, of `update` and of `record --from`. */
#include "codegen/edit/seam.h"
#include "common/script/syntax_steps.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/rewriting.h"
#include "tools/workflows/lint.h"
#include "tools/workflows/step_edits.h"

static void edit_a_step(const Syntax *syntax, GRand *random)
{
    g_autoptr(GArray) steps = syntax_steps(syntax);
    int step = g_rand_int_range(random, 0, (int)steps->len + 1), check = g_rand_int_range(random, 0, 3);
    fuzz_assert_lua(script_delete_step(syntax, step, NULL), "deleting a step");
    fuzz_assert_lua(script_remove_check(syntax, step, check, NULL), "removing a check");
    const Value argument = {VALUE_STRING, .string = "a"};
    fuzz_assert_lua(script_loosen_check(syntax, step, check, "containing", &argument, 1, NULL), "loosening");
}

static void splice(const Syntax *syntax, GRand *random)
{
    g_autoptr(GArray) seams = seams_find(syntax);
    size_t seam = g_array_index(seams, size_t, g_rand_int_range(random, 0, (int)seams->len));
    int replaced = g_rand_int_range(random, 0, seam_count_plain_steps(syntax, seam) + 1);
    fuzz_assert_lua(seams_announce(syntax, seams), "announcing seams");
    fuzz_assert_lua(seam_opening(syntax, seam, "note"), "cutting at a seam");
    fuzz_assert_lua(seam_splice(syntax, seam, seam_after_steps(syntax, seam, replaced), "\npress \"A\"\n"),
                    "splicing");
}

/* An entry with a problem counts as loaded, so the script is not run: an endless loop would cost a second. */
static void lint(const char *source)
{
    g_autoptr(Catalog) catalog = catalog_new(fuzz_config());
    g_autoptr(GError) problem = g_error_new_literal(G_FILE_ERROR, 0, "not run");
    g_autofree char *path = g_build_filename(fuzz_config()->root, "t.lua", NULL);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    g_ptr_array_add(entries, &(CatalogEntry){"t", path, "t.lua", source, .problem = problem});
    g_array_unref(lint_tests(fuzz_config(), catalog, entries));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree char *source = g_strndup((const char *)bytes, size);
    g_autoptr(Syntax) syntax = syntax_parse(source, &(Span){0}, NULL);
    if (!syntax)
        return 0;
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(source));
    edit_a_step(syntax, random);
    splice(syntax, random);
    lint(source);
    g_autofree char *fault = rewriting_find_fault(source, random);
    if (fault)
        g_error("an update changed more than literals:\n%s", fault);
    return 0;
}
