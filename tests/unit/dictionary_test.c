#include "common/text_file.h"
#include "player/defect.h"
#include "player/explore/sightings.h"
#include "tests/support/stage.h"

static void put(State *state, const char *kind, const char *name, const char *member, Value value)
{
    g_autofree char *path = g_strconcat(kind, name, member, NULL);
    state_set(state, path, &value);
}

static Value place(Place *where)
{
    return (Value){VALUE_PLACES, 1, .places = where};
}

/* The field stands under a heading and over another field, with its label above it or to its left. */
static json_t *clues_for(const char *id, const char *label, const char *heading, bool is_above)
{
    g_autoptr(State) state = state_new();
    put(state, PATH_TEXT, heading, "", place(&(Place){200, 40, 200, 30}));
    put(state, PATH_TEXT, label, "",
        place(is_above ? &(Place){200, 98, 120, 18} : &(Place){60, 126, 120, 18}));
    put(state, PATH_WIDGET, id, ".rect", place(&(Place){200, 120, 200, 30}));
    put(state, PATH_WIDGET, id, ".text", (Value){VALUE_STRING, .string = ""});
    put(state, PATH_TEXT, "Comment", "",
        place(is_above ? &(Place){200, 158, 120, 18} : &(Place){60, 186, 120, 18}));
    put(state, PATH_WIDGET, "other", ".rect", place(&(Place){200, 180, 200, 30}));
    put(state, PATH_WIDGET, "other", ".text", (Value){VALUE_STRING, .string = ""});
    g_autoptr(Scene) scene = scene_new(state);
    g_autoptr(GArray) fields = things_named(state, "", id);
    return clues_of(scene, (Thing *)fields->data);
}

TEST(at_least_95_of_100_unseen_fields_get_their_type)
{
    g_autoptr(Dictionary) dictionary = dictionary_load(stage_config(), NULL);
    g_autofree char *text = text_file_read(SOURCE_DIR "/tests/unit/fields.txt", "fields.txt", 1, NULL);
    g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
    int all = 0, right = 0;
    for (char **line = lines; *line; line++) {
        if (**line == '#')
            continue;
        g_auto(GStrv) parts = g_strsplit(*line, "|", -1);
        g_autoptr(json_t) clues = clues_for(parts[1], parts[2], parts[3], all++ % 2);
        const char *judged = dictionary_judge(dictionary, clues, NULL)->name;
        right += g_str_equal(judged, parts[0]);
        if (!g_str_equal(judged, parts[0]))
            fprintf(stderr, "taken for %s: %s\n", judged, *line);
    }
    ck_assert_int_eq(all, 100);
    ck_assert_int_ge(right, 95);
}

TEST(a_correction_is_saved_and_carries_over_to_a_like_field)
{
    g_autoptr(Dictionary) dictionary = dictionary_load(stage_config(), NULL);
    g_autoptr(json_t) clues = clues_for("toll.f", "Ducats to name", "Bridge", true);
    ck_assert_str_eq(dictionary_judge(dictionary, clues, NULL)->name, "name");
    ck_assert(dictionary_correct(dictionary, clues, "price", NULL));
    g_autoptr(Dictionary) reloaded = dictionary_load(stage_config(), NULL);
    g_autoptr(json_t) like = clues_for("inn.f", "Ducats", "Inn", false),
                      unlike = clues_for("a.b", "Name", "Inn", true);
    ck_assert_str_eq(dictionary_judge(reloaded, clues, NULL)->name, "price");
    ck_assert_str_eq(dictionary_judge(reloaded, like, NULL)->name, "price");
    ck_assert_str_eq(dictionary_judge(reloaded, unlike, NULL)->name, "name");
}

TEST(a_correction_keeps_what_people_wrote)
{
    const char *written = "# Ours\r\nprice:\r\n  words: { florins: 9 } # rare";
    g_autofree char *path = g_strdup(stage_file("fields.yaml", written)), *saved = NULL;
    g_autoptr(json_t) ducats = clues_for("toll.f", "Ducats to name", "Bridge", true),
                      florins = clues_for("inn.f", "Florins", "Inn", false);
    for (int round = 0; round < 2; round++) {
        g_autoptr(Dictionary) dictionary = dictionary_load(stage_config(), NULL);
        ck_assert_str_eq(dictionary_judge(dictionary, florins, NULL)->name, "price");
        ck_assert_str_eq(dictionary_judge(dictionary, ducats, NULL)->name, round ? "price" : "name");
        ck_assert(dictionary_correct(dictionary, ducats, "price", NULL));
    }
    ck_assert(g_file_get_contents(path, &saved, NULL, NULL) && g_str_has_prefix(saved, written));
}

TEST(a_wrong_dictionary_is_refused_with_its_line)
{
    g_autoptr(GError) error = NULL;
    stage_file("fields.yaml", "price:\n  words: { ducats: many }\n");
    ck_assert_ptr_null(dictionary_load(stage_config(), &error));
    ck_assert_contains(error->message, "fields.yaml:2");
}

TEST(raw_text_and_error_lines_are_told_from_ordinary_ones)
{
    static const char *const raw[] = {"MENU_START", "shop.buy_button", "Hello, {name}!", "HP: nan",
                                      "table: 0x55d0"};
    static const char *const fine[] = {"GAME OVER", "map.tmx",   "www.example.games",
                                       "100% fun",  "Nan's hat", "v1.2"};
    for (size_t i = 0; i < G_N_ELEMENTS(raw); i++)
        ck_assert_msg(text_is_raw(raw[i]), "%s", raw[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(fine); i++)
        ck_assert_msg(!text_is_raw(fine[i]), "%s", fine[i]);
    ck_assert(line_is_error("[error] no such sprite") &&
              line_is_grave("main.lua:3: attempt to index a nil value"));
    ck_assert(!line_is_error("loaded with 0 errors") && !line_is_error("INFO: loading terror.png"));
}

TEST(one_message_on_two_screens_is_one_sighting)
{
    static const char *const texts[] = {"Robin rolls %d", "Alexandra rolls %d", "Price: nil"};
    g_autoptr(GPtrArray) sightings = sightings_new();
    g_autoptr(Move) roll = move_of_source("click \"Roll\"");
    for (int screen = 0; screen < (int)G_N_ELEMENTS(texts); screen++) {
        g_autoptr(Trail) trail = trail_new();
        g_autoptr(Defect) defect = defect_new(DEFECT_PLACEHOLDER, texts[screen], texts[screen]);
        trail_add(trail, (Stride){roll, .screen = screen});
        sightings_add(sightings, defect, trail);
    }
    ck_assert_int_eq(sightings->len, 2);
}
