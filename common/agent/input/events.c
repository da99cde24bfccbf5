#include "common/agent/input/events.h"

#include <pthread.h>

enum {
    MAX_EVENTS = 65535, /* as in SDL */
    PATIENCE_TICKS = 30,
};

typedef struct Entry {
    SDL_Event event;
    uint64_t serial;
    bool awaited;
} Entry;

typedef struct Callback {
    SDL_EventFilter function;
    void *user;
} Callback;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static Entry *entries;
static size_t first, end, capacity;
static uint64_t next_serial = 1;
static uint64_t round_end; /* the first serial of the next round, or 0 between rounds */

static AGENT_THREAD_LOCAL bool posts_are_awaited;
static size_t awaited_count;
static int stalled_ticks;
static bool game_reads_input;

static bool disabled[SDL_LASTEVENT + 1];
static Callback filter;
static Callback *watchers; /* a deleted one leaves a hole, since it may go while they are being called */
static size_t watcher_count, watcher_capacity;

static bool append(const SDL_Event *event)
{
    pthread_mutex_lock(&lock);
    bool has_room = end - first < MAX_EVENTS;
    if (has_room) {
        if (end == capacity && first > end / 2) {
            memmove(entries, entries + first, (end - first) * sizeof *entries);
            end -= first;
            first = 0;
        }
        RESERVE(entries, capacity, end + 1);
        entries[end++] = (Entry){*event, next_serial++, posts_are_awaited};
        awaited_count += posts_are_awaited;
    }
    pthread_mutex_unlock(&lock);
    return has_room;
}

/* Later entries keep their index. */
static void cut(size_t index)
{
    if (index == first || entries[index].awaited)
        stalled_ticks = 0;
    awaited_count -= entries[index].awaited;
    memmove(entries + first + 1, entries + first, (index - first) * sizeof *entries);
    first++;
}

/* Returns how many of up to LIMIT events in the range there are. EVENTS may be NULL. */
static int scan(SDL_Event *events, int limit, bool take, Uint32 min_type, Uint32 max_type)
{
    int found = 0;
    pthread_mutex_lock(&lock);
    for (size_t i = first; i < end && found < limit; i++) {
        if (entries[i].event.type < min_type || entries[i].event.type > max_type)
            continue;
        if (events)
            events[found] = entries[i].event;
        if (take)
            cut(i);
        found++;
    }
    pthread_mutex_unlock(&lock);
    return found;
}

static bool call(Callback callback, SDL_Event *event)
{
    bool awaited = posts_are_awaited;
    int keep = 1;
    posts_are_awaited = false;
    if (callback.function)
        AS_GAME(keep = callback.function(callback.user, event));
    posts_are_awaited = awaited;
    return keep;
}

static bool get_watcher(size_t index, Callback *watcher)
{
    pthread_mutex_lock(&lock);
    bool exists = index < watcher_count;
    if (exists)
        *watcher = watchers[index];
    pthread_mutex_unlock(&lock);
    return exists;
}

int hook_SDL_PushEvent(SDL_Event *event)
{
    event->common.timestamp = hook_SDL_GetTicks();
    if (!call(filter, event))
        return 0;
    Callback watcher;
    for (size_t i = 0; get_watcher(i, &watcher); i++)
        call(watcher, event);
    return append(event) ? 1 : REAL(SDL_SetError)("Event queue is full");
}

int hook_SDL_PeepEvents(SDL_Event *events, int count, SDL_eventaction action, Uint32 min_type,
                        Uint32 max_type)
{
    if (action == SDL_ADDEVENT) {
        int added = 0;
        while (added < count && append(&events[added]))
            added++;
        return added;
    }
    bool take = events && action == SDL_GETEVENT;
    game_reads_input |= take && min_type < SDL_USEREVENT && max_type >= SDL_KEYDOWN;
    return scan(events, events ? count : MAX_EVENTS, take, min_type, max_type);
}

SDL_bool hook_SDL_HasEvents(Uint32 min_type, Uint32 max_type)
{
    return scan(NULL, 1, false, min_type, max_type);
}

SDL_bool hook_SDL_HasEvent(Uint32 type)
{
    return hook_SDL_HasEvents(type, type);
}

