#include "codegen/edit/mend.h"

#include "codegen/edit/figures.h"
#include "codegen/edit/locate.h"
#include "common/script/matcher.h"
#include "common/script/target.h"
#include "common/suggest.h"

#include <math.h>

typedef struct Mender {
    const Revision *revision;
    const Miss *miss;
    Proposal *proposal;
    const char **obstacle;
} Mender;

static bool refuse(const Mender *mender, const char *obstacle)
{
    *mender->obstacle = obstacle;
    return false;
}

static bool find_literal(const Mender *mender, int argument)
{
    const Node *literal = locate_expected(mender->revision, mender->miss->check, argument);
    if (!literal)
        return refuse(mender, "the script computes what it expects");
    const char *refusal = g_hash_table_lookup(mender->revision->refusals, literal);
    mender->proposal->literal = literal;
    return !refusal || refuse(mender, refusal);
}

/* The new value is what was there before the action. That is suspect if the script itself knew it then. */
static void doubt_unchanged(const Mender *mender)
{
    Proposal *proposal = mender->proposal;
    const Node *previous = locate_previous(mender->revision, proposal->literal);
    bool was_known = previous && !value_equal(&previous->value, &proposal->literal->value) &&
                     value_equal(revision_value(mender->revision, previous), &proposal->value);
    if (*proposal->action && (was_known || (!previous && sighting_is_inert(&mender->miss->sighting))))
        proposal->doubt = DOUBT_NO_EFFECT;
}

static bool propose_whole(const Mender *mender, const Value *value)
{
    const Node *literal = mender->proposal->literal;
    const char *written = mender->revision->syntax->source + literal->span.begin;
    if (memchr(written, '\n', literal->span.end - literal->span.begin))
        return refuse(mender, "the text takes several lines");
    mender->proposal->value = value_copy(value);
    return true;
}

/* TEXT is like the literal, whose numbers PATTERN captures. */
static bool propose_figures(const Mender *mender, const GRegex *pattern, const char *text)
{
    Proposal *proposal = mender->proposal;
    const char *written = node_string(proposal->literal);
    g_autoptr(GArray) figures = figures_in(written);
    g_autoptr(GMatchInfo) match = NULL;
    if (figures->len == 0 || !g_regex_match(pattern, text, 0, &match))
        return false;
    g_autoptr(GString) value = g_string_new(written);
    for (int i = (int)figures->len; i-- > 0;) {
        const Figure *figure = &g_array_index(figures, Figure, i);
        g_autofree char *digits = g_match_info_fetch(match, i + 1);
        double to = g_ascii_strtod(digits, NULL);
        g_string_erase(value, (gssize)figure->begin, (gssize)(figure->end - figure->begin));
        g_string_insert(value, (gssize)figure->begin, digits);
        if (to != figure->value)
            shifts_add(proposal->shifts, i, figure->value, to,
                       sighting_text_moves(&mender->miss->sighting, pattern, i, to));
    }
    proposal->value = (Value){VALUE_STRING, .string = g_strdup(value->str)};
    return true;
}

static Value rounded(double number, double step)
{
    g_autofree char *digits = figure_format(step > 0 ? round(number / step) * step : number);
    number = g_ascii_strtod(digits, NULL);
    return number == round(number) && fabs(number) < (double)G_MAXINT64
               ? (Value){VALUE_INT, .integer = (int64_t)number}
               : (Value){VALUE_FLOAT, .real = number};
}

/* A power of ten that is fine enough for TOLERANCE; 0 for none. */
static double precision_for(double tolerance)
{
    return tolerance > 0 ? MIN(1, pow(10, floor(log10(tolerance)))) : 0;
}

/* MOVES may be NULL, for a number that has no past. */
static bool propose_number(const Mender *mender, Value number, GArray *moves)
{
    Proposal *proposal = mender->proposal;
    double from = value_number(&proposal->literal->value), to = value_number(&number);
    if (!moves)
        moves = g_array_append_vals(g_array_new(false, false, sizeof(Move)),
                                    &(Move){proposal->step, to, to, false, proposal->action}, 1);
    proposal->value = number;
    shifts_add(proposal->shifts, -1, from, to, moves);
    return true;
}

/* NUMBER may be rounded from EXACT. */
static bool propose_balance(const Mender *mender, Value number, double exact)
{
    return propose_number(mender, number,
                          sighting_path_moves(&mender->miss->sighting, mender->proposal->path, exact));
}

