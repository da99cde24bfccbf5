/* What a draft makes of a recording before any replay. */
#include "codegen/draft.h"
#include "common/journal.h"
#include "tests/support/stage.h"

#include <unistd.h>

enum { ACTING_TICK = 100, LAST_TICK = 200 };

/* A recording of one GM command or function, after which there is gold. */
static Draft *draft_of_cheat(ActionKind kind, const char *text, Timeline **timeline)
{
    g_autofree char *path = g_strdup(stage_file("journal", ""));
    unlink(path);
    JournalWriter *journal = journal_create(path, NULL);
    for (int tick = 1; tick <= LAST_TICK; tick++) {
        if (tick == ACTING_TICK + 1)
            journal_write(&(Event){EVENT_CHANGE, .change = {"gold", &(Value){VALUE_INT, .integer = 5}}},
                          journal);
        journal_write(&(Event){EVENT_TICK, .tick = {tick * NS_PER_SECOND / 60}}, journal);
    }
    ck_assert(journal_close(journal, NULL));
    Action action = {kind, .first_tick = ACTING_TICK, .last_tick = ACTING_TICK, .text = g_strdup(text),
                     .inputs = g_array_new(false, false, sizeof(TimedInput))};
    GPtrArray *actions = g_ptr_array_new_with_free_func((GDestroyNotify)action_free);
    g_ptr_array_add(actions, g_memdup2(&action, sizeof action));
    *timeline = timeline_load(path, NULL);
    return draft_new(stage_config(), path, *timeline, actions, NULL, NULL);
}

static bool becomes_setup(ActionKind kind, const char *text)
{
    g_autoptr(Timeline) timeline = NULL;
    g_autoptr(Draft) draft = draft_of_cheat(kind, text, &timeline);
    g_autoptr(Rendering) rendering = draft_render(draft, "Cheat", NULL, false);
    return strstr(rendering->source, "setup(function()");
}

TEST(whatever_the_player_allows_only_in_setup_is_written_there)
{
    stage_yaml = "gm: {setup_only: [give]}";
    ck_assert(becomes_setup(ACTION_GM, "give 5"));
    ck_assert(becomes_setup(ACTION_GM, "heal; GIVE 5"));
    ck_assert(becomes_setup(ACTION_GM_FUNCTION, "give(me, 5)"));
    ck_assert(!becomes_setup(ACTION_GM, "forgive 5"));
}

TEST(a_step_is_tried_without_its_action_again_once_its_checks_change)
{
    g_autoptr(Timeline) timeline = NULL;
    g_autoptr(Draft) draft = draft_of_cheat(ACTION_GM, "give 5", &timeline);
    DraftStep *step = &draft->steps[1];
    ck_assert(step->proves);
    step->omission_tried = true;
    draft_learn(draft);
    ck_assert(!draft_wants_omission(draft, 1));

    /* As when another take shows that the gold varies. */
    ((Take *)draft->takes->pdata[0])->usable_steps = 1;
    draft_learn(draft);
    ck_assert_uint_eq(step->checks->len, 0);
    ck_assert(draft_wants_omission(draft, 1));
}

TEST(a_draft_without_its_checks_has_no_wait_that_would_let_it_pass)
{
    g_autoptr(Timeline) timeline = NULL;
    g_autoptr(Draft) draft = draft_of_cheat(ACTION_GM, "give 5", &timeline);
    g_ptr_array_add(draft->steps[0].waits, check_new(RULE_PRESENT, "menu", NULL));
    g_autoptr(Rendering) before = draft_render(draft, "Cheat", NULL, false);
    ck_assert_contains(before->source, "\n\n-- The next step works only after this:\nexpect");
    draft_drop_checks(draft);
    g_autoptr(Rendering) emptied = draft_render(draft, "Cheat", NULL, false);
    ck_assert_ptr_null(strstr(emptied->source, "expect"));
}
