/* Injected input, as the game sees it. */
#include "tests/support/probe.h"
#include "tests/support/unit.h"

#include <SDL.h>

#define KEY(name, ...) ((Input){INPUT_KEY, .code = SDL_SCANCODE_##name, __VA_ARGS__})
#define BUTTON(...) ((Input){INPUT_BUTTON, .code = SDL_BUTTON_LEFT, __VA_ARGS__})
#define INPUT(kind, ...) ((Input){INPUT_##kind, __VA_ARGS__})

/* Gives the game INPUT, and asserts that it gets exactly the EVENTS. */
#define assert_gives(session, input, events) ck_assert_str_eq(events_from(session, input), events)

static const char *events_from(Session *session, Input input)
{
    size_t before = strlen(probe_string(session, "trace"));
    probe_input(session, input);
    return probe_string(session, "trace") + before;
}

static Session *start(const char *command)
{
    Session *session = probe_start(command);
    probe_run(session, 0.5);
    return session;
}

static int ticks_until_taken(Session *session)
{
    int first = session_tick(session);
    while (session_input_is_pending(session, 0) && session_tick(session) < first + 500)
        probe_run(session, 0);
    return session_tick(session) - first;
}

static int frame_of(const Session *session, const char *event)
{
    const char *timed = probe_string(session, "timed");
    const char *line = strstr(timed, event);
    ck_assert_msg(line, "no %s in %s", event, timed);
    while (line > timed && line[-1] != '\n')
        line--;
    return (int)strtol(line, NULL, 10);
}

TEST(a_kept_keyboard_state_and_the_modifiers_agree_with_events)
{
    g_autoptr(Session) session = start("input_echo");
    assert_gives(session, KEY(LSHIFT, .down = 1), "down Left Shift/Left Shift mod=1; ");
    assert_gives(session, BUTTON(.down = 1, .x = 30, .y = 40),
                 "move 30,40 by 0,0 buttons=0; press 1 x1 30,40; ");
    ck_assert_str_eq(probe_string(session, "polled"), "mouse=30,40 buttons=1 mod=1 keys=[Left Shift]");
    assert_gives(session, KEY(LSHIFT, .mods = KMOD_CAPS | KMOD_LALT), "up Left Shift/Left Shift mod=2000; ");
    assert_gives(session, INPUT(MOTION, .x = 35, .y = 38), "move 35,38 by 5,-2 buttons=1; ");
    ck_assert_str_eq(probe_string(session, "polled"), "mouse=35,38 buttons=1 mod=2000 keys=");
}

TEST(a_held_key_repeats_only_as_told)
{
    g_autoptr(Session) session = start("input_echo");
    assert_gives(session, KEY(BACKSPACE, .down = 1), "down Backspace/Backspace mod=0; ");
    probe_run(session, 2);
    ck_assert_ptr_null(strstr(probe_string(session, "trace"), "repeat"));
    assert_gives(session, KEY(BACKSPACE, .down = 1, .count = 1), "repeat Backspace/Backspace mod=0; ");
    assert_gives(session, KEY(BACKSPACE), "up Backspace/Backspace mod=0; ");
    assert_gives(session, KEY(BACKSPACE), "");
}

TEST(text_is_composed_split_whole_and_dropped_when_stopped)
{
    g_autoptr(Session) session = start("input_echo");
    assert_gives(session, INPUT(COMPOSE, .text = "にほ", .code = 2), "compose にほ 2+0; ");
    assert_gives(session, INPUT(TEXT, .text = "日本語日本語日本語日本語"),
                 "text 日本語日本語日本語日; text 本語; ");
    probe_input(session, KEY(F2, .down = 1));
    assert_gives(session, INPUT(TEXT, .text = "a"), "");
}

TEST(clicks_keep_their_count_at_any_speed)
{
    g_autoptr(Session) session = start("input_echo");
    probe_input(session, BUTTON(.down = 1, .count = 1));
    probe_input(session, BUTTON(.count = 1));
    assert_gives(session, BUTTON(.down = 1, .count = 1), "press 1 x1 0,0; ");
    probe_input(session, BUTTON(.count = 1));
    probe_run(session, 3);
    assert_gives(session, BUTTON(.down = 1, .count = 2), "press 1 x2 0,0; ");
}

