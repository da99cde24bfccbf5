/* Checks of what is on screen: texts and pictures. */
#include "common/script/aim.h"
#include "common/script/matcher.h"
#include "common/suggest.h"
#include "player/check.h"

typedef struct Tally {
    const Term *wanted;
    const View *view;
    const char *prefix; /* of the client's texts */
    guint count;
} Tally;

static void tally_text(const char *path, const Value *value, void *user)
{
    Tally *tally = user;
    if (g_str_has_prefix(path, tally->prefix) &&
        matcher_accepts_text(tally->wanted, path + strlen(tally->prefix), tally->view))
        tally->count += value->count;
}

static bool has_wanted_label(const Thing *thing, const void *user)
{
    const Tally *tally = user;
    return thing->label && matcher_accepts_text(tally->wanted, thing->label, tally->view);
}

static guint count_shown(const Check *check, const View *view)
{
    g_autofree char *prefix = g_strconcat(process_prefix(check->client), PATH_TEXT, NULL);
    Tally tally = {term_field(check->term, "text"), view, prefix};
    if (!check->player->has_drawn_text) {
        g_autoptr(GArray) things =
            things_where(view->state, process_prefix(check->client), has_wanted_label, &tally);
        return things->len;
    }
    const char *literal = term_string(check->term, "text");
    if (!literal || strchr(literal, '{')) {
        state_foreach_place(view->state, tally_text, &tally);
        return tally.count;
    }
    g_autofree char *text = text_normalise(literal);
    g_autofree char *path = g_strconcat(prefix, text, NULL);
    const Value *places = state_get(view->state, path);
    return places->kind == VALUE_PLACES ? places->count : 0;
}

static bool text_holds(Check *check, const View *view)
{
    guint count = count_shown(check, view), times = (guint)term_int(check->term, "times", 0);
    if (check->term->call == CALL_HIDES)
        return count == 0;
    return times ? count == times : count > 0;
}

static bool is_text(const Thing *thing, const void *user)
{
    return thing->kind == THING_TEXT;
}

/* The label with the stretch that is most like WORDS, quoted; NULL if none comes near. */
static char *closest_container(const GArray *things, const char *words, const Secrets *secrets)
{
    size_t length = strlen(words), least = length / 2 + 1;
    const char *best = NULL;
    for (guint i = 0; i < things->len; i++) {
        const char *label = g_array_index(things, Thing, i).label;
        for (const char *start = label; start && strnlen(start, length) == length; start++) {
            g_autofree char *stretch = g_strndup(start, length);
            size_t distance = edit_distance(words, stretch);
            best = distance < least ? label : best;
            least = MIN(least, distance);
        }
    }
    g_autofree char *hidden = best ? secrets_hide_parts(secrets, best) : NULL;
    return hidden ? lua_quote(hidden) : NULL;
}

static char *closest_text(const Check *check, const View *view)
{
    ThingTest *wanted = check->player->has_drawn_text ? is_text : NULL;
    g_autoptr(GArray) things = things_where(view->state, process_prefix(check->client), wanted, NULL);
    const Term *text = term_field(check->term, "text");
    char *closest = things_closest(things, matcher_words(text), false, view->secrets);
    if (!closest && text->call == CALL_CONTAINING)
        closest = closest_container(things, matcher_words(text), view->secrets);
    return closest;
}

static void text_explain(Check *check, const View *view, const char *moment, Discrepancy *discrepancy)
{
    Mismatch *mismatch = &discrepancy->mismatch;
    guint count = count_shown(check, view);
    if (check->term->call == CALL_HIDES) {
        mismatch->expected = g_strdup("absent");
        mismatch->actual = g_strdup("shown");
        discrepancy->sentence = g_strdup("was shown");
    } else if (count > 0) {
        mismatch->expected = g_strdup_printf("%d", term_int(check->term, "times", 0));
        mismatch->actual = g_strdup_printf("%u", count);
        discrepancy->sentence = g_strdup_printf("was shown %u time%s", count, count == 1 ? "" : "s");
    } else {
        char *closest = closest_text(check, view);
        mismatch->expected = term_format(term_field(check->term, "text"));
        mismatch->actual = closest ?: g_strdup("absent");
        discrepancy->sentence = closest ? g_strdup_printf("was not shown (the closest text is %s)", closest)
                                        : g_strdup("was not shown");
    }
}

const CheckKind text_check = {text_holds, text_explain};

bool picture_check_load(Check *check)
{
    const Picture *picture = check->picture = player_side_picture(check->player, check->term);
    if (!picture)
        return false;
    WireRect region = check->region = (WireRect){term_int(check->term, "x", 0), term_int(check->term, "y", 0),
                                                 picture->width, picture->height};
    check->hash = picture_hash(picture);
    check->hash_path = g_strdup_printf("%s" PATH_PICTURE "%d,%d,%d,%d", process_prefix(check->client),
                                       region.x, region.y, region.w, region.h);
    return true;
}

bool picture_check_look(Check *check)
{
    Session *session = check->player->session;
    g_autoptr(Picture) actual = session_picture(session, check->client, &check->region);
    check->seen_hash = actual ? (Value){VALUE_INT, .integer = picture_hash(actual)} : value_absent;
    check->difference = actual ? picture_difference(check->picture, actual) : 1;
    double tolerance = term_number(check->term, "tolerance", 0);
    return actual &&
           (tolerance > 0 ? check->difference <= tolerance : check->seen_hash.integer == check->hash);
}

static bool picture_holds(Check *check, const View *view)
{
    const Value *hash = state_get(view->state, check->hash_path);
    double tolerance = term_number(check->term, "tolerance", 0);
    if (hash->kind != VALUE_INT)
        return false;
    return hash->integer == check->hash ||
           (tolerance > 0 && value_equal(hash, &check->seen_hash) && check->difference <= tolerance);
}

static void picture_explain(Check *check, const View *view, const char *moment, Discrepancy *discrepancy)
{
    bool has_region = state_get(view->state, check->hash_path)->kind != VALUE_ABSENT;
    discrepancy->mismatch.expected = g_strdup("the same picture");
    discrepancy->mismatch.actual = g_strdup(has_region ? "another picture" : "absent");
    discrepancy->sentence =
        g_strdup(has_region ? "looked different" : "lay outside the frame, or none was drawn");
}

const CheckKind picture_check = {picture_holds, picture_explain};
