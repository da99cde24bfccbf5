#include "player/checks.h"

#include "common/script/matcher.h"
#include "common/script/target.h"
#include "player/check.h"
#include "player/detectors.h"
#include "player/drawing.h"

struct Checks {
    Player *player;
    Term *call;
    Check *all, *end;
    bool is_fresh; /* `hold` is right for `revision` */
    uint64_t revision;
    bool hold;
};

static const CheckKind *const kinds[] = {
    [CALL_PATH] = &path_check,          [CALL_SHOWS] = &text_check, [CALL_HIDES] = &text_check,
    [CALL_LOOKS_LIKE] = &picture_check, [CALL_EXITS] = &exit_check, [CALL_HOLDS] = &condition_check,
    [CALL_NO_DEFECT] = &defect_check,
};

static bool check_init(Check *check, const Term *call)
{
    const Term *term = check->term;
    if (call->call != CALL_EXPECT && (term->call == CALL_LOOKS_LIKE || term->call == CALL_EXITS))
        return player_refuse(check->player, term->location, "%s can be used only in expect",
                             api[term->call].name);
    if (check->client >= check->player->script->header.players)
        return player_refuse(check->player, term->location,
                             "this needs the header test(\"...\", { players = %d })", check->client + 1);
    if (term->call == CALL_HOLDS)
        check->reads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (term->call != CALL_HIDES)
        detectors_allow_expected(check->player->detectors,
                                 term_field(term, "text") ?: term_field(term, "expected"));
    return term->call != CALL_LOOKS_LIKE || picture_check_load(check);
}

Checks *checks_new(Player *player, Term *call, const char *field)
{
    const GPtrArray *terms = term_field(call, field)->items;
    Checks *checks = g_new(Checks, 1);
    *checks = (Checks){player, term_ref(call), g_new(Check, terms->len + 1)};
    checks->end = checks->all;
    for (guint i = 0; i < terms->len; i++) {
        *checks->end =
            (Check){player, terms->pdata[i], term_int(terms->pdata[i], "player", call->client + 1) - 1};
        if (!check_init(checks->end++, call)) {
            checks_free(checks);
            return NULL;
        }
    }
    return checks;
}

void checks_free(Checks *checks)
{
    for (Check *check = checks->all; check < checks->end; check++) {
        value_clear(&check->before);
        g_free(check->picture);
        g_free(check->hash_path);
        g_clear_pointer(&check->reads, g_hash_table_unref);
        g_free(check->problem);
    }
    term_unref(checks->call);
    g_free(checks->all);
    g_free(checks);
}

int checks_count(const Checks *checks)
{
    return (int)(checks->end - checks->all);
}

bool checks_remember(Checks *checks, const State *before)
{
    View view = player_view(checks->player, checks->call->client);
    view.state = before;
    bool all_hold = true;
    for (Check *check = checks->all; check < checks->end; check++) {
        check->has_held = false;
        if (check->term->call == CALL_PATH)
            path_check_remember(check, &view);
        all_hold &=
            check->picture ? picture_check_look(check) : kinds[check->term->call]->holds(check, &view);
    }
    checks->is_fresh = false;
    return all_hold;
}

bool checks_hold(Checks *checks)
{
    View view = player_view(checks->player, checks->call->client);
    bool has_ended = session_outcome(checks->player->session)->ending;
    uint64_t revision = state_revision(view.state) + detectors_count(checks->player->detectors);
    if (checks->is_fresh && checks->revision == revision && !has_ended)
        return checks->hold;
    checks->is_fresh = checks->hold = true;
    checks->revision = revision;
    for (Check *check = checks->all; check < checks->end; check++) {
        check->holds = kinds[check->term->call]->holds(check, &view);
        check->has_held |= check->holds;
        checks->hold &= check->holds;
    }
    return checks->hold;
}

void checks_explain(Checks *checks, const char *moment, GArray *discrepancies)
{
    View view = player_view(checks->player, checks->call->client);
    checks_hold(checks);
    bool one_never_held = false;
    for (Check *check = checks->all; check < checks->end; check++)
        one_never_held |= !check->has_held;
    for (Check *check = checks->all; check < checks->end; check++) {
        /* A toast that came, and went while the step waited for something else, is not what is wrong. */
        if (check->holds || (one_never_held && check->has_held && check->term->call == CALL_SHOWS))
            continue;
        Location location = check->term->location;
        Discrepancy discrepancy = {
            {.line = location.script_line ?: location.line, .subject = term_format(check->term)}, location};
        discrepancy.mismatch.check = term_ref((Term *)check->term);
        discrepancy.mismatch.client = check->client;
        kinds[check->term->call]->explain(check, &view, moment, &discrepancy);
        g_array_append_val(discrepancies, discrepancy);
    }
}