static bool mend_value(const Mender *mender, const Term *expected, const Value *value)
{
    if (!find_literal(mender, 1))
        return false;
    const Node *literal = mender->proposal->literal;
    if (value_is_number(value) && value_is_number(&literal->value))
        return propose_balance(mender, *value, value_number(value));
    bool is_whole = expected->call == CALL_NONE;
    g_autoptr(GRegex) pattern = node_string(literal) ? figures_pattern(node_string(literal), is_whole) : NULL;
    return (pattern && value->kind == VALUE_STRING && propose_figures(mender, pattern, value->string)) ||
           (is_whole && propose_whole(mender, value));
}

static bool mend_number(const Mender *mender, const Term *matcher, double number, const Value *before)
{
    double precision = precision_for(term_number(matcher, "tolerance", 0));
    bool is_below = number < term_number(matcher, "least", -INFINITY);
    switch (matcher->call) {
    case CALL_NEAR:
        return find_literal(mender, 1) && propose_balance(mender, rounded(number, precision), number);
    case CALL_CHANGED_BY:
        if (!value_is_number(before))
            return false;
        mender->proposal->doubt = number == value_number(before) ? DOUBT_NO_EFFECT : DOUBT_NONE;
        return find_literal(mender, 1) &&
               propose_number(mender, rounded(number - value_number(before), precision ?: 1e-6), NULL);
    case CALL_BETWEEN:
    case CALL_AT_LEAST:
    case CALL_AT_MOST:
        return find_literal(mender, matcher->call == CALL_BETWEEN && !is_below ? 2 : 1) &&
               propose_number(mender, rounded((is_below ? floor(number * 100) : ceil(number * 100)) / 100, 0),
                              NULL);
    default:
        return false;
    }
}

static char *full_path(const Miss *miss)
{
    g_autoptr(State) state = timeline_state(miss->sighting.timeline, miss->sighting.end);
    return view_path(&(View){state, miss->sighting.client}, term_string(miss->check, "path"));
}

static bool mend_path(const Mender *mender)
{
    const Sighting *sighting = &mender->miss->sighting;
    const Term *expected = term_field(mender->miss->check, "expected");
    const char *path = mender->proposal->path = full_path(mender->miss);
    const Value *value = path ? sighting_value(sighting, path) : &value_absent;
    if (value->kind == VALUE_ABSENT || value->kind == VALUE_PLACES ||
        (value_is_number(value) && !isfinite(value_number(value))))
        return false;
    if (expected->call == CALL_ONE_OF || expected->call == CALL_MATCHING)
        return refuse(mender, "one value does not tell what else to allow");
    const Value *before = timeline_value(sighting->timeline, path, sighting->acting);
    bool is_mended =
        expected->call == CALL_NONE || expected->call == CALL_CONTAINING
            ? mend_value(mender, expected, value)
            : value_is_number(value) && mend_number(mender, expected, value_number(value), before);
    if (is_mended && value_equal(value, before))
        doubt_unchanged(mender);
    return is_mended;
}

/* How far the numbers in TEXT are from those in WRITTEN: first by how many differ. */
static double figures_distance(const char *written, const char *text)
{
    g_autoptr(GArray) wanted = figures_in(written);
    g_autoptr(GArray) found = figures_in(text);
    double distance = 0;
    for (guint i = 0; i < MIN(wanted->len, found->len); i++) {
        double a = g_array_index(wanted, Figure, i).value, b = g_array_index(found, Figure, i).value;
        distance += a == b ? 0 : 1 + fabs(a - b) / (a + b) / wanted->len;
    }
    return distance;
}

typedef struct Choice {
    const SeenText *seen;
    int rank; /* 1 more if it appeared in this step, 2 more if the script does not name it already */
    double distance;
    bool has_rival;
} Choice;

static void consider(Choice *best, const Mender *mender, const SeenText *seen, double distance)
{
    int rank = 1 + seen->appeared + 2 * !revision_mentions(mender->revision, seen->text);
    if (rank < best->rank)
        return;
    bool has_rival = rank == best->rank && floor(distance) == floor(best->distance);
    if (rank > best->rank || distance < best->distance)
        *best = (Choice){seen, rank, distance};
    best->has_rival |= has_rival;
}

/* The text that took the place of WANTED: one like PATTERN, or without a pattern one in similar words. */
static Choice choose_text(const Mender *mender, const GArray *texts, const char *wanted,
                          const GRegex *pattern)
{
    Choice best = {0};
    for (guint i = 0; i < texts->len; i++) {
        const SeenText *seen = &g_array_index(texts, SeenText, i);
        size_t distance = pattern ? 0 : edit_distance(wanted, seen->text);
        if (pattern && g_regex_match(pattern, seen->text, 0, NULL))
            consider(&best, mender, seen, figures_distance(wanted, seen->text));
        else if (!pattern && distance <= MAX(strlen(wanted), strlen(seen->text)) / 2)
            consider(&best, mender, seen, (double)distance);
    }
    return best;
}

