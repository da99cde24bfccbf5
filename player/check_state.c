/* Checks of paths, of Lua conditions and of the game's exit. */
#include "common/script/matcher.h"
#include "common/suggest.h"
#include "player/check.h"
#include "player/detectors.h"

enum { MAX_READS_SHOWN = 6 };

static char *check_path(const Check *check, const View *view)
{
    return view_path(view, term_string(check->term, "path"));
}

void path_check_remember(Check *check, const View *view)
{
    g_autofree char *path = check_path(check, view);
    value_clear(&check->before);
    check->before = value_copy(path ? state_get(view->state, path) : &value_absent);
    if (path && check->before.kind == VALUE_ABSENT && g_pattern_match_simple("*" PATH_EVENTS "*.count", path))
        check->before = (Value){VALUE_INT};
}

typedef struct Family {
    const char *root;
    bool found;
} Family;

static void find_child(const char *path, const Value *value, void *user)
{
    Family *family = user;
    family->found |= path_is_within(path, family->root);
}

static bool has_children(Check *check, const View *view, const char *path)
{
    uint64_t shape = view->state == session_state(check->player->session) ? check->player->shape : 0;
    if (shape == 0 || shape != check->children_shape) {
        Family family = {path};
        state_foreach(view->state, find_child, &family);
        check->has_children = family.found;
        check->children_shape = shape;
    }
    return check->has_children;
}

static bool path_holds(Check *check, const View *view)
{
    const Term *expected = term_field(check->term, "expected");
    g_autofree char *path = check_path(check, view);
    if (!path)
        return false;
    const Value *value = state_get(view->state, path);
    bool asks_presence = expected->call == CALL_PRESENT || expected->call == CALL_ABSENT;
    if (asks_presence && value->kind == VALUE_ABSENT && has_children(check, view, path))
        return expected->call == CALL_PRESENT;
    return matcher_accepts(expected, value, &check->before, view);
}

static void list_path(const char *path, const Value *value, void *paths)
{
    if (value->kind != VALUE_PLACES)
        g_ptr_array_add(paths, (void *)path);
}

enum { LONGEST_SHOWN = 80, SHOWN_BEFORE_DIFFERENCE = 20 };

/* An element that is missing from a list is seldom a slip for its neighbour. */
static char *suggest_path(const State *state, const char *path)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    if (!strchr(path, '['))
        state_foreach(state, list_path, paths);
    g_ptr_array_add(paths, NULL);
    const char *closest = suggest_closest(path, (const char *const *)paths->pdata);
    return closest ? g_strdup_printf(" (the game has %s)", closest) : g_strdup("");
}

static char *remark_on(Check *check, const View *view, const char *path, const char *moment)
{
    if (!path)
        return g_strdup(" (the game publishes no player id)");
    const Value *value = state_get(view->state, path);
    if (value->kind == VALUE_ABSENT && has_children(check, view, path))
        return g_strdup(" (there are paths under it)");
    if (value->kind == VALUE_ABSENT && check->before.kind == VALUE_ABSENT)
        return suggest_path(view->state, path);
    g_autofree char *before = player_format(check->player, &check->before);
    return strlen(before) > LONGEST_SHOWN ? g_strdup("") : g_strdup_printf(" (%s %s)", before, moment);
}

/* Of two long quoted strings, the part of TEXT where it first differs from OTHER; else all of TEXT. */
static char *excerpt(const char *text, const char *other)
{
    glong length = g_utf8_strlen(text, -1), same = 0;
    if (*text != '"' || *other != '"' || MIN(length, g_utf8_strlen(other, -1)) <= LONGEST_SHOWN)
        return g_strdup(text);
    while (text[same] && text[same] == other[same])
        same++;
    glong first = MAX(g_utf8_strlen(text, same) - SHOWN_BEFORE_DIFFERENCE, 0);
    glong end = MIN(first + LONGEST_SHOWN, length);
    g_autofree char *part = g_utf8_substring(text, first, end);
    return g_strconcat(first > 0 ? "\"…" : "", part, end < length ? "…\"" : "", NULL);
}

static void path_explain(Check *check, const View *view, const char *moment, Discrepancy *discrepancy)
{
    Mismatch *mismatch = &discrepancy->mismatch;
    g_autofree char *path = check_path(check, view);
    g_autofree char *remark = remark_on(check, view, path, moment);
    mismatch->expected = term_format(term_field(check->term, "expected"));
    const Value *value = path ? state_get(view->state, path) : &value_absent;
    bool is_table = path && value->kind == VALUE_ABSENT && has_children(check, view, path);
    mismatch->actual = is_table ? g_strdup("a table") : player_format(check->player, value);
    mismatch->before = player_format(check->player, &check->before);
    g_autofree char *expected = excerpt(mismatch->expected, mismatch->actual);
    g_autofree char *actual = excerpt(mismatch->actual, mismatch->expected);
    discrepancy->sentence = g_strdup_printf("expected %s, was %s%s", expected, actual, remark);
}

const CheckKind path_check = {path_holds, path_explain};

static bool condition_holds(Check *check, const View *view)
{
    return runtime_holds(check->player->runtime, check->term, view, check->reads, &check->problem);
}

static void condition_explain(Check *check, const View *view, const char *moment, Discrepancy *discrepancy)
{
    GString *sentence = g_string_new(check->problem ? "raised the error: " : "was false");
    g_string_append(sentence, check->problem ?: "");
    g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(check->reads), (GCompareFunc)strcmp);
    int shown = 0;
    for (GList *path = paths; path && shown < MAX_READS_SHOWN; path = path->next) {
        const Value *value = state_get(view->state, path->data);
        check->children_shape = 0;
        if (value->kind == VALUE_ABSENT && has_children(check, view, path->data))
            continue;
        g_autofree char *text = player_format(check->player, value);
        g_string_append_printf(sentence, "%s%s = %s", shown++ ? ", " : ", with ", (char *)path->data, text);
    }
    discrepancy->mismatch.expected = g_strdup("true");
    discrepancy->mismatch.actual = g_strdup("false");
    discrepancy->sentence = g_string_free(sentence, false);
}

const CheckKind condition_check = {condition_holds, condition_explain};

static bool exit_holds(Check *check, const View *view)
{
    const Outcome *outcome = session_outcome(check->player->session);
    return outcome->ending == ENDING_EXITED && outcome->status == 0 && outcome->process == check->client;
}

static void exit_explain(Check *check, const View *view, const char *moment, Discrepancy *discrepancy)
{
    discrepancy->mismatch.expected = g_strdup("ended");
    discrepancy->mismatch.actual = g_strdup("running");
    discrepancy->sentence = g_strdup("the game was still running");
}

const CheckKind exit_check = {exit_holds, exit_explain};

static const Defect *defect_of(const Check *check)
{
    return detectors_find(check->player->detectors, term_string(check->term, "kind"),
                          term_string(check->term, "about"));
}

static bool defect_holds(Check *check, const View *view)
{
    return !defect_of(check);
}

static void defect_explain(Check *check, const View *view, const char *moment, Discrepancy *discrepancy)
{
    discrepancy->mismatch.expected = g_strdup("none");
    discrepancy->mismatch.actual = g_strdup(defect_of(check)->words);
    discrepancy->sentence = g_strdup(defect_of(check)->words);
}

const CheckKind defect_check = {defect_holds, defect_explain};
