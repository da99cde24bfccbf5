/* Recording why a replay failed, in words for a tester. */
#include "player/step.h"

bool player_has_failed(const Player *player)
{
    return player->failure.cause != CAUSE_NONE;
}

void failure_clear(Failure *failure)
{
    g_free(failure->reason);
    *failure = (Failure){0};
}

char *player_format(const Player *player, const Value *value)
{
    if (value->kind != VALUE_STRING)
        return value_format(value);
    g_autofree char *hidden = secrets_hide_parts(player->secrets, value->string);
    return lua_quote(hidden);
}

static bool is_in_module(const Player *player, Location location)
{
    return location.file && !g_str_equal(location.file, player->script->file);
}

static bool fail(Player *player, Cause cause, Location location, const char *words)
{
    if (player_has_failed(player))
        return false;
    int line = MAX(location.script_line ?: location.line, 1);
    bool names_module = is_in_module(player, location) && !location.script_line;
    g_autoptr(GString) reason = g_string_new(names_module ? location.file : player->script->file);
    g_string_append_printf(reason, ":%d: ", line);
    if (is_in_module(player, location) && !names_module)
        g_string_append_printf(reason, "in %s:%d: ", location.file, location.line);
    g_string_append(reason, words);
    int step = player->step ? step_number(player->step) : 0;
    player->failure = (Failure){cause, step, line, secrets_hide(player->secrets, reason->str)};
    return false;
}

bool player_refuse(Player *player, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(player, CAUSE_SCRIPT, location, words);
}

bool player_fail(Player *player, Cause cause, Location location, const char *format, ...)
{
    g_autoptr(GString) words = g_string_new(NULL);
    if (player->step) {
        const char *action = step_action(player->step);
        g_string_printf(words, "step %d, %s\n  ", step_number(player->step), *action ? action : "expect");
    }
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(words, format, arguments);
    va_end(arguments);
    return fail(player, cause, location, words->str);
}

bool player_check_lua(Player *player)
{
    const Fault *fault = sandbox_grave_fault(runtime_sandbox(player->runtime));
    return !fault || player_refuse(player, fault->location, "%s", fault->message);
}

bool player_check_game(Player *player, Location location)
{
    static const Cause causes[] = {
        [ENDING_EXITED] = CAUSE_EXIT,  [ENDING_CRASHED] = CAUSE_CRASH,           [ENDING_HUNG] = CAUSE_HANG,
        [ENDING_BROKEN] = CAUSE_CRASH, [ENDING_INTERRUPTED] = CAUSE_INTERRUPTED,
    };
    const Outcome *outcome = session_outcome(player->session);
    if (!outcome->ending)
        return true;
    bool is_exit = outcome->ending == ENDING_EXITED;
    bool may_be_meant = outcome_is_clean_quit(outcome) && !player->exit_was_expected;
    return player_fail(player, causes[outcome->ending], location, "%s%s, at %g s of game time%s",
                       is_exit ? "early exit: " : "", outcome->reason,
                       ns_to_rough_seconds(player_now_ns(player)),
                       may_be_meant ? "\n  If it is meant to end here:  expect { exits() }" : "");
}

void player_pass_over(Player *player)
{
    if (player->passed_over.cause)
        g_free(player->failure.reason);
    else
        player->passed_over = player->failure;
    player->failure = (Failure){0};
}

static void mismatch_clear(void *element)
{
    Mismatch *mismatch = element;
    g_free(mismatch->subject);
    g_free(mismatch->expected);
    g_free(mismatch->actual);
    g_free(mismatch->before);
    g_free(mismatch->diff);
    g_free(mismatch->seen);
    term_unref(mismatch->check);
}

GArray *mismatches_new(void)
{
    GArray *mismatches = g_array_new(false, false, sizeof(Mismatch));
    g_array_set_clear_func(mismatches, mismatch_clear);
    return mismatches;
}

static void discrepancy_clear(void *element)
{
    Discrepancy *discrepancy = element;
    mismatch_clear(&discrepancy->mismatch);
    g_free(discrepancy->sentence);
}

GArray *discrepancies_new(void)
{
    GArray *discrepancies = g_array_new(false, false, sizeof(Discrepancy));
    g_array_set_clear_func(discrepancies, discrepancy_clear);
    return discrepancies;
}

static char *describe(const GArray *discrepancies, const char *circumstance, const char *advice)
{
    enum { MAX_DESCRIBED = 10 };
    GString *words = g_string_new(NULL);
    const Discrepancy *first = &g_array_index(discrepancies, Discrepancy, 0);
    for (const Discrepancy *discrepancy = first; discrepancy < first + MIN(discrepancies->len, MAX_DESCRIBED);
         discrepancy++) {
        g_string_append_printf(words, "%s%s   %s%s", discrepancy == first ? "" : "\n  ",
                               discrepancy->mismatch.subject, discrepancy->sentence,
                               discrepancy == first ? circumstance : "");
        if (discrepancy->location.line != first->location.line)
            g_string_append_printf(words, " (line %d)", discrepancy->location.line);
    }
    if (discrepancies->len > MAX_DESCRIBED)
        g_string_append_printf(words, "\n  and %u more", discrepancies->len - MAX_DESCRIBED);
    if (advice)
        g_string_append_printf(words, "\n  %s", advice);
    return g_string_free(words, false);
}

static void hide_secrets(const Player *player, char **text)
{
    g_autofree char *plain = *text;
    *text = plain ? secrets_hide(player->secrets, plain) : NULL;
}

void player_miss(Player *player, Cause cause, GArray *discrepancies, const char *circumstance,
                 const char *advice)
{
    if (discrepancies->len == 0 || !player_check_lua(player) || player_has_failed(player))
        return;
    g_autofree char *words = describe(discrepancies, circumstance, advice);
    player_fail(player, cause, g_array_index(discrepancies, Discrepancy, 0).location, "%s", words);
    for (guint i = 0; i < discrepancies->len; i++) {
        Mismatch *mismatch = &g_array_index(discrepancies, Discrepancy, i).mismatch;
        mismatch->step = player->failure.step;
        mismatch->cause = cause;
        hide_secrets(player, &mismatch->subject);
        hide_secrets(player, &mismatch->expected);
        hide_secrets(player, &mismatch->actual);
        g_array_append_val(player->replay->mismatches, *mismatch);
        *mismatch = (Mismatch){0};
    }
    g_array_set_size(discrepancies, 0);
    if (player->options->lenient)
        player_pass_over(player);
}
