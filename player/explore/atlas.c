#include "player/explore/atlas.h"

#include "common/script/view.h"
#include "player/defect.h"

/* Beyond this, a game's screens are not what tells its states apart, and new ones count as the last. */
enum { MOST_SCREENS = 300, RESTLESS_CHANGES = 8 };

typedef struct Fact {
    int first_move;
    int changes;
} Fact;

static void way_free(void *way)
{
    g_free(((Way *)way)->key);
    g_free(way);
}

static void screen_free(void *data)
{
    Screen *screen = data;
    g_free(screen->name);
    g_free(screen->landmark);
    g_hash_table_unref(screen->structure);
    g_hash_table_unref(screen->tries);
    g_ptr_array_unref(screen->ways);
    g_clear_pointer(&screen->route, g_array_unref);
    g_clear_pointer(&screen->spots, g_array_unref);
    g_bytes_unref(screen->picture);
    g_free(screen);
}

static GHashTable *table_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

Atlas *atlas_new(void)
{
    Atlas *atlas = g_new(Atlas, 1);
    *atlas = (Atlas){.screens = g_ptr_array_new_with_free_func(screen_free),
                     table_new(g_free),
                     table_new(g_free),
                     table_new(NULL),
                     json_object()};
    g_mutex_init(&atlas->lock);
    return atlas;
}

void atlas_free(Atlas *atlas)
{
    g_mutex_clear(&atlas->lock);
    g_ptr_array_unref(atlas->screens);
    g_hash_table_unref(atlas->experience);
    g_hash_table_unref(atlas->facts);
    g_hash_table_unref(atlas->echoing);
    json_decref(atlas->fields);
    g_free(atlas);
}

Screen *atlas_find(const Atlas *atlas, const Scene *scene)
{
    for (guint i = 0; i < atlas->screens->len; i++) {
        Screen *screen = atlas->screens->pdata[i];
        if (structures_match(screen->structure, scene->structure))
            return screen;
    }
    return NULL;
}

static gboolean has_name(const void *screen, const void *name)
{
    return g_str_equal(((const Screen *)screen)->name, name);
}

static char *unused_name(const Atlas *atlas, const char *wanted)
{
    char *name = g_strdup(wanted);
    for (int number = 2; g_ptr_array_find_with_equal_func(atlas->screens, name, has_name, NULL); number++) {
        g_free(name);
        name = g_strdup_printf("%s (%d)", wanted, number);
    }
    return name;
}

static char *find_landmark(const Scene *scene, GHashTable *before)
{
    FOR_THINGS (thing, scene) {
        if (strpbrk(thing->id ?: thing->label, G_CSET_DIGITS "{") || !scene_sets_apart(scene, thing, before))
            continue;
        g_autofree char *path = g_strconcat(PATH_WIDGET, thing->id, ".visible", NULL);
        g_autofree char *quoted = lua_quote(thing->id ? path : thing->label);
        return g_strdup_printf(thing->id ? "[%s] = true" : "shows %s", quoted);
    }
    return before ? find_landmark(scene, NULL) : NULL;
}

Screen *atlas_locate(Atlas *atlas, const Scene *scene, const Screen *from)
{
    Screen *screen = atlas_find(atlas, scene);
    if (screen || atlas->screens->len == MOST_SCREENS)
        return screen ?: atlas->screens->pdata[MOST_SCREENS - 1];
    GHashTable *before = from ? from->structure : NULL;
    g_autofree char *name = scene_name(scene, before);
    screen = g_new(Screen, 1);
    *screen = (Screen){(int)atlas->screens->len,
                       unused_name(atlas, *name  ? name
                                          : from ? from->name
                                                 : "start"),
                       g_hash_table_ref(scene->structure),
                       find_landmark(scene, before),
                       .ways = g_ptr_array_new_with_free_func(way_free),
                       .tries = table_new(NULL)};
    g_ptr_array_add(atlas->screens, screen);
    return screen;
}

Experience *atlas_experience(Atlas *atlas, const char *key)
{
    Experience *experience = g_hash_table_lookup(atlas->experience, key);
    if (!experience)
        g_hash_table_insert(atlas->experience, g_strdup(key), experience = g_new0(Experience, 1));
    return experience;
}

int screen_tries(const Screen *screen, const char *key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(screen->tries, key));
}

void screen_count_try(Screen *screen, const char *key)
{
    g_hash_table_insert(screen->tries, g_strdup(key), GINT_TO_POINTER(screen_tries(screen, key) + 1));
}

void screen_note_way(Screen *from, const char *key, const Screen *to)
{
    bool is_known = from == to;
    for (guint i = 0; i < from->ways->len; i++) {
        Way *way = from->ways->pdata[i];
        if (!g_str_equal(way->key, key))
            continue;
        is_known |= way->to == to->number;
        *(way->to == to->number ? &way->successes : &way->failures) += 1;
    }
    if (!is_known)
        g_ptr_array_add(from->ways, g_memdup2(&(Way){g_strdup(key), to->number, 1}, sizeof(Way)));
}

bool way_is_reliable(const Way *way)
{
    return way->successes > way->failures;
}

static void add_fact(const char *path, const Value *value, void *facts)
{
    bool is_text = g_str_has_prefix(path, PATH_TEXT);
    if (!is_text && (value->kind == VALUE_PLACES || path_is_drawn(path)))
        return;
    g_autofree char *written = is_text ? NULL : value_format(value);
    char *form = text_mask_numbers(path);
    guint hash =
        GPOINTER_TO_UINT(g_hash_table_lookup(facts, form)) + g_str_hash(path) * g_str_hash(written ?: "");
    g_hash_table_insert(facts, form, GUINT_TO_POINTER(hash));
}

GHashTable *facts_of(const State *state)
{
    GHashTable *facts = table_new(NULL);
    state_foreach(state, add_fact, facts);
    return facts;
}

/* A clock changes with nearly every move, and so says nothing about any. */
Change atlas_compare(Atlas *atlas, GHashTable *facts_before, GHashTable *facts)
{
    Change change = {0};
    GHashTableIter all;
    g_hash_table_iter_init(&all, facts);
    for (void *form, *hash; g_hash_table_iter_next(&all, &form, &hash);) {
        if (g_hash_table_lookup(facts_before, form) == hash)
            continue;
        Fact *fact = g_hash_table_lookup(atlas->facts, form);
        change.is_novel |= !fact;
        if (!fact)
            g_hash_table_insert(atlas->facts, g_strdup(form),
                                fact = g_memdup2(&(Fact){atlas->moves_made}, sizeof(Fact)));
        fact->changes++;
        change.has_effect |=
            fact->changes < RESTLESS_CHANGES || fact->changes * 5 < atlas->moves_made - fact->first_move;
    }
    return change;
}
