#include "common/agent/input/schedule.h"

#include "common/agent/input/devices.h"
#include "common/agent/input/events.h"
#include "common/agent/input/pads.h"
#include "common/agent/input/windows.h"
#include "common/agent/link.h"

#include <pthread.h>

/* The start of a tick. */
typedef struct Moment {
    int64_t tick;
    int64_t ns;
} Moment;

typedef struct Line {
    WireInject *items;
    size_t first, end, capacity;
} Line;

typedef struct Delivery {
    /* What a person's input has already done when its tick starts, so that a replay's must too. */
    void (*on_release)(const Input *input);
    void (*on_pump)(const Input *input);
} Delivery;

static const Delivery deliveries[INPUT_KIND_COUNT] = {
    [INPUT_KEY] = {.on_pump = keyboard_press},
    [INPUT_TEXT] = {.on_pump = keyboard_type},
    [INPUT_COMPOSE] = {.on_pump = keyboard_compose},
    [INPUT_MOTION] = {.on_pump = mouse_move},
    [INPUT_LOOK] = {.on_pump = mouse_look},
    [INPUT_BUTTON] = {.on_pump = mouse_press},
    [INPUT_WHEEL] = {.on_pump = mouse_scroll},
    [INPUT_PAD_ADDED] = {.on_pump = pads_add},
    [INPUT_PAD_REMOVED] = {.on_pump = pads_remove},
    [INPUT_PAD_BUTTON] = {.on_pump = pads_operate},
    [INPUT_PAD_AXIS] = {.on_pump = pads_operate},
    [INPUT_PAD_HAT] = {.on_pump = pads_operate},
    [INPUT_FINGER] = {.on_pump = touch_press},
    [INPUT_FINGER_MOVE] = {.on_pump = touch_move},
    [INPUT_RESIZE] = {.on_release = windows_resize, .on_pump = windows_announce_resize},
    [INPUT_FOCUS] = {.on_pump = windows_change_focus},
    [INPUT_CLOSE] = {.on_pump = windows_close},
    [INPUT_CLIPBOARD] = {.on_release = clipboard_fill},
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Line waiting, released;

static Moment now;
static Moment last_released, last_taken; /* of the input before the first that waits */
static bool untaken;                     /* an injected input was released, and is not known to be taken */
static bool starts_anew;                 /* the first that waits has none before it */

static bool is_empty(const Line *line)
{
    return line->first == line->end;
}

static void push(Line *line, const WireInject *item)
{
    pthread_mutex_lock(&lock);
    if (is_empty(line))
        line->first = line->end = 0;
    RESERVE(line->items, line->capacity, line->end + 1);
    line->items[line->end++] = *item;
    pthread_mutex_unlock(&lock);
}

static bool pop(Line *line, WireInject *item, bool (*may_go)(const WireInject *))
{
    pthread_mutex_lock(&lock);
    bool found = !is_empty(line) && (!may_go || may_go(&line->items[line->first]));
    if (found)
        *item = line->items[line->first++];
    pthread_mutex_unlock(&lock);
    return found;
}

static void release(const WireInject *item)
{
    const Delivery *delivery = &deliveries[item->input.kind];
    if (delivery->on_release)
        delivery->on_release(&item->input);
    if (delivery->on_pump)
        push(&released, item);
}

static bool is_being_taken(void)
{
    return untaken && (!is_empty(&released) || events_are_awaited());
}

static bool is_due(const WireInject *item)
{
    if (!item->delay_ticks && item->delay_ns <= 0)
        return true;
    if (!item->exact && untaken)
        return false;
    Moment since = item->exact ? last_released : last_taken;
    return now.tick - since.tick >= item->delay_ticks && now.ns - since.ns >= item->delay_ns;
}

void input_inject(const WireInject *inject)
{
    if (inject->input.kind >= INPUT_KIND_COUNT)
        return;
    WireInject item = *inject;
    item.input.text[INPUT_TEXT_SIZE - 1] = '\0';
    starts_anew |= is_empty(&waiting);
    if (pads_need_adding(&item.input)) {
        /* The game must hear of the pad, and open it, before it can see a button go down. */
        item.input = (Input){.kind = INPUT_PAD_ADDED, .device = item.input.device, .code = 1};
        push(&waiting, &item);
        item = (WireInject){.input = inject->input, .delay_ticks = 1};
    }
    push(&waiting, &item);
}

bool input_is_pending(void)
{
    return !is_empty(&waiting) || is_being_taken();
}

void schedule_captured(const Input *input)
{
    link_send(WIRE_CAPTURED, input, sizeof *input, NULL, 0);
    release(&(WireInject){.input = *input});
}

void schedule_begin_tick(void)
{
    if (untaken && !is_being_taken()) {
        untaken = false;
        last_taken = now;
    }
    now = (Moment){now.tick + 1, clock_now_ns()};
    if (starts_anew)
        last_released = last_taken = now;
    starts_anew = false;

    WireInject item;
    while (!is_empty(&waiting) && pop(&waiting, &item, is_due)) {
        release(&item);
        last_released = now;
        untaken = true;
    }
}

void schedule_deliver(void)
{
    WireInject item;
    while (!is_empty(&released) && pop(&released, &item, NULL)) {
        events_set_awaited(true);
        deliveries[item.input.kind].on_pump(&item.input);
        events_set_awaited(false);
    }
}
