/* Real X input: what a recording gives the game, its headless replay gives it again. */
#include "tests/support/probe.h"
#include "tests/support/unit.h"

#include <SDL.h>
#include <gio/gio.h>
#include <signal.h>
#include <sys/prctl.h>

typedef struct Recording {
    Config *config;
    Session *session;
    GArray *inputs; /* of WireInject */
    int ticks, last_input_tick;
} Recording;

static void end_with_parent(void *user)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

/* The display lasts as long as this test's process. */
static void start_display(void)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);
    g_autoptr(GSubprocess) server =
        g_subprocess_launcher_spawn(launcher, NULL, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                                    "-screen", "0", "800x600x24", NULL);
    ck_assert_ptr_nonnull(server);
    g_autoptr(GDataInputStream) output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
    g_autofree char *number = g_data_input_stream_read_line(output, NULL, NULL, NULL);
    ck_assert_ptr_nonnull(number);
    g_autofree char *display = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", display, TRUE);
    g_unsetenv("WAYLAND_DISPLAY");
}

static void shell(const char *command)
{
    int status = -1;
    g_spawn_sync(NULL, (char *[]){"/bin/sh", "-c", (char *)command, NULL}, NULL, 0, NULL, NULL, NULL, NULL,
                 &status, NULL);
    ck_assert_msg(status == 0, "%s failed", command);
}

static void note(const Event *event, void *user)
{
    Recording *recording = user;
    recording->ticks += event_is_run_tick(event);
    if (event->kind != EVENT_INPUT)
        return;
    WireInject inject = {event->input, (uint32_t)(recording->ticks - recording->last_input_tick), .exact = 1};
    g_array_append_val(recording->inputs, inject);
    recording->last_input_tick = recording->ticks;
}

static void open_window(Recording *recording, const char *command, bool captures)
{
    g_autofree char *yaml = g_strdup_printf("game: {command: ./%s}", command);
    *recording = (Recording){probe_config(yaml), .inputs = g_array_new(FALSE, FALSE, sizeof(WireInject)),
                             .last_input_tick = 1};
    SessionOptions options = probe_options(recording->config);
    options.visible = true;
    options.capture_input = captures;
    options.on_event = note;
    options.user = recording;
    recording->session = probe_start_with(&options);
    probe_run(recording->session, 0.05);
}

static const char *trace_of(const Recording *recording)
{
    return probe_string(recording->session, "trace");
}

/* Has xdotool do ACTIONS, and runs until the game has got EVENTS. */
static void play(Recording *recording, const char *actions, const char *events)
{
    size_t before = strlen(trace_of(recording));
    g_autofree char *command = g_strconcat("xdotool ", actions, NULL);
    shell(command);
    for (int i = 0; i < 600 && !strstr(trace_of(recording) + before, events); i++)
        probe_run(recording->session, 0);
    ck_assert_contains(trace_of(recording) + before, events);
}

static void close_window(Recording *recording)
{
    session_free(recording->session);
    config_free(recording->config);
    g_array_unref(recording->inputs);
}

static void assert_replays(Recording *recording)
{
    SessionOptions options = probe_options(recording->config);
    g_autoptr(Session) replay = probe_start_with(&options);
    for (guint i = 0; i < recording->inputs->len; i++)
        session_inject(replay, 0, &g_array_index(recording->inputs, WireInject, i));
    while (session_tick(replay) < session_tick(recording->session))
        probe_run(replay, 0);
    static const char *const paths[] = {"timed", "trace",  "polled",      "width",
                                        "flags", "looked", "screen_width"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *recorded = value_format(state_get(session_state(recording->session), paths[i]));
        g_autofree char *replayed = value_format(state_get(session_state(replay), paths[i]));
        ck_assert_msg(g_str_equal(recorded, replayed), "%s was %.1900s\nand is %.1900s", paths[i], recorded,
                      replayed);
    }
}

static Recording *record(const char *command)
{
    static Recording recording;
    start_display();
    open_window(&recording, command, true);
    return &recording;
}

static void finish(Recording *recording)
{
    assert_replays(recording);
    close_window(recording);
}

