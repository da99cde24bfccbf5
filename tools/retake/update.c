#include "tools/workflows/update.h"
#include "common/plural.h"
#include "common/printable.h"
#include "tools/retake/command.h"
#include "tools/retake/console.h"

#include <stdio.h>
#include <unistd.h>

enum { MAX_NAMES_LISTED = 10 };

static struct {
    gboolean yes, last_failed;
    char **accept, **sets;
    char *game;
    int jobs;
} given = {.jobs = UNSET};

/* clang-format off */
static const GOptionEntry entries[] = {
    {"yes", 'y', 0, G_OPTION_ARG_NONE, &given.yes, "Apply every change of a value, but no guess at a new name"},
    {"accept", 'a', 0, G_OPTION_ARG_STRING_ARRAY, &given.accept, "Apply the group with this number; may be repeated", "N"},
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.sets, "Update a set of retake.yaml, or a JSON list of tests", "NAME|FILE"},
    {"last-failed", 0, 0, G_OPTION_ARG_NONE, &given.last_failed, "Update the tests that did not pass last time"},
    {"game", 0, 0, G_OPTION_ARG_FILENAME, &given.game, "Take the values from the build of the game that is in DIR", "DIR"},
    {"jobs", 'j', 0, G_OPTION_ARG_INT, &given.jobs, "Tests at a time (default: one for each core)", "N"},
    {NULL},
};
/* clang-format on */

static void show_group(const UpdateGroup *group, guint number)
{
    static const char *const labels[] = {
        [GROUP_CHANGE] = "",
        [GROUP_RENAME] = "Renamed? ",
        [GROUP_NO_EFFECT] = "A bug? ",
        [GROUP_BY_HAND] = "To edit by hand: ",
        [GROUP_GUARD] = "Stays red: ",
        [GROUP_FAILURE] = "Stays red: ",
        [GROUP_ERROR] = "",
    };
    g_autofree char *summary = printable(group->summary), *details = printable(group->details);
    printf("[%u] %s%s: %u test%s\n%s\n", number, labels[group->kind], summary, group->tests->len,
           plural(group->tests->len), details);
}

static bool ask(guint number)
{
    g_autofree char *prompt = g_strdup_printf("Apply group %u? [y/N] ", number);
    g_autofree char *answer = session_was_interrupted() ? NULL : console_ask(prompt);
    putchar('\n');
    return answer && g_ascii_tolower(*answer) == 'y';
}

static void choose(Update *update)
{
    bool asks = !given.yes && !given.accept && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    for (guint i = 0; i < update->groups->len; i++) {
        UpdateGroup *group = update->groups->pdata[i];
        show_group(group, i + 1);
        group->accepted = asks ? group_has_edits(group) && ask(i + 1) : given.yes && group_is_routine(group);
    }
}

/* Without an UPDATE, it only checks that they are numbers. */
static bool accept_numbered(Update *update, GError **error)
{
    for (char **word = given.accept; word && *word; word++) {
        guint64 number;
        if (!g_ascii_string_to_unsigned(*word, 10, 1, update ? MAX(update->groups->len, 1) : G_MAXINT,
                                        &number, NULL) ||
            (update && update->groups->len == 0))
            return FAIL(error, ERROR_USAGE, "--accept %s: there is no such group", *word);
        UpdateGroup *group = update ? update->groups->pdata[number - 1] : NULL;
        if (group && !(group->accepted = group_has_edits(group)))
            return FAIL(error, ERROR_USAGE, "--accept %s: that group has no edits", *word);
    }
    return true;
}

static void list_names(const char *heading, const GPtrArray *names)
{
    for (guint i = 0; i < MIN(names->len, MAX_NAMES_LISTED); i++) {
        g_autofree char *name = printable(names->pdata[i]);
        printf("%s%s", i ? ", " : heading, name);
    }
    if (names->len > MAX_NAMES_LISTED)
        printf(" and %u more", names->len - MAX_NAMES_LISTED);
    if (names->len)
        putchar('\n');
}

static void advise(const Update *update)
{
    for (guint i = 0; i < update->groups->len; i++) {
        const UpdateGroup *group = update->groups->pdata[i];
        if (!group_has_edits(group) || group->accepted)
            continue;
        if (update->edited->len)
            puts("Run `retake update` again for the groups that are left; their numbers have changed.");
        else
            printf("Nothing was written. To apply a group: retake update --accept N%s\n",
                   group_is_routine(group) ? "; for every changed value: --yes" : "");
        return;
    }
}

static int conclude(const Update *update)
{
    if (update->edited->len)
        printf("Updated and replayed %u test%s.\n", update->edited->len, plural(update->edited->len));
    printf("%u of %d test%s pass%s.\n", (guint)update->tests - update->red->len, update->tests,
           plural(update->tests), update->tests == 1 ? "es" : "");
    list_names("Still red: ", update->red);
    list_names("Left alone for their known bugs: ", update->known_bugs);
    advise(update);
    const UpdateGroup *last = update->groups->len ? update->groups->pdata[update->groups->len - 1] : NULL;
    return last && last->kind == GROUP_ERROR ? ERROR_USAGE : update->red->len ? ERROR_FAILED : 0;
}

static bool check_usage(GError **error)
{
    return check_jobs_option(given.jobs, error) && check_game_option(given.game, error) &&
           accept_numbered(NULL, error);
}

static int run(char **operands, GError **error)
{
    g_autoptr(Config) config = check_usage(error) ? config_find(".", error) : NULL;
    g_autofree char *game = given.game ? g_canonicalize_filename(given.game, NULL) : NULL;
    UpdateOptions options = {config, {operands, given.sets, given.last_failed}, game, MAX(given.jobs, 0)};
    g_autoptr(Update) update = config ? update_survey(&options, error) : NULL;
    if (!update)
        return ERROR_USAGE;
    choose(update);
    bool may_write = !session_was_interrupted() || FAIL(error, ERROR_MACHINE, "the update was interrupted");
    return may_write && accept_numbered(update, error) && update_apply(update, error) ? conclude(update)
                                                                                      : ERROR_MACHINE;
}

const Command update_command = {
    .name = "update",
    .operands = "[NAME|PATH…]",
    .summary = "After an intended change of the game, show the edits that the tests need",
    .details =
        "Replays past mismatches, confirms each new value under other seeds, and groups the edits by cause.\n"
        "Only literals are rewritten. A terminal is asked about each group; elsewhere nothing is written\n"
        "without --yes or --accept. The exit status is 1 while any of the tests is red.\n\n"
        "Examples:\n"
        "  retake update shop          show the diff, and ask\n"
        "  retake update --accept 1    apply the first group, and leave the others red\n",
    .options = entries,
    .max_operands = ANY_NUMBER,
    .run = run,
};