TEST(fractions_of_a_notch_add_up_until_the_wheel_turns_back)
{
    g_autoptr(Session) session = start("input_echo");
    probe_input(session, INPUT(WHEEL, .dy = 0.75F));
    assert_gives(session, INPUT(WHEEL, .dy = 0.75F), "wheel 1 0.75; ");
    assert_gives(session, INPUT(WHEEL, .dy = -0.5F, .code = 1), "wheel 0 -0.5 flipped; ");
    assert_gives(session, INPUT(WHEEL, .dy = -0.5F, .code = 1), "wheel -1 -0.5 flipped; ");
}

TEST(looking_around_goes_on_past_the_edge)
{
    g_autoptr(Session) session = start("input_echo relative");
    assert_gives(session, INPUT(LOOK, .dx = 500, .dy = 5), "move 399,5 by 500,5 buttons=0; ");
    assert_gives(session, BUTTON(.down = 1), "press 1 x1 399,5; ");
    probe_input(session, INPUT(LOOK, .dx = 20));
    ck_assert_int_eq(probe_int(session, "looked"), 520);
}

TEST(motion_counts_from_where_the_game_warped_the_pointer)
{
    g_autoptr(Session) session = start("input_echo warp");
    probe_input(session, INPUT(MOTION, .x = 5, .y = 5));
    probe_run(session, 0.1);
    assert_gives(session, INPUT(MOTION, .x = 210, .y = 97), "move 210,97 by 10,-3 buttons=0; ");
    ck_assert_contains(probe_string(session, "polled"), "mouse=200,100");
}

TEST(a_logical_point_is_hit_in_a_window_of_any_size)
{
    g_autoptr(Session) session = start("input_echo logical");
    ck_assert_int_eq(state_get(session_state(session), "window:0")->places[0].w, 100);
    assert_gives(session, INPUT(MOTION, .x = 11, .y = 21), "move 11,21 by 0,0 buttons=0; ");
    ck_assert_contains(probe_string(session, "polled"), "mouse=103,53 ");
    assert_gives(session, INPUT(RESIZE, .x = 300, .y = 400),
                 "size-changed 300x400; resized 300x400; exposed; ");
    ck_assert_int_eq(probe_int(session, "width"), 300);
    ck_assert_contains(events_from(session, BUTTON(.down = 1, .x = 50, .y = 10)), "press 1 x1 50,10; ");
    ck_assert_contains(probe_string(session, "polled"), "mouse=150,110 ");
}

TEST(fullscreen_fills_the_virtual_display_and_comes_back)
{
    g_autoptr(Session) session = start("input_echo fullscreen");
    ck_assert_int_eq(probe_int(session, "screen_width"), 1280);
    ck_assert_int_eq(probe_int(session, "width"), 1280);
    ck_assert(probe_int(session, "flags") & SDL_WINDOW_FULLSCREEN);
    probe_input(session, KEY(F1, .down = 1));
    ck_assert_int_eq(probe_int(session, "width"), 400);
    ck_assert(!(probe_int(session, "flags") & SDL_WINDOW_FULLSCREEN));
}

TEST(losing_the_focus_releases_the_keys)
{
    g_autoptr(Session) session = start("input_echo");
    ck_assert_str_eq(probe_string(session, "trace"), "shown; exposed; focus; enter; ");
    probe_input(session, KEY(W, .down = 1));
    assert_gives(session, INPUT(FOCUS), "up W/W mod=0; blur; ");
    ck_assert(!(probe_int(session, "flags") & SDL_WINDOW_INPUT_FOCUS));
    assert_gives(session, INPUT(FOCUS, .down = 1), "focus; ");
}

TEST(keys_follow_the_focus_and_only_the_last_window_quits)
{
    g_autoptr(Session) session = start("input_echo second");
    assert_gives(session, KEY(A, .down = 1), "down A/A mod=0 in second; ");
    assert_gives(session, INPUT(MOTION, .device = 1, .x = 3),
                 "leave; enter in second; move 3,0 by 0,0 buttons=0 in second; ");
    assert_gives(session, INPUT(CLOSE, .device = 1), "close in second; ");
    probe_input(session, KEY(F3, .down = 1));
    probe_run(session, 0.1);
    ck_assert(!probe_has(session, "window:1"));
    assert_gives(session, INPUT(CLOSE), "close; quit; ");
}