TEST(keys_clicks_wheel_and_a_resize_replay_alike)
{
    Recording *recording = record("input_echo logical");
    play(recording, "mousemove 200 100 keydown shift click 1 keyup shift", "press 1 x1 50,40; ");
    play(recording, "mousemove 100 50 click --repeat 2 --delay 10 3", "press 3 x2 10,20; ");
    play(recording, "click 5", "wheel -1 -1; ");
    play(recording, "type Hi", "text i; ");
    play(recording, "keydown BackSpace", "repeat Backspace");
    play(recording, "keyup BackSpace getwindowfocus windowsize 300 400", "resized 300x400; ");
    play(recording, "mousemove 150 110 mousedown 1 mousemove 180 110 mouseup 1", "release 1 x1 60,10; ");
    play(recording, "key F1", "resized 1280x720; ");
    finish(recording);
}

TEST(azerty_keys_and_dead_keys_replay_without_the_layout)
{
    start_display();
    shell("setxkbmap fr && xdotool key Shift_L && setxkbmap fr");
    Recording recording;
    open_window(&recording, "input_echo", true);
    play(&recording, "key a", "down Q/A mod=0; text a; ");
    play(&recording, "key dead_circumflex e", "text ê; ");
    ck_assert_int_eq(probe_int(recording.session, "key_of_q"), 'q');
    finish(&recording);
}

TEST(looking_around_replays_alike)
{
    Recording *recording = record("input_echo relative");
    play(recording, "mousemove_relative 7 3", " by 7,3 ");
    play(recording, "mousemove_relative -- -20 0 click 1", "release 1");
    finish(recording);
}

TEST(a_warped_pointer_replays_alike)
{
    Recording *recording = record("input_echo warp");
    play(recording, "mousemove 10 10", "move 200,100 ");
    play(recording, "mousemove_relative 7 3", "move 207,103 by 7,3 ");
    finish(recording);
}

TEST(hotkeys_are_reported_and_never_reach_the_game)
{
    Recording *recording = record("input_echo");
    play(recording, "key ctrl+shift+F11 a", "up A/A");
    ck_assert_str_eq(session_fact(recording->session, "hotkey"), "pause 1");
    play(recording, "key ctrl+shift+F12 b", "up B/B");
    ck_assert_str_eq(session_fact(recording->session, "hotkey"), "stop 2");
    ck_assert_ptr_null(strstr(trace_of(recording), "F1"));
    ck_assert(g_str_has_suffix(probe_string(recording->session, "polled"), "mod=0 keys="));
    play(recording, "key F12", "down F12");
    finish(recording);
}

TEST(a_paste_from_another_program_replays)
{
    Recording *recording = record("input_echo");
    g_autofree char *text = g_strnfill(100, 'x');
    g_autofree char *copy = g_strdup_printf("printf %s | xclip -selection clipboard >/dev/null 2>&1", text);
    shell(copy);
    g_autofree char *pasted = g_strdup_printf("pasted '%s'", text);
    play(recording, "key ctrl+v", pasted);
    play(recording, "key ctrl+c ctrl+v", "pasted 'copied'");
    finish(recording);
}

TEST(a_pad_plugged_in_while_recording_replays)
{
    Recording *recording = record("input_pads plugs");
    probe_run(recording->session, 0.2);
    ck_assert_str_eq(session_fact(recording->session, "pads.at_start"), "0");
    ck_assert_contains(trace_of(recording), "pad0 added; stick0 added; ");
    ck_assert_contains(trace_of(recording), "pad0 button 1=1; ");
    ck_assert_contains(trace_of(recording), "pad0 axis 1=20000; ");
    ck_assert_contains(trace_of(recording), "pad0 removed; ");
    finish(recording);
}

TEST(a_watched_replay_ignores_the_person)
{
    start_display();
    Recording watched;
    open_window(&watched, "input_echo", false);
    shell("xdotool mousemove 20 20 click 1 key a getwindowfocus windowsize 200 100 windowunmap windowmap");
    probe_run(watched.session, 0.4);
    ck_assert_str_eq(trace_of(&watched), "shown; exposed; focus; enter; ");
    ck_assert_uint_eq(watched.inputs->len, 0);
    finish(&watched);
}