void hook_SDL_FlushEvents(Uint32 min_type, Uint32 max_type)
{
    scan(NULL, MAX_EVENTS, true, min_type, max_type);
}

void hook_SDL_FlushEvent(Uint32 type)
{
    hook_SDL_FlushEvents(type, type);
}

static size_t index_after(uint64_t serial)
{
    size_t index = first;
    while (index < end && entries[index].serial <= serial)
        index++;
    return index;
}

/* KEEPS may use the queue, so an entry is found again by its serial. */
void hook_SDL_FilterEvents(SDL_EventFilter keeps, void *user)
{
    pthread_mutex_lock(&lock);
    for (size_t i = first; i < end;) {
        Entry entry = entries[i];
        bool keep = call((Callback){keeps, user}, &entry.event);
        i = index_after(entry.serial);
        if (i == first || entries[i - 1].serial != entry.serial)
            continue;
        entries[i - 1].event = entry.event;
        if (!keep)
            cut(i - 1);
    }
    pthread_mutex_unlock(&lock);
}

void hook_SDL_SetEventFilter(SDL_EventFilter function, void *user)
{
    filter = (Callback){function, user};
    hook_SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
}

SDL_bool hook_SDL_GetEventFilter(SDL_EventFilter *function, void **user)
{
    SET_IF_WANTED(function, filter.function);
    SET_IF_WANTED(user, filter.user);
    return filter.function != NULL;
}

void hook_SDL_AddEventWatch(SDL_EventFilter function, void *user)
{
    pthread_mutex_lock(&lock);
    while (watcher_count && !watchers[watcher_count - 1].function)
        watcher_count--;
    RESERVE(watchers, watcher_capacity, watcher_count + 1);
    watchers[watcher_count++] = (Callback){function, user};
    pthread_mutex_unlock(&lock);
}

void hook_SDL_DelEventWatch(SDL_EventFilter function, void *user)
{
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < watcher_count; i++) {
        if (watchers[i].function == function && watchers[i].user == user) {
            watchers[i].function = NULL;
            break;
        }
    }
    pthread_mutex_unlock(&lock);
}

Uint8 hook_SDL_EventState(Uint32 type, int state)
{
    bool was_enabled = events_are_enabled(type);
    if (state == SDL_ENABLE || state == SDL_DISABLE)
        events_enable(type, state == SDL_ENABLE);
    return was_enabled;
}

bool events_are_enabled(Uint32 type)
{
    return !disabled[type & SDL_LASTEVENT];
}

void events_enable(Uint32 type, bool enabled)
{
    disabled[type & SDL_LASTEVENT] = !enabled;
    if (!enabled)
        hook_SDL_FlushEvent(type);
}

void events_post(SDL_Event *event)
{
    if (events_are_enabled(event->type))
        hook_SDL_PushEvent(event);
}

void events_set_awaited(bool awaited)
{
    posts_are_awaited = awaited;
}

bool events_are_awaited(void)
{
    return awaited_count && game_reads_input;
}

void events_begin_tick(void)
{
    round_end = 0;
    if (!awaited_count || (game_reads_input && ++stalled_ticks < PATIENCE_TICKS))
        return;
    pthread_mutex_lock(&lock);
    for (size_t i = first; i < end; i++)
        entries[i].awaited = false;
    awaited_count = 0;
    stalled_ticks = 0;
    pthread_mutex_unlock(&lock);
}

void events_begin_round(void)
{
    round_end = next_serial;
}

bool events_in_round(void)
{
    return round_end != 0;
}

bool events_next_in_round(SDL_Event *event)
{
    pthread_mutex_lock(&lock);
    game_reads_input |= event != NULL;
    bool found = first < end && entries[first].serial < round_end;
    if (!found) {
        round_end = 0;
    } else if (event) {
        *event = entries[first].event;
        cut(first);
    }
    pthread_mutex_unlock(&lock);
    return found;
}

void events_reset(void)
{
    hook_SDL_SetEventFilter(NULL, NULL);
    watcher_count = 0;
    memset(disabled, 0, sizeof disabled);
}