TEST(only_the_first_finger_works_the_mouse)
{
    g_autoptr(Session) session = start("input_echo");
    assert_gives(session, INPUT(FINGER, .down = 1, .x = 100, .y = 100),
                 "move 100,100 by 0,0 buttons=0; press 1 x1 100,100 touch; finger0 down 0.25,0.5; ");
    assert_gives(session, INPUT(FINGER, .code = 1, .down = 1), "finger1 down 0,0; ");
    assert_gives(session, INPUT(FINGER_MOVE, .x = 200, .y = 100),
                 "move 200,100 by 100,0 buttons=1; finger0 move 0.5,0.5; ");
    assert_gives(session, INPUT(FINGER, .x = 200, .y = 100),
                 "release 1 x1 200,100 touch; finger0 up 0.5,0.5; ");
}

TEST(nonsense_input_is_ignored)
{
    g_autoptr(Session) session = start("input_echo");
    const Input nonsense[] = {{INPUT_KEY, .code = 9999, .down = 1},
                              {INPUT_MOTION, .device = 9},
                              {INPUT_PAD_BUTTON, .device = 200},
                              {INPUT_FINGER_MOVE, .code = 3},
                              {INPUT_SECRET},
                              {.kind = 200}};
    for (size_t i = 0; i < G_N_ELEMENTS(nonsense); i++)
        assert_gives(session, nonsense[i], "");
}

TEST(a_gamepad_appears_when_it_is_first_used)
{
    g_autoptr(Session) session = start("input_pads");
    ck_assert_int_eq(probe_int(session, "pads"), 0);
    const char *events = events_from(session, INPUT(PAD_BUTTON, .down = 1));
    ck_assert(g_str_has_prefix(events, "pad0 added; stick0 added; "));
    ck_assert_contains(events, "pad0 button 0=1; ");
    ck_assert_int_eq(probe_int(session, "a"), 1);
    ck_assert_contains(events_from(session, INPUT(PAD_BUTTON)), "pad0 button 0=0; ");
    ck_assert_contains(events_from(session, INPUT(PAD_AXIS, .code = 1, .x = -9000)), "pad0 axis 1=-9000; ");
    ck_assert_int_eq(probe_int(session, "trigger"), 0);
    probe_input(session, INPUT(PAD_AXIS, .code = SDL_CONTROLLER_AXIS_TRIGGERLEFT, .x = 32767));
    ck_assert_int_eq(probe_int(session, "trigger"), 32767);
    assert_gives(session, INPUT(PAD_REMOVED), "pad0 removed; stick0 removed; ");
    ck_assert_int_eq(probe_int(session, "pads"), 0);
    ck_assert_int_eq(probe_int(session, "id"), 0);
}

TEST(a_plain_joystick_has_its_name_and_a_hat)
{
    g_autoptr(Session) session = start("input_pads");
    assert_gives(session, INPUT(PAD_ADDED, .text = "Flight stick"), "stick0 added; ");
    ck_assert_str_eq(probe_string(session, "name"), "Flight stick");
    assert_gives(session, INPUT(PAD_HAT, .count = SDL_HAT_LEFT), "stick0 hat 0=8; ");
}

TEST(pads_can_be_there_from_the_start)
{
    g_autoptr(Config) config =
        probe_config("game: {command: [./input_pads, at_start], env: {RETAKE_PADS: '2'}}");
    SessionOptions options = probe_options(config);
    g_autoptr(Session) session = probe_start_with(&options);
    probe_input(session, INPUT(PAD_BUTTON, .down = 1));
    ck_assert_int_eq(probe_int(session, "pads"), 2);
    ck_assert_int_eq(probe_int(session, "announced"), 2);
    ck_assert_int_eq(probe_int(session, "a"), 1);
}

TEST(a_pad_that_is_really_plugged_in_is_hidden_on_replay)
{
    g_autoptr(Session) session = probe_start("input_pads plugs");
    for (int i = 0; i < 12; i++) {
        probe_run(session, 0);
        ck_assert_int_eq(probe_int(session, "pads"), 0);
    }
    ck_assert_ptr_null(strstr(probe_string(session, "trace"), "added"));
}

