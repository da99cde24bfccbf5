#include "player/guards.h"

#include "common/script/target.h"
#include "common/sorting.h"
#include "player/checks.h"
#include "player/misspelt.h"
#include "player/step.h"

typedef struct Rule {
    char *written;
    char *pattern; /* NULL while a player in it has no id */
    int client;
    int line;
    bool guards;      /* else it lifts earlier rules */
    bool has_covered; /* a path that was there */
    Location location;
} Rule;

typedef struct Breach {
    Value before, after;
    int line;
} Breach;

struct Guards {
    Player *player;
    GArray *rules;         /* Rule; the last that matches decides */
    GTree *breaches;       /* path -> its first Breach that is not judged yet */
    GPtrArray *invariants; /* Checks */
    GHashTable *labels;    /* a guarded text's path with holes for its numbers -> the text as last shown */
    GArray *detours;       /* Discrepancy: guarded labels that showed other numbers than this step expects */
    bool is_suspended;
};

static void rule_clear(void *element)
{
    Rule *rule = element;
    g_free(rule->written);
    g_free(rule->pattern);
}

static void breach_free(void *data)
{
    Breach *breach = data;
    value_clear(&breach->before);
    value_clear(&breach->after);
    g_free(breach);
}

Guards *guards_new(Player *player)
{
    Guards *guards = g_new(Guards, 1);
    *guards = (Guards){player,
                       g_array_new(false, false, sizeof(Rule)),
                       g_tree_new_full(compare_string_keys, NULL, g_free, breach_free),
                       g_ptr_array_new_with_free_func((GDestroyNotify)checks_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       discrepancies_new()};
    g_array_set_clear_func(guards->rules, rule_clear);
    return guards;
}

void guards_free(Guards *guards)
{
    g_array_unref(guards->rules);
    g_tree_unref(guards->breaches);
    g_ptr_array_unref(guards->invariants);
    g_hash_table_unref(guards->labels);
    g_array_unref(guards->detours);
    g_free(guards);
}

void guards_forget_all(Guards *guards)
{
    g_array_set_size(guards->rules, 0);
    g_tree_remove_all(guards->breaches);
    g_ptr_array_set_size(guards->invariants, 0);
    g_hash_table_remove_all(guards->labels);
}

void guards_suspend(Guards *guards, bool suspended)
{
    g_tree_remove_all(guards->breaches);
    guards->is_suspended = suspended;
}

static void expand_rules(Guards *guards, guint first)
{
    for (guint i = first; i < guards->rules->len; i++) {
        Rule *rule = &g_array_index(guards->rules, Rule, i);
        View view = player_view(guards->player, rule->client);
        g_free(rule->pattern);
        rule->pattern = view_path(&view, rule->written);
    }
}

static const char *text_of(const char *path)
{
    path = path_without_client(path);
    return g_str_has_prefix(path, PATH_TEXT) ? path + strlen(PATH_TEXT) : NULL;
}

static void note_label(const char *path, const Value *value, void *guards)
{
    if (text_of(path))
        g_hash_table_replace(((Guards *)guards)->labels, text_with_holes(path), g_strdup(text_of(path)));
}

static void add_rules(Guards *guards, const Term *call)
{
    guint first = guards->rules->len;
    g_autofree char **paths = term_strings(call, "paths");
    for (char **path = paths; *path; path++) {
        Rule rule = {*path, .client = call->client, .line = call->location.script_line ?: call->location.line,
                     .guards = call->call == CALL_GUARD, .location = call->location};
        g_array_append_val(guards->rules, rule);
    }
    expand_rules(guards, first);
    state_foreach_place(session_state(guards->player->session), note_label, guards);
}

static void add_invariant(Guards *guards, Term *call)
{
    Player *player = guards->player;
    Checks *checks = checks_new(player, call, "checks");
    if (!checks)
        return;
    player->replay->checks += checks_count(checks);
    checks_remember(checks, session_state(player->session));
    g_ptr_array_add(guards->invariants, checks);
    guards_judge(guards);
}

void guards_add(Guards *guards, Term *call)
{
    if (call->call == CALL_ALWAYS)
        add_invariant(guards, call);
    else
        add_rules(guards, call);
}

static const Rule *rule_for(const Guards *guards, const char *path)
{
    for (guint i = guards->rules->len; i-- > 0;) {
        Rule *rule = &g_array_index(guards->rules, Rule, i);
        if (rule->pattern && path_matches(rule->pattern, path)) {
            rule->has_covered = true;
            return rule;
        }
    }
    return NULL;
}

static void add_breach(Guards *guards, const Rule *rule, const char *path, const Value *before,
                       const Value *after)
{
    if (!rule->guards || guards->is_suspended || value_equal(after, before) ||
        g_tree_lookup(guards->breaches, path))
        return;
    Breach breach = {value_copy(before), value_copy(after), rule->line};
    g_tree_insert(guards->breaches, g_strdup(path), g_memdup2(&breach, sizeof breach));
}

/* A guarded text may be covered and come back, but not with other numbers. */
static void on_text_shown(Guards *guards, const char *path)
{
    const Rule *rule = rule_for(guards, path);
    g_autofree char *label = rule ? text_with_holes(path) : NULL;
    char *before = label ? g_hash_table_lookup(guards->labels, label) : NULL;
    if (before)
        add_breach(guards, rule, path, &(Value){VALUE_STRING, .string = before},
                   &(Value){VALUE_STRING, .string = (char *)text_of(path)});
    if (rule)
        note_label(path, NULL, guards);
}

void guards_on_change(Guards *guards, const Event *change)
{
    const char *path = change->change.path;
    const Value *value = change->change.value, *before = change->change.before;
    if (before->kind == VALUE_ABSENT && text_of(path))
        on_text_shown(guards, path);
    if (guards->rules->len == 0 || value->kind == VALUE_PLACES || before->kind == VALUE_PLACES)
        return;
    if (g_str_equal(path_without_client(path), PATH_ME))
        expand_rules(guards, 0);
    const Rule *rule = rule_for(guards, path);
    if (rule && !path_is_drawn(path))
        add_breach(guards, rule, path, before, value);
}

typedef struct Judgement {
    Player *player;
    GArray *discrepancies, *detours;
} Judgement;

/* A lenient run reports a path once for each step. */
static bool is_reported(const Player *player, const char *path)
{
    const GArray *mismatches = player->replay->mismatches;
    for (guint i = mismatches->len; i-- > 0;) {
        const Mismatch *mismatch = &g_array_index(mismatches, Mismatch, i);
        if (mismatch->step != step_number(player->step))
            break;
        if (g_str_equal(mismatch->subject, path))
            return true;
    }
    return false;
}

static gboolean judge_breach(void *path, void *data, void *user)
{
    const Judgement *judgement = user;
    const Player *player = judgement->player;
    const Breach *breach = data;
    if (step_checks_path(player->step, path) || is_reported(player, path))
        return false;
    Discrepancy discrepancy = {
        .mismatch = {.line = breach->line,
                     .subject = g_strdup(text_of(path) ? "a text" : path),
                     .expected = player_format(player, &breach->before),
                     .actual = player_format(player, &breach->after),
                     .before = player_format(player, &breach->before)},
        .location = step_location(player->step),
    };
    discrepancy.sentence =
        g_strdup_printf("changed from %s to %s, though line %d guards it", discrepancy.mismatch.before,
                        discrepancy.mismatch.actual, breach->line);
    /* "Gold: 390" where "Gold: 400" is expected is that check's mismatch, unless the check passes after all.
     */
    bool is_detour = text_of(path) && step_contradicts_text(player->step, path);
    g_array_append_val(is_detour ? judgement->detours : judgement->discrepancies, discrepancy);
    return false;
}

static void judge_breaches(Guards *guards)
{
    g_autoptr(GArray) discrepancies = discrepancies_new();
    g_tree_foreach(guards->breaches, judge_breach,
                   &(Judgement){guards->player, discrepancies, guards->detours});
    g_tree_remove_all(guards->breaches);
    player_miss(guards->player, CAUSE_GUARD, discrepancies, "",
                "If the change is intended:  expect it in this step");
}

void guards_end_step(Guards *guards, bool passed)
{
    if (passed)
        player_miss(guards->player, CAUSE_GUARD, guards->detours, "",
                    "It came to the expected text only afterwards.");
    g_array_set_size(guards->detours, 0);
}

void guards_judge(Guards *guards)
{
    Player *player = guards->player;
    if (g_tree_nnodes(guards->breaches) > 0 && player->step && !step_awaits_checks(player->step))
        judge_breaches(guards);
    for (guint i = guards->invariants->len; !guards->is_suspended && i-- > 0;) {
        if (checks_hold(guards->invariants->pdata[i]))
            continue;
        g_autoptr(GArray) discrepancies = discrepancies_new();
        checks_explain(guards->invariants->pdata[i], "at first", discrepancies);
        player_miss(player, CAUSE_GUARD, discrepancies, ", though it must always hold", NULL);
        if (player->options->lenient)
            g_ptr_array_remove_index(guards->invariants, i);
    }
}

void guards_check_spelling(Guards *guards)
{
    for (guint i = 0; i < guards->rules->len; i++) {
        const Rule *rule = &g_array_index(guards->rules, Rule, i);
        if (!rule->guards || rule->has_covered || !rule->pattern || text_of(rule->pattern))
            continue;
        g_autofree char *meant = pattern_meant(session_state(guards->player->session), rule->pattern);
        if (meant)
            player_refuse(guards->player, rule->location,
                          "the guard on \"%s\" covers nothing; did you mean \"%s\"?", rule->written, meant);
    }
}
