#include "tests/support/probe.h"
#include "tests/support/unit.h"

enum { RED = 0xff0000, NAVY = 0x000040 };

static const uint32_t all_skipping = SHORTCUT_SKIP_DRAWS | SHORTCUT_SKIP_BLITS;

/* Runs for half a second. */
static Session *start(const char *program, const char *scene, uint32_t shortcuts)
{
    g_autofree char *yaml = g_strdup_printf("game: {command: [./%s, %s]}", program, scene);
    SessionOptions options = probe_options(probe_config(yaml));
    options.shortcuts = shortcuts;
    Session *session = probe_start_with(&options);
    probe_run(session, 0.5);
    return session;
}

static void collect_text(const char *path, const Value *value, void *lines)
{
    if (!g_str_has_prefix(path, PATH_TEXT))
        return;
    GString *line = g_string_new(path + strlen(PATH_TEXT));
    for (uint32_t i = 0; i < value->count; i++)
        g_string_append_printf(line, value->places[i].w ? "@%d,%d" : "@?", value->places[i].x,
                               value->places[i].y);
    g_ptr_array_add(lines, g_string_free(line, false));
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* EXPECTED is each text with the corners of its places, sorted. It must not depend on skipping. */
static void assert_text(const char *program, const char *scene, const char *expected)
{
    for (int skips = 0; skips < 2; skips++) {
        g_autoptr(Session) session = start(program, scene, skips ? SHORTCUT_SKIP_DRAWS : 0);
        g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, g_free, true);
        state_foreach(session_state(session), collect_text, lines);
        g_ptr_array_sort(lines, compare_lines);
        g_autofree char *actual = g_strjoinv(" | ", (char **)lines->pdata);
        ck_assert_str_eq(actual, expected);
    }
}

TEST(text_comes_in_every_encoding)
{
    assert_text("text_renderer", "encodings",
                "Café@0,0 | Größe 2@0,30 | one long wrapped text@0,120 | Ж€@0,60 | 😀@0,90");
}

TEST(shadows_count_once_and_words_join_but_labels_do_not)
{
    assert_text("text_renderer", "joining",
                "Hill 11@10,70 | No@43,130 | Outline@10,10 | Shield@60,200 | Sword@10,200 | Yes@10,130 | "
                "far@56,100 | not@10,100 | "
                "same@10,160@10,179 | two words@10,40");
}

TEST(covered_clipped_and_transparent_text_is_not_shown)
{
    assert_text("text_renderer", "hiding", "beside@120,65 | dimmed@10,30 | inside@10,130");
}

TEST(places_follow_viewport_and_scale)
{
    assert_text("text_renderer", "framing", "scaled@30,50");
}

TEST(places_are_logical)
{
    assert_text("text_renderer", "logical", "logical@10,20");
}

TEST(targets_carry_text_and_cover_it)
{
    assert_text("text_renderer", "targets", "cached@25,15 | through@10,150");
}

TEST(updated_and_locked_textures_carry_text)
{
    assert_text("text_renderer", "uploads", "locked@0,40@0,80 | updated@7,3");
}

TEST(turned_copies_and_meshes_carry_text)
{
    assert_text("text_renderer", "shapes", "mesh@10,20 | turned@81,100");
}

TEST(reused_pointers_carry_nothing)
{
    assert_text("text_renderer", "reuse", "after@0,30");
}

TEST(text_may_come_from_a_loader_thread)
{
    g_autoptr(Session) session = start("text_renderer", "loader", SHORTCUT_SKIP_DRAWS);
    ck_assert_int_eq(probe_await(session, PATH_TEXT "loaded")->places[0].x, 10);
    ck_assert_str_eq(session_fact(session, "draws"), "renderer");
    ck_assert_ptr_nonnull(session_fact(session, "text"));
}

TEST(two_threads_may_share_a_font)
{
    assert_text("text_renderer", "sharing", "shared@10,10");
}

TEST(surfaces_carry_text)
{
    assert_text("text_surface", "copies", "copied@0,0@10,30@25,105");
}

TEST(text_stays_until_it_is_overdrawn)
{
    assert_text("text_surface", "repaints", "Gold: 50@0,30 | beside@120,65 | stays@0,0");
}

TEST(text_goes_when_the_game_writes_over_it_by_itself)
{
    assert_text("text_surface", "own_pixels", "late@0,0");
}

TEST(text_that_the_game_scales_by_itself_is_recognised)
{
    assert_text("text_surface", "own_scaling", "doubled@10,10");
}

TEST(text_that_an_engine_blends_by_itself_is_found)
{
    assert_text("text_surface", "own_blits", "Both here@130,60@30,100 | Moving@20,150");
}

TEST(fixed_function_gl_gives_places)
{
    assert_text("opengl", "fixed", "array@10,40 | buffer@10,70 | immediate@10,10");
}

TEST(a_shader_gives_text_without_a_place)
{
    assert_text("opengl", "shader", "shaded@?");
}

static void set_drawing(Session *session, uint32_t is_on)
{
    session_send(session, 0, WIRE_DRAW, &is_on, sizeof is_on);
}

static int64_t hash_of_frame(Session *session)
{
    g_autoptr(Picture) picture = session_picture(session, 0, NULL);
    ck_assert_ptr_nonnull(picture);
    return picture_hash(picture);
}