static gboolean read_covers(void *read, void *unused, void *path)
{
    return path_is_within(path, read);
}

static bool is_same_label(const char *expected, const char *text)
{
    g_autofree char *expected_label = expected ? text_with_holes(expected) : NULL;
    g_autofree char *label = text_with_holes(text);
    return g_strcmp0(expected_label, label) == 0;
}

bool checks_contradict_text(const Checks *checks, const char *path)
{
    View view = player_view(checks->player, checks->call->client);
    const char *text = strstr(path, PATH_TEXT) + strlen(PATH_TEXT);
    bool contradicts = false;
    for (Check *check = checks->all; check < checks->end; check++) {
        if (check->term->call == CALL_SHOWS &&
            matcher_accepts_text(term_field(check->term, "text"), text, &view))
            return false;
        contradicts |=
            check->term->call == CALL_SHOWS && is_same_label(term_string(check->term, "text"), text);
    }
    return contradicts;
}

bool checks_cover(const Checks *checks, const char *path)
{
    View view = player_view(checks->player, checks->call->client);
    for (Check *check = checks->all; check < checks->end; check++) {
        const char *text = strstr(path, PATH_TEXT);
        if (text && check->term->call == CALL_SHOWS &&
            matcher_accepts_text(term_field(check->term, "text"), text + strlen(PATH_TEXT), &view))
            return true;
        const char *written = term_string(check->term, "path");
        g_autofree char *checked = written ? view_path(&view, written) : NULL;
        if ((checked && path_is_within(path, checked)) ||
            (check->reads && g_hash_table_find(check->reads, read_covers, (void *)path)))
            return true;
    }
    return false;
}

static bool is_tolerant(const Check *check)
{
    return check->picture && term_number(check->term, "tolerance", 0) > 0;
}

bool checks_need_pixels(const Checks *checks)
{
    for (Check *check = checks->all; check < checks->end; check++) {
        if (is_tolerant(check))
            return true;
    }
    return false;
}

WireRect checks_picture_region(const Checks *checks)
{
    WireRect region = {0};
    for (Check *check = checks->all; check < checks->end; check++)
        region = drawing_join(region, check->region);
    return region;
}

void checks_watch(Checks *checks, bool watch)
{
    for (Check *check = checks->all; check < checks->end; check++) {
        if (check->picture)
            session_send(checks->player->session, check->client, WIRE_WATCH_PICTURE,
                         watch ? &check->region : &(WireRect){0}, sizeof(WireRect));
    }
}

void checks_look(Checks *checks)
{
    for (Check *check = checks->all; check < checks->end; check++) {
        if (!is_tolerant(check))
            continue;
        const Value *hash = state_get(session_state(checks->player->session), check->hash_path);
        if (hash->kind == VALUE_INT && hash->integer != check->hash &&
            !value_equal(hash, &check->seen_hash)) {
            picture_check_look(check);
            checks->is_fresh = false;
        }
    }
}

static void illustrate(const Check *check, Discrepancy *discrepancy)
{
    g_autoptr(Picture) actual = session_picture(check->player->session, check->client, &check->region);
    if (!actual)
        return;
    discrepancy->mismatch.diff = picture_diff_image(check->picture, actual);
    g_free(discrepancy->sentence);
    discrepancy->sentence =
        g_strdup_printf("differed in %.3g%% of its pixels", 100 * picture_difference(check->picture, actual));
    discrepancy->mismatch.seen = g_steal_pointer(&actual);
}

void checks_illustrate(Checks *checks, GArray *discrepancies)
{
    for (Check *check = checks->all; check < checks->end; check++) {
        g_autofree char *subject = check->picture ? term_format(check->term) : NULL;
        for (guint i = 0; subject && i < discrepancies->len; i++) {
            Discrepancy *discrepancy = &g_array_index(discrepancies, Discrepancy, i);
            if (!discrepancy->mismatch.diff && g_str_equal(discrepancy->mismatch.subject, subject))
                illustrate(check, discrepancy);
        }
    }
}