/* What another proposal has renamed the same words to, or NULL. */
static const Value *new_name(const Mender *mender)
{
    const GPtrArray *proposals = mender->revision->proposals;
    for (guint i = 0; i < proposals->len; i++) {
        const Proposal *other = proposals->pdata[i];
        if (other->doubt == DOUBT_GUESS && other->shifts->len == 0 &&
            other->literal != mender->proposal->literal &&
            value_equal(&other->literal->value, &mender->proposal->literal->value))
            return &other->value;
    }
    return NULL;
}

static bool mend_text(const Mender *mender)
{
    const Term *check = mender->miss->check, *text = term_field(check, "text");
    if (text->call == CALL_MATCHING || term_field(check, "times"))
        return refuse(mender, "one text does not tell what was meant");
    if (!find_literal(mender, 1))
        return false;
    g_autofree char *wanted = text_normalise(node_string(mender->proposal->literal));
    g_autoptr(GRegex) pattern = figures_pattern(wanted, text->call == CALL_NONE);
    g_autoptr(GArray) texts = sighting_texts(&mender->miss->sighting);
    Choice choice = choose_text(mender, texts, wanted, pattern);
    if (choice.seen && propose_figures(mender, pattern, choice.seen->text)) {
        mender->proposal->doubt = choice.has_rival ? DOUBT_GUESS : DOUBT_NONE;
        if (!choice.seen->appeared)
            doubt_unchanged(mender);
        return true;
    }
    /* Other words may mean the opposite: "Saved", "Not saved". */
    choice = choose_text(mender, texts, wanted, NULL);
    mender->proposal->doubt = DOUBT_GUESS;
    Value words = choice.seen ? (Value){VALUE_STRING, .string = choice.seen->text} : value_absent;
    const Value *name = new_name(mender) ?: &words;
    return name->kind != VALUE_ABSENT && text->call == CALL_NONE && propose_whole(mender, name);
}

static bool mend_picture(const Mender *mender)
{
    const Picture *seen = mender->miss->seen;
    if (!seen || !find_literal(mender, 1))
        return false;
    mender->proposal->value = value_copy(&mender->proposal->literal->value);
    mender->proposal->picture = picture_crop(seen, (WireRect){0, 0, seen->width, seen->height});
    mender->proposal->doubt = sighting_is_inert(&mender->miss->sighting) ? DOUBT_NO_EFFECT : DOUBT_NONE;
    return true;
}

bool mend(const Revision *revision, const Miss *miss, Proposal *proposal, const char **obstacle)
{
    const Sighting *sighting = &miss->sighting;
    *proposal = (Proposal){.step = sighting->step,
                           .client = sighting->client,
                           .action = sighting->action,
                           .shifts = shifts_new()};
    Mender mender = {revision, miss, proposal, obstacle};
    Call call = miss->check->call;
    if (call == CALL_PATH    ? mend_path(&mender)
        : call == CALL_SHOWS ? mend_text(&mender)
        : call == CALL_LOOKS_LIKE
            ? mend_picture(&mender)
            : call == CALL_HOLDS && refuse(&mender, "the script computes what it expects"))
        return true;
    proposal_clear(proposal);
    return false;
}

static bool path_held(const Miss *miss, const View *view)
{
    g_autofree char *path = full_path(miss);
    g_autoptr(GPtrArray) values = sighting_values(&miss->sighting, path ?: "");
    const Value *before = timeline_value(miss->sighting.timeline, path ?: "", miss->sighting.acting);
    for (guint i = 0; i < values->len; i++)
        if (!value_equal(values->pdata[i], before) &&
            matcher_accepts(term_field(miss->check, "expected"), values->pdata[i], before, view))
            return true;
    return false;
}

static bool text_held(const Miss *miss, const View *view)
{
    g_autoptr(GArray) texts = sighting_texts(&miss->sighting);
    for (guint i = 0; i < texts->len; i++) {
        const SeenText *seen = &g_array_index(texts, SeenText, i);
        if (seen->appeared && matcher_accepts_text(term_field(miss->check, "text"), seen->text, view))
            return true;
    }
    return false;
}

bool miss_is_innocent(const Miss *miss)
{
    const Term *check = miss->check;
    if (term_find(term_field(check, "expected") ?: check, CALL_MATCHING) || term_field(check, "times"))
        return false;
    g_autoptr(State) state = timeline_state(miss->sighting.timeline, miss->sighting.end);
    View view = {state, miss->sighting.client};
    return check->call == CALL_PATH ? path_held(miss, &view)
                                    : check->call == CALL_SHOWS && text_held(miss, &view);
}