TEST(exact_delays_count_from_the_release_and_others_from_the_taking)
{
    for (uint32_t exact = 0; exact <= 1; exact++) {
        g_autoptr(Session) session = probe_start("input_reader seldom");
        session_inject(session, 0, &(WireInject){KEY(A, .down = 1), .delay_ticks = 2, .exact = exact});
        session_inject(session, 0, &(WireInject){KEY(B, .down = 1), .exact = exact});
        session_inject(session, 0, &(WireInject){KEY(C, .down = 1), .delay_ticks = 3, .exact = exact});
        ck_assert_int_eq(ticks_until_taken(session), exact ? 10 : 20);
        ck_assert_int_eq(frame_of(session, "down B"), 10);
        ck_assert_int_eq(frame_of(session, "down C"), exact ? 10 : 20);
    }
}

TEST(delays_are_in_ticks_and_in_game_time)
{
    g_autoptr(Session) session = start("input_echo");
    int next = (int)probe_int(session, "frame") + 1;
    session_inject(session, 0, &(WireInject){KEY(A, .down = 1), .delay_ticks = 2});
    session_inject(session, 0, &(WireInject){KEY(B, .down = 1), .delay_ticks = 1});
    session_inject(session, 0, &(WireInject){KEY(C, .down = 1), .delay_ns = 490 * NS_PER_MS});
    ticks_until_taken(session);
    ck_assert_int_eq(frame_of(session, "down A"), next + 2);
    ck_assert_int_eq(frame_of(session, "down B"), next + 3);
    ck_assert_int_eq(frame_of(session, "down C"), next + 33);
}

TEST(input_is_pending_until_its_last_event_is_read)
{
    g_autoptr(Session) session = start("input_reader one_a_frame");
    session_inject(session, 0, &(WireInject){BUTTON(.down = 1, .x = 5)});
    session_inject(session, 0, &(WireInject){BUTTON(.x = 5)});
    ck_assert_int_eq(ticks_until_taken(session), 3);
    ck_assert_contains(probe_string(session, "trace"), "release");
}

TEST(unread_events_are_not_waited_for_forever)
{
    g_autoptr(Session) polling = start("input_reader state_only");
    session_inject(polling, 0, &(WireInject){KEY(A, .down = 1)});
    ck_assert_int_eq(ticks_until_taken(polling), 1);
    ck_assert_contains(probe_string(polling, "polled"), "[A]");

    g_autoptr(Session) choosy = start("input_reader mouse_only");
    session_inject(choosy, 0, &(WireInject){KEY(A, .down = 1)});
    ck_assert_int_lt(ticks_until_taken(choosy), 40);
}

TEST(a_game_that_waits_for_events_ticks_and_gets_them)
{
    g_autoptr(Session) session = start("input_reader waits");
    probe_input(session, KEY(A, .down = 1));
    ck_assert_contains(probe_string(session, "trace"), "down A/A");
}

TEST(the_event_queue_behaves_as_sdls_own)
{
    g_autofree char *alone = NULL;
    ck_assert(g_spawn_command_line_sync(BUILD_DIR "/tests/programs/input_queue", &alone, NULL, NULL, NULL));
    ck_assert_contains(alone, " end\n");
    g_autoptr(Session) session = probe_start("input_queue");
    session_run(session, 60 * NS_PER_SECOND);
    g_autofree char *log = session_log(session, 0);
    ck_assert_contains(log, alone);
}

TEST(message_boxes_cursors_and_a_fallback_from_vulkan_need_no_display)
{
    g_autoptr(Session) session = start("input_desktop");
    ck_assert_int_eq(probe_int(session, "answer"), 7);
    ck_assert(probe_int(session, "has_cursor"));
    ck_assert_str_eq(session_fact(session, "message_box"), "Saves: Convert them?");
}

TEST(a_game_with_only_vulkan_is_refused_with_the_cause)
{
    g_autoptr(Config) config = probe_config("game: {command: [./input_desktop, vulkan]}");
    SessionOptions options = probe_options(config);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(session_start(&options, &error));
    ck_assert_contains(error->message, "only with Vulkan");
}
