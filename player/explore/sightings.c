#include "player/explore/sightings.h"

#include "player/layout.h"
#include "player/report/evidence.h"
#include "player/report/symptoms.h"

/* Of the overlong values in fields.yaml. What they overlap must not hide a true finding. */
#define OVERLONG_START "WWWW"

enum { SHARED_ENDING = 8, MOST_TRAILS = 3, MOST_ALSO = 8, SHORTEST_TYPED = 3, TYPED_START = 8 };

static void sighting_free(void *data)
{
    Sighting *sighting = data;
    defect_free(sighting->defect);
    g_ptr_array_unref(sighting->trails);
    g_ptr_array_unref(sighting->also);
    g_hash_table_unref(sighting->keys);
    g_free(sighting->occasion);
    g_free(sighting);
}

GPtrArray *sightings_new(void)
{
    return g_ptr_array_new_with_free_func(sighting_free);
}

Defect *defect_of_ending(const Replay *replay)
{
    Cause cause = replay->cause;
    if (cause != CAUSE_CRASH && cause != CAUSE_HANG && (cause != CAUSE_EXIT || replay->quit_cleanly))
        return NULL;
    g_autoptr(TestResult) test = test_result_new();
    evidence_describe(test, replay);
    g_ptr_array_set_size(test->steps, 0);
    g_autoptr(GPtrArray) symptoms = symptoms_of(test);
    const Symptom *symptom = symptoms->pdata[0];
    g_auto(GStrv) parts = g_regex_split_simple(", at \\S+ s of game time", symptom->summary, G_REGEX_RAW, 0);
    g_autofree char *words = g_strjoinv("", parts);
    Defect *defect = defect_new(cause == CAUSE_HANG ? DEFECT_HANG : DEFECT_CRASH, "", words);
    if (cause == CAUSE_CRASH && replay->backtrace) {
        g_free(defect->subject);
        defect->subject = g_strdup(strrchr(symptom->key, '\n') + 1);
    }
    return defect;
}

static char *occasion_of(const Trail *trail)
{
    const Stride *last = trail->len ? trail_stride(trail, trail->len - 1) : NULL;
    return last ? g_strdup_printf("%d %s", last->screen, last->move->family) : g_strdup("");
}

/* What was typed is left out, with all that follows it: a field may have cut it short. */
static char *key_of(const Defect *defect, const Trail *trail)
{
    g_autofree char *subject = g_strdup(defect->subject);
    for (guint i = 0; i < trail->len && defect->kind > DEFECT_NAN; i++) {
        const Stride *stride = trail_stride(trail, i);
        g_autofree char *typed = text_mask_numbers(move_line(stride->move, stride->line)->typed ?: "");
        g_autofree char *start = g_strndup(typed, TYPED_START);
        char *echo = strlen(typed) >= SHORTEST_TYPED ? strstr(subject, start) : NULL;
        if (echo && (echo > subject || strlen(typed) > TYPED_START * 3))
            *echo = '\0';
    }
    bool is_nameless = defect->kind <= DEFECT_HANG && !*subject && trail->len;
    return g_strdup_printf("%d %s", defect->kind,
                           is_nameless ? trail_stride(trail, trail->len - 1)->move->family : subject);
}

static bool begin_alike(const char *a, const char *b)
{
    size_t shared = 0;
    while (a[shared] && a[shared] == b[shared])
        shared++;
    return shared * 3 >= MIN(strlen(a), strlen(b)) * 2;
}

/* As one message does that begins with different names. */
static bool end_alike(const char *a, const char *b)
{
    return strlen(a) >= SHARED_ENDING && g_str_has_suffix(b, a + strlen(a) - SHARED_ENDING);
}

static bool share_a_text(const char *overlap, const char *other)
{
    g_auto(GStrv) texts = g_strsplit(overlap, OVERLAP_JOINT, 2), others = g_strsplit(other, OVERLAP_JOINT, 2);
    return g_strv_contains((const char **)others, texts[0]) ||
           g_strv_contains((const char **)others, texts[1] ?: texts[0]);
}

/* Every row of a list with the same fault, or every value that one field mishandles. */
static bool has_same_cause(const Sighting *sighting, const Defect *defect, const char *occasion)
{
    DefectKind kind = defect->kind;
    if (kind == DEFECT_OVERLAP && kind == sighting->defect->kind &&
        !strstr(defect->subject, OVERLONG_START) && !strstr(sighting->defect->subject, OVERLONG_START) &&
        share_a_text(defect->subject, sighting->defect->subject))
        return true;
    if (kind != sighting->defect->kind)
        return false;
    if (!g_str_equal(occasion, sighting->occasion))
        return (kind == DEFECT_PLACEHOLDER || kind == DEFECT_RAW_TEXT) &&
               g_strcmp0(strchr(occasion, ' '), strchr(sighting->occasion, ' ')) == 0 &&
               end_alike(defect->subject, sighting->defect->subject);
    if (kind == DEFECT_LOG)
        return begin_alike(defect->subject, sighting->defect->subject);
    return kind != DEFECT_CRASH && kind != DEFECT_INVARIANT && kind != DEFECT_DEAD_END;
}

static Sighting *find_sighting(const GPtrArray *sightings, const Defect *defect, const char *key,
                               const char *occasion)
{
    Sighting *kin = NULL;
    for (guint i = 0; i < sightings->len; i++) {
        Sighting *sighting = sightings->pdata[i];
        if (g_hash_table_contains(sighting->keys, key))
            return sighting;
        if (!kin && has_same_cause(sighting, defect, occasion))
            kin = sighting;
    }
    if (kin && kin->also->len < MOST_ALSO && !g_str_equal(kin->defect->subject, defect->subject))
        g_ptr_array_add(kin->also, g_strdup(defect->words));
    return kin;
}

static int shortest_first(const void *a, const void *b)
{
    return (int)(*(Trail *const *)a)->len - (int)(*(Trail *const *)b)->len;
}

void sightings_add(GPtrArray *sightings, const Defect *defect, const Trail *trail)
{
    char *key = key_of(defect, trail);
    g_autofree char *occasion = occasion_of(trail);
    Sighting *sighting = find_sighting(sightings, defect, key, occasion);
    if (!sighting) {
        Defect copy = {defect->kind, g_strdup(defect->subject), g_strdup(defect->words)};
        sighting = g_new(Sighting, 1);
        *sighting = (Sighting){
            g_memdup2(&copy, sizeof copy), g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
            g_ptr_array_new_with_free_func(g_free),
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), g_steal_pointer(&occasion)};
        g_ptr_array_add(sightings, sighting);
    }
    g_hash_table_add(sighting->keys, key);
    if (!g_str_equal(defect->subject, sighting->defect->subject))
        return;
    g_ptr_array_add(sighting->trails, trail_copy(trail));
    g_ptr_array_sort(sighting->trails, shortest_first);
    g_ptr_array_set_size(sighting->trails, (int)MIN(sighting->trails->len, MOST_TRAILS));
}
