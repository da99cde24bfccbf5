#include "common/script/matcher.h"

#include "common/script/target.h"

#include <float.h>
#include <math.h>

/* A text may really hold "{me}", and the id that it stands for may be published as a number. */
static bool equals(const Value *expected, const Value *value, const View *view)
{
    if (value_equal(expected, value))
        return true;
    if (expected->kind != VALUE_STRING || !strchr(expected->string, '{'))
        return false;
    g_autofree char *wanted = view_expand(view, expected->string);
    g_autofree char *number = value->kind == VALUE_INT ? value_format(value) : NULL;
    return wanted && g_strcmp0(wanted, value->kind == VALUE_STRING ? value->string : number) == 0;
}

static bool is_one_of(const GPtrArray *choices, const Value *value, const View *view)
{
    for (guint i = 0; i < choices->len; i++) {
        if (equals(&((Term *)choices->pdata[i])->value, value, view))
            return true;
    }
    return false;
}

/* Allows for the rounding of decimal fractions, so that 0.36 is within 0.01 of 0.35. */
static bool is_near(double number, double wanted, double tolerance)
{
    return fabs(number - wanted) <= tolerance + 4 * DBL_EPSILON * fabs(wanted);
}

/* Games often count in single precision, where adding a fraction rounds. */
static bool has_changed_by(const Term *matcher, const Value *value, const Value *before)
{
    if (!value_is_number(before))
        return false;
    double now = value_number(value), then = value_number(before);
    double difference = term_number(matcher, "difference", 0);
    bool is_whole = now == floor(now) && then == floor(then);
    double rounding = is_whole ? 0 : MIN(FLT_EPSILON * MAX(fabs(now), fabs(then)), fabs(difference) / 100);
    return is_near(now - then, difference, term_number(matcher, "tolerance", 0) + rounding);
}

static bool accepts_number(const Term *matcher, const Value *value, const Value *before)
{
    double number = value_number(value);
    switch (matcher->call) {
    case CALL_NEAR:
        return is_near(number, term_number(matcher, "value", 0), term_number(matcher, "tolerance", 0));
    case CALL_CHANGED_BY:
        return has_changed_by(matcher, value, before);
    case CALL_INCREASED:
        return value_is_number(before) && number > value_number(before);
    case CALL_DECREASED:
        return value_is_number(before) && number < value_number(before);
    default: /* between, at_least and at_most */
        return number >= term_number(matcher, "least", -INFINITY) &&
               number <= term_number(matcher, "most", INFINITY);
    }
}

const char *matcher_words(const Term *expected)
{
    if (expected->call == CALL_NONE)
        return expected->value.string;
    return term_string(expected, expected->call == CALL_MATCHING ? "pattern" : "text");
}

static bool accepts_string(const Term *matcher, const char *string, const View *view)
{
    bool is_pattern = matcher->call == CALL_MATCHING;
    g_autofree char *wanted = (is_pattern ? view_expand_pattern : view_expand)(view, matcher_words(matcher));
    if (!wanted)
        return false;
    if (is_pattern)
        return sandbox_matches(view->sandbox, wanted, matcher->location, string);
    return strstr(string, wanted) != NULL;
}

bool matcher_accepts(const Term *expected, const Value *value, const Value *before, const View *view)
{
    if (value->kind == VALUE_ABSENT || expected->call == CALL_ABSENT)
        return value->kind == VALUE_ABSENT && expected->call == CALL_ABSENT;
    switch (expected->call) {
    case CALL_NONE:
        return equals(&expected->value, value, view);
    case CALL_ONE_OF:
        return is_one_of(term_field(expected, "values")->items, value, view);
    case CALL_PRESENT:
        return true;
    case CALL_CHANGED:
        return !value_equal(value, before);
    case CALL_UNCHANGED:
        return value_equal(value, before);
    case CALL_CONTAINING:
    case CALL_MATCHING:
        return value->kind == VALUE_STRING && accepts_string(expected, value->string, view);
    default:
        return value_is_number(value) && accepts_number(expected, value, before);
    }
}

/* The state has each run of white space as one space, so a part that has others would never be found. */
static bool text_contains(const char *text, const char *part, const View *view)
{
    g_autofree char *wanted = view_expand(view, part);
    g_autofree char *fenced = g_strconcat("|", wanted ?: "", "|", NULL), *plain = text_normalise(fenced);
    plain[strlen(plain) - 1] = '\0';
    return wanted && strstr(text, plain + 1);
}

bool matcher_accepts_text(const Term *expected, const char *text, const View *view)
{
    if (expected->call == CALL_CONTAINING)
        return text_contains(text, matcher_words(expected), view);
    if (expected->call != CALL_NONE)
        return accepts_string(expected, text, view);
    g_autofree char *plain = text_normalise(expected->value.string);
    return equals(&(Value){VALUE_STRING, .string = plain}, &(Value){VALUE_STRING, .string = (char *)text},
                  view);
}