static void assert_true_at_once(const char *program, const char *scene)
{
    g_autoptr(Session) drawn = start(program, scene, 0);
    g_autoptr(Session) skipped = start(program, scene, SHORTCUT_SKIP_DRAWS);
    for (int i = 0; i < 2; i++) {
        ck_assert_msg(hash_of_frame(skipped) == hash_of_frame(drawn), "skipping changes the scene %s", scene);
        probe_run(drawn, 0.1);
        probe_run(skipped, 0.1);
    }
}

static void assert_true_after_three_frames(const char *program, const char *scene, uint32_t shortcuts)
{
    g_autoptr(Session) drawn = start(program, scene, 0);
    g_autoptr(Session) skipped = start(program, scene, shortcuts);
    set_drawing(skipped, true);
    for (int i = 0; i < 3; i++) {
        ck_assert_ptr_null(session_picture(skipped, 0, NULL));
        session_run(drawn, 0);
        session_run(skipped, 0);
    }
    ck_assert(hash_of_frame(skipped) == hash_of_frame(drawn));
}

TEST(a_renderer_draws_nothing_that_is_not_asked_for)
{
    for (int skips = 0; skips < 2; skips++) {
        g_autoptr(Session) session = start("skipping", "moving", skips ? SHORTCUT_SKIP_DRAWS : 0);
        ck_assert_int_eq(probe_int(session, "accelerated"), true);
        ck_assert_int_eq(probe_int(session, "drawn"), !skips);
    }
}

TEST(a_texture_that_changes_within_a_frame_shows_both_pictures)
{
    assert_true_at_once("skipping", "rewriting");
}

TEST(a_skipped_frame_is_drawn_when_it_is_asked_for)
{
    const char *scenes[] = {"encodings", "hiding", "framing", "logical", "targets", "uploads", "shapes"};
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++)
        assert_true_at_once("text_renderer", scenes[i]);
    assert_true_at_once("text_surface", "repaints");
}

TEST(a_target_that_becomes_a_cache_is_drawn)
{
    assert_true_at_once("skipping", "caching");
}

TEST(a_screen_that_is_not_repainted_is_drawn)
{
    assert_true_at_once("skipping", "accumulating");
}

TEST(a_game_that_stops_presenting_keeps_a_true_picture)
{
    assert_true_at_once("skipping", "stopping");
}

TEST(a_frame_that_cannot_be_drawn_late_is_not_passed_off_as_true)
{

    assert_true_after_three_frames("opengl", "moving", SHORTCUT_SKIP_DRAWS);
    assert_true_after_three_frames("text_surface", "copies", all_skipping);
}

TEST(a_renderer_reads_back_true_pixels)
{
    g_autoptr(Session) session = start("skipping", "reading", SHORTCUT_SKIP_DRAWS);
    ck_assert_int_eq(probe_int(session, "read"), RED);
}

TEST(gl_is_drawn_once_the_game_has_read_pixels)
{
    g_autoptr(Session) session = start("opengl", "moving", SHORTCUT_SKIP_DRAWS);
    while (!probe_has(session, "second_read"))
        ck_assert(session_run(session, 0));
    ck_assert_int_eq(probe_int(session, "second_read"), 0xffffff);
    probe_run(session, 0.1);
    g_autoptr(Picture) picture = session_picture(session, 0, &(WireRect){0, 0, 320, 1});
    ck_assert_uint_eq(picture->pixels[50], 0xffffff);
    ck_assert_int_eq(probe_int(session, "error"), 0);
}

TEST(pictures_are_at_logical_size)
{
    g_autoptr(Session) session = start("skipping", "letterbox", 0);
    g_autoptr(Picture) picture = session_picture(session, 0, NULL);
    ck_assert_int_eq(picture->width, 80);
    ck_assert_int_eq(picture->height, 80);
    int reds = 0;
    for (int x = 0; x < 80; x++)
        reds += picture->pixels[x] == RED;
    ck_assert_int_eq(reds, 10);
    ck_assert_uint_eq(picture->pixels[0], NAVY);
    ck_assert_ptr_null(session_picture(session, 0, &(WireRect){75, 0, 10, 10}));
}

static void assert_hash(Session *session, const char *path, WireRect region)
{
    g_autoptr(Picture) picture = session_picture(session, 0, &region);
    ck_assert_int_eq(probe_int(session, path), picture_hash(picture));
}

TEST(watches_publish_the_hash_of_their_region)
{
    g_autoptr(Session) session = start("skipping", "moving", SHORTCUT_SKIP_DRAWS);
    WireRect region = {20, 2, 31, 7};
    session_send(session, 0, WIRE_WATCH_PICTURE, &region, sizeof region);
    session_send(session, 0, WIRE_WATCH_CELLS, &(uint32_t){true}, sizeof(uint32_t));
    probe_run(session, 0.1);
    assert_hash(session, PATH_PICTURE "20,2,31,7", region);
    assert_hash(session, PATH_CELL "2,0", (WireRect){40, 0, 20, 20});
    session_send(session, 0, WIRE_WATCH_PICTURE, &(WireRect){0}, sizeof region);
    session_send(session, 0, WIRE_WATCH_CELLS, &(uint32_t){false}, sizeof(uint32_t));
    probe_run(session, 0.1);
    ck_assert(!probe_has(session, PATH_PICTURE "20,2,31,7") && !probe_has(session, PATH_CELL "2,0"));
}
