/* Actions with the mouse or a finger. */
#include "player/detectors.h"
#include "player/gesture_kinds.h"

#include <SDL_mouse.h>
#include <math.h>

/* Longer than any system or game takes to be a double click. */
#define CLICK_GAP_NS (501 * NS_PER_MS)
#define PICTURE_SEARCH_INTERVAL_NS (100 * NS_PER_MS)

enum { MAX_APPROACHES = 3, DRAG_MOVES = 8, MAX_STRIDE_IN_LEEWAYS = 8 };

#define TARGET "target"
#define TO "to"

static Mouse *mouse_of(const Gesture *gesture)
{
    return &gesture->player->mice[gesture->client];
}

static Picture **needle_for(Gesture *gesture, const char *field)
{
    return &gesture->needles[g_str_equal(field, TO)];
}

static bool load_target(Gesture *gesture, const char *field)
{
    const Term *target = term_field(gesture->action, field), *picture = term_find(target, CALL_PICTURE);
    detectors_allow_expected(gesture->player->detectors, target);
    if (picture)
        *needle_for(gesture, field) = player_side_picture(gesture->player, picture);
    return !player_has_failed(gesture->player);
}

static bool pointer_load(Gesture *gesture)
{
    return load_target(gesture, TARGET) && load_target(gesture, TO);
}

static bool resolve(Gesture *gesture, const char *field, const Spot *previous, Spot *spot, char **obstacle)
{
    const Term *action = gesture->action;
    bool is_destination = g_str_equal(field, TO);
    const Picture *needle = *needle_for(gesture, field);
    g_autoptr(Picture) frame =
        needle ? session_picture(gesture->player->session, gesture->client, NULL) : NULL;
    Aim aim = {
        .view = player_view(gesture->player, gesture->client),
        .target = term_field(action, field),
        .nth = is_destination ? 0 : term_int(action, "nth", 0),
        .reaches_through = is_destination || action->call == CALL_SCROLL || action->call == CALL_HOVER,
        .previous = previous,
        .frame = frame,
        .needle = needle,
    };
    return aim_resolve(&aim, spot, obstacle);
}

/* Searching a frame is slow, so a picture that is not there is looked for only now and then. */
static bool await_target(Gesture *gesture, const char *field, const Spot *previous, Spot *spot)
{
    Progress *progress = &gesture->progress;
    int64_t now_ns = player_now_ns(gesture->player);
    uint64_t revision = state_revision(session_state(gesture->player->session));
    bool is_picture = *needle_for(gesture, field) != NULL;
    if (progress->awaited &&
        (is_picture ? now_ns < progress->next_look_ns : revision == progress->awaited_revision))
        return false;
    Spot found;
    bool is_there = resolve(gesture, field, previous, &found, NULL);
    progress->awaited = is_there ? NULL : field;
    progress->awaited_revision = revision;
    progress->next_look_ns = now_ns + PICTURE_SEARCH_INTERVAL_NS;
    if (is_there)
        *spot = found;
    return is_there;
}

static char *pointer_obstacle(Gesture *gesture)
{
    const char *field = gesture->progress.awaited;
    if (!field)
        return NULL;
    g_autofree char *name = term_format(term_field(gesture->action, field));
    g_autofree char *obstacle = NULL;
    resolve(gesture, field, NULL, &(Spot){0}, &obstacle);
    return g_strdup_printf("%s %s", name, obstacle ?: "came too late");
}

static bool find_target(Gesture *gesture)
{
    Progress *progress = &gesture->progress;
    /* The pointer changes what lies under it, with a highlight or with a cursor that the game draws. */
    if (progress->has_spot && *needle_for(gesture, TARGET)) {
        Spot moved;
        if (resolve(gesture, TARGET, &progress->spot, &moved, NULL))
            progress->spot = moved;
        return true;
    }
    return progress->has_spot =
               await_target(gesture, TARGET, progress->has_spot ? &progress->spot : NULL, &progress->spot);
}

static Input input_at(InputKind kind, const Mouse *mouse)
{
    return (Input){kind, (uint8_t)mouse->window, .x = mouse->x, .y = mouse->y};
}

