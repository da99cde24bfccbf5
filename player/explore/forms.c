/* The moves that fill text fields: every field with a valid value, or one of them with a boundary value.
 *
 * Without widgets a field is a guess from its label, and so is the way to put the caret there. Boundary
 * values wait until a guess has made the game show what was typed. */
#include "common/script/gm_policy.h"
#include "player/defect.h"
#include "player/explore/moves.h"

#define SURE_LABEL_SCORE 5

enum { MOST_FIELDS = 12, MOST_BUTTONS = 3, LONGEST_LABEL = 40 };

typedef enum Focusing { FOCUS_CLICK, FOCUS_RIGHT, FOCUS_BELOW, FOCUS_TAB, FOCUSING_COUNT } Focusing;

typedef struct Entry {
    const Thing *thing; /* NULL for wherever the caret is */
    const FieldKind *kind;
} Entry;

typedef struct Form {
    GPtrArray *moves;
    const Scene *scene;
    const Means *means;
    const char *group;
    Entry entries[MOST_FIELDS];
    int count;
    Focusing focusing;
    GPtrArray *submits; /* char *: lines, the likeliest first */
} Form;

/* One way to fill a form. */
typedef struct Filling {
    int odd_one; /* the field that gets `value`, or -1 */
    const char *value;
    const char *secret; /* the name of one to type there instead */
    bool is_boundary;
    const char *submit;
} Filling;

static bool may_type(const Config *config, const char *text)
{
    for (char **cheat = config->cheats; *cheat; cheat++) {
        if (strcasestr(text, *cheat))
            return false;
    }
    return *text != '/' && !g_str_has_prefix(text, config->console_prefix ?: "/") &&
           gm_rule(config, text, false, NULL) == GM_ALLOWED;
}

static void add_focusing(const Form *form, Move *move, int index)
{
    const Thing *thing = form->entries[index].thing;
    if (form->focusing == FOCUS_TAB || !thing) {
        if (index > 0)
            move_add_line(move, "press \"Tab\"");
        return;
    }
    g_autofree char *target = scene_target(form->scene, thing);
    Place label = thing->place;
    if (form->focusing == FOCUS_CLICK)
        move_add_call(move, "click", target);
    else if (form->focusing == FOCUS_RIGHT)
        move_add_line(move, "click(beside(%s, %d, 0))", target,
                      MAX(label.w / 2 + 3 * label.h, 8 * label.h - label.w / 2));
    else
        move_add_line(move, "click(beside(%s, 0, %d))", target, label.h * 8 / 5);
    move->uses_pointer = true;
}

static char *typing(const Form *form, const Thing *field, const char *value)
{
    const Value *text = field ? scene_member(form->scene, field, "text") : &value_absent;
    bool is_empty = text->kind == VALUE_STRING ? !*text->string
                    : field && field->id       ? !scene_member(form->scene, field, "filled")->integer
                                               : false;
    g_autofree char *quoted = lua_quote(value);
    return g_strdup_printf(is_empty ? "type_text %s" : "type_text(%s, { replace = true })", quoted);
}

static void add_typing(const Form *form, Move *move, int index, const Filling *filling)
{
    const Entry *entry = &form->entries[index];
    bool is_odd = index == filling->odd_one;
    if (is_odd && filling->secret) {
        g_autofree char *name = lua_quote(filling->secret);
        move_add_call(move, "secret", name);
        return;
    }
    const char *valid = entry->kind->valid->pdata[0], *value = is_odd ? filling->value : valid;
    g_autofree char *source = typing(form, entry->thing, value);
    Line *line = move_add_line(move, "%s", source);
    line->typed = g_strdup(value);
    line->tame = is_odd && filling->is_boundary ? typing(form, entry->thing, valid) : NULL;
}

static char *family_of(const Form *form)
{
    const Thing *first = form->entries[0].thing;
    g_autofree char *name = text_mask_numbers(first ? first->id ?: first->label : form->group);
    return g_strdup_printf("fill %s %d", name, form->focusing);
}

static void add_filling(const Form *form, Filling filling)
{
    for (int i = 0; i < form->count; i++) {
        if (!may_type(form->means->config,
                      i == filling.odd_one ? filling.value : form->entries[i].kind->valid->pdata[0]))
            return;
    }
    g_autofree char *family = family_of(form);
    g_autofree char *key =
        g_strdup_printf("%s %d=%s %s", family, filling.odd_one, filling.value ?: "", filling.submit);
    bool is_plain = filling.odd_one < 0, is_guess = !form->entries[0].thing;
    Move *move = move_new(key, family, is_guess ? 0.2 : is_plain ? 6 : 0.3);
    move->is_primary = !is_guess || !is_plain;
    move->is_boundary = filling.is_boundary;
    for (int i = 0; i < form->count; i++) {
        add_focusing(form, move, i);
        add_typing(form, move, i, &filling);
    }
    move_add_line(move, "%s", filling.submit);
    g_ptr_array_add(form->moves, move);
}

static void add_odd_values(const Form *form, int index)
{
    const FieldKind *kind = form->entries[index].kind;
    const char *submit = form->submits->pdata[0];
    for (guint i = 1; i < kind->valid->len; i++)
        add_filling(form, (Filling){index, kind->valid->pdata[i], .submit = submit});
    for (guint i = 0; i < kind->boundary->len; i++)
        add_filling(form, (Filling){index, kind->boundary->pdata[i], .is_boundary = true, .submit = submit});
    for (char **name = form->means->config->secrets; *name && g_str_equal(kind->name, "password"); name++) {
        if (*(g_getenv(*name) ?: ""))
            add_filling(form, (Filling){index, *name, *name, .submit = submit});
    }
}