static void move_to(Gesture *gesture, Spot spot, Delay delay)
{
    Mouse *mouse = mouse_of(gesture);
    *mouse = (Mouse){spot.window, spot.x, spot.y, mouse->next_click_ns};
    gesture_send(gesture, input_at(INPUT_MOTION, mouse), delay);
}

static bool is_on(const Mouse *mouse, Spot spot)
{
    return mouse->window == spot.window && hypotf(mouse->x - spot.x, mouse->y - spot.y) <= spot.leeway;
}

/* The game gets a tick with the pointer on the target, unless the target keeps getting away. */
static bool approach(Gesture *gesture)
{
    Progress *progress = &gesture->progress;
    if (!find_target(gesture))
        return false;
    if (progress->count == 0 ||
        (progress->count < MAX_APPROACHES && !is_on(mouse_of(gesture), progress->spot))) {
        move_to(gesture, progress->spot, AT_ONCE);
        progress->count++;
        return false;
    }
    return true;
}

static bool approach_to_press(Gesture *gesture)
{
    if (!approach(gesture))
        return false;
    gesture_allow(gesture, NEXT_TICK);
    return player_now_ns(gesture->player) >= mouse_of(gesture)->next_click_ns;
}

static void catch_up(Gesture *gesture, Spot spot)
{
    const Mouse *mouse = mouse_of(gesture);
    if (mouse->window != spot.window || mouse->x != spot.x || mouse->y != spot.y)
        move_to(gesture, spot, AT_ONCE);
}

static void send_button(Gesture *gesture, bool down, Delay delay)
{
    static const char *const names[] = {[SDL_BUTTON_LEFT] = "left",
                                        [SDL_BUTTON_MIDDLE] = "middle",
                                        [SDL_BUTTON_RIGHT] = "right",
                                        [SDL_BUTTON_X1] = "x1",
                                        [SDL_BUTTON_X2] = "x2"};
    Input input = input_at(INPUT_BUTTON, mouse_of(gesture));
    input.code = SDL_BUTTON_LEFT;
    while (!g_str_equal(names[input.code], term_string(gesture->action, "button") ?: "left"))
        input.code++;
    input.down = gesture->progress.button_is_down = down;
    input.count = (uint8_t)MIN(gesture->progress.count, UINT8_MAX);
    gesture_send(gesture, input, delay);
    gesture_note_press(gesture);
}

/* From here on Progress.count is the number of presses. */
static void press_on_target(Gesture *gesture)
{
    catch_up(gesture, gesture->progress.spot);
    keyboard_send_down(gesture, gesture->keys, AT_ONCE);
    gesture->progress.count = 1;
    send_button(gesture, true, AT_ONCE);
}

void pointer_release(Gesture *gesture)
{
    send_button(gesture, false, AT_ONCE);
    keyboard_send_up(gesture, gesture->keys, NEXT_TICK);
    mouse_of(gesture)->next_click_ns = player_now_ns(gesture->player) + CLICK_GAP_NS;
}

/* A text has no identity, and one that turns up far away is another with the same words. */
static bool is_same_thing(Spot before, Spot now)
{
    bool is_near = hypotf(now.x - before.x, now.y - before.y) <= MAX_STRIDE_IN_LEEWAYS * now.leeway;
    return now.identity == before.identity &&
           (now.is_in_world || (now.identity && now.leeway > 0) || is_near);
}

/* Small shifts are let be: a button sinks when pressed, and any motion may start a drag. */
static void follow(Gesture *gesture, const char *field, Spot *spot)
{
    Spot moved;
    if (!*needle_for(gesture, field) && resolve(gesture, field, spot, &moved, NULL) &&
        is_same_thing(*spot, moved) && !is_on(mouse_of(gesture), moved))
        move_to(gesture, *spot = moved, AT_ONCE);
}