static bool is_in_group(const Thing *thing, const char *group)
{
    const char *dot = thing->kind == THING_WIDGET ? strchr(thing->id, '.') : NULL;
    return thing->kind == THING_WIDGET &&
           (dot ? g_str_has_prefix(thing->id, group) && strlen(group) == (size_t)(dot - thing->id) : !*group);
}

static bool may_submit(const Form *form, const Thing *thing, bool by_label)
{
    static GRegex *verbs;
    if (!thing->label || thing->place.w == 0 || label_is_exit(thing->label) ||
        scene_is_field(form->scene, thing) || thing_is_denied(form->means->config, thing))
        return false;
    bool is_verb = text_has_pattern(
        &verbs,
        "(?i)^\\W*(ok|go|submit|send|save|create|confirm|apply|accept|log ?in|sign ?(in|up)|"
        "register|start|join|search|continue|next|buy|sell|offer|add|enter|play|set)\\b.{0,12}$",
        thing->label);
    if (!form->scene->has_widgets)
        return by_label && is_verb;
    return is_verb == by_label && is_in_group(thing, form->group);
}

static GPtrArray *find_submits(const Form *form)
{
    GPtrArray *submits = g_ptr_array_new_with_free_func(g_free);
    for (int by_label = 1; by_label >= 0; by_label--) {
        FOR_THINGS (thing, form->scene) {
            if (submits->len == MOST_BUTTONS || !may_submit(form, thing, by_label))
                continue;
            g_autofree char *target = scene_target(form->scene, thing);
            g_ptr_array_add(submits, g_strdup_printf(*target == '"' ? "click %s" : "click(%s)", target));
        }
    }
    if (form->scene->has_widgets || !scene_has_denied(form->means->config, form->scene))
        g_ptr_array_add(submits, g_strdup("press \"Return\""));
    return submits;
}

static void note_field(const Form *form, Entry entry)
{
    json_t *fields = form->means->fields;
    const char *name = entry.thing ? entry.thing->id ?: entry.thing->label : NULL;
    if (fields && name && !json_object_get(fields, name))
        json_object_set_new(
            fields, name,
            json_pack("{ssso}", "type", entry.kind->name, "clues", clues_of(form->scene, entry.thing)));
}

static void add_form(Form *form)
{
    g_autoptr(GPtrArray) submits = form->submits = find_submits(form);
    g_autofree char *family = family_of(form);
    GHashTable *echoing = form->means->echoing;
    for (guint i = 0; i < submits->len; i++)
        add_filling(form, (Filling){-1, .submit = submits->pdata[i]});
    bool is_real = form->scene->has_widgets || (echoing && g_hash_table_contains(echoing, family));
    for (int i = 0; is_real && submits->len && i < form->count; i++) {
        note_field(form, form->entries[i]);
        add_odd_values(form, i);
    }
}

static void consider(Form *form, const Thing *thing, double least_score)
{
    g_autoptr(json_t) clues = clues_of(form->scene, thing);
    double score;
    const FieldKind *kind = dictionary_judge(form->means->dictionary, clues, &score);
    if (score < least_score || form->count == MOST_FIELDS || thing_is_denied(form->means->config, thing))
        return;
    form->entries[form->count++] = (Entry){thing, kind};
}

static bool is_open_field(const Scene *scene, const Thing *thing)
{
    return thing->enabled && scene_is_field(scene, thing) && scene_can_reach(scene, thing);
}

/* The fields whose ids begin alike are one form. */
static void add_published_forms(Form blank)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_THINGS (first, blank.scene) {
        if (!is_open_field(blank.scene, first))
            continue;
        g_autofree char *group = g_strndup(first->id, strchr(first->id, '.') ? strcspn(first->id, ".") : 0);
        if (!g_hash_table_add(groups, g_strdup(group)))
            continue;
        Form form = blank;
        form.group = group;
        FOR_THINGS (thing, form.scene) {
            if (is_in_group(thing, group) && is_open_field(form.scene, thing))
                consider(&form, thing, 0);
        }
        if (form.count)
            add_form(&form);
    }
}

/* "Gold: 50" shows a value and asks for none. */
static bool may_be_label(const Thing *thing)
{
    return thing->kind == THING_TEXT && thing->place.w > 0 && strlen(thing->label) <= LONGEST_LABEL &&
           !strpbrk(thing->label, G_CSET_DIGITS);
}

static void add_guessed_forms(Form form)
{
    FOR_THINGS (thing, form.scene) {
        if (may_be_label(thing))
            consider(&form, thing, SURE_LABEL_SCORE);
    }
    for (; form.count && form.focusing < FOCUSING_COUNT; form.focusing++)
        add_form(&form);
    /* A prompt such as "Name: Rob_" keeps changing, so the caret's field is known by the screen. */
    g_autoptr(json_t) no_clues = json_object();
    g_autofree char *name = scene_name(form.scene, NULL);
    form.entries[0] = (Entry){NULL, dictionary_judge(form.means->dictionary, no_clues, NULL)};
    form.group = name;
    form.count = 1;
    add_form(&form);
}

void forms_add_moves(GPtrArray *moves, const Scene *scene, const Means *means)
{
    Form blank = {moves, scene, means, ""};
    if (scene->has_widgets)
        add_published_forms(blank);
    else
        add_guessed_forms(blank);
}