static bool click_perform(Gesture *gesture)
{
    Progress *progress = &gesture->progress;
    if (progress->stage++ == 0) {
        press_on_target(gesture);
        return false;
    }
    follow(gesture, TARGET, &progress->spot);
    bool is_last = progress->count == term_int(gesture->action, "clicks", 1);
    double seconds = is_last && progress->button_is_down ? term_number(gesture->action, "seconds", 0) : 0;
    if (!gesture_has_dwelt(gesture, seconds_to_ns(seconds)))
        return false;
    if (is_last && progress->button_is_down) {
        pointer_release(gesture);
        return true;
    }
    progress->count += !progress->button_is_down;
    send_button(gesture, !progress->button_is_down, AT_ONCE);
    return false;
}

const GestureKind click_gesture = {pointer_load, approach_to_press, click_perform, pointer_obstacle};

typedef enum DragStage { DRAG_START, DRAG_PRESSED, DRAG_MOVING, DRAG_RESTING } DragStage;

static void glide(Gesture *gesture)
{
    Spot from = gesture->progress.spot, to = gesture->progress.destination;
    for (int move = from.window == to.window ? 1 : DRAG_MOVES; move < DRAG_MOVES; move++) {
        float share = (float)move / DRAG_MOVES;
        Spot between = {to.window, roundf(from.x + (to.x - from.x) * share),
                        roundf(from.y + (to.y - from.y) * share)};
        move_to(gesture, between, NEXT_TICK);
    }
    move_to(gesture, to, NEXT_TICK);
}

/* The destination is found before the press if it can be, since what is dragged may hide or move it. */
static bool drag_perform(Gesture *gesture)
{
    Progress *progress = &gesture->progress;
    switch ((DragStage)progress->stage) {
    case DRAG_START:
        progress->has_destination = resolve(gesture, TO, NULL, &progress->destination, NULL);
        press_on_target(gesture);
        break;
    case DRAG_PRESSED:
        if (!progress->awaited && !gesture_has_dwelt(gesture, 0))
            return false;
        if (!progress->has_destination && !await_target(gesture, TO, NULL, &progress->destination))
            return false;
        glide(gesture);
        break;
    case DRAG_MOVING:
        if (gesture_is_pending(gesture))
            return false;
        gesture_note_press(gesture);
        break;
    case DRAG_RESTING:
        if (progress->destination.is_in_world &&
            !(progress->spot.identity && progress->spot.identity == progress->destination.identity))
            follow(gesture, TO, &progress->destination);
        if (!gesture_has_dwelt(gesture, 0))
            return false;
        pointer_release(gesture);
        return true;
    }
    progress->stage++;
    return false;
}

const GestureKind drag_gesture = {pointer_load, approach_to_press, drag_perform, pointer_obstacle};

static bool hover_perform(Gesture *gesture)
{
    move_to(gesture, gesture->progress.spot, AT_ONCE);
    return true;
}

const GestureKind hover_gesture = {pointer_load, find_target, hover_perform, pointer_obstacle};

static bool tap_perform(Gesture *gesture)
{
    Spot spot = gesture->progress.spot;
    Input finger = {INPUT_FINGER, (uint8_t)spot.window, .down = true, .x = spot.x, .y = spot.y};
    gesture_send(gesture, finger, AT_ONCE);
    finger.down = false;
    gesture_send(gesture, finger, DWELL);
    return true;
}

const GestureKind tap_gesture = {pointer_load, find_target, tap_perform, pointer_obstacle};

static float take_notch(double *left)
{
    double notch = CLAMP(*left, -1, 1);
    *left -= notch;
    return (float)notch;
}

static bool scroll_perform(Gesture *gesture)
{
    double up = term_number(gesture->action, "amount", 0),
           right = term_number(gesture->action, "sideways", 0);
    catch_up(gesture, gesture->progress.spot);
    keyboard_send_down(gesture, gesture->keys, AT_ONCE);
    for (Delay delay = AT_ONCE; up != 0 || right != 0; delay = DWELL) {
        Input wheel = input_at(INPUT_WHEEL, mouse_of(gesture));
        wheel.dx = take_notch(&right);
        wheel.dy = take_notch(&up);
        gesture_send(gesture, wheel, delay);
    }
    keyboard_send_up(gesture, gesture->keys, NEXT_TICK);
    return true;
}

const GestureKind scroll_gesture = {pointer_load, approach, scroll_perform, pointer_obstacle};
