/* Uses each part of SDL's event queue, and prints the results: the same with and without Retake. */
#include "program.h"

static void push(Uint32 type, int code)
{
    printf(" push=%d", SDL_PushEvent(&(SDL_Event){.user = {.type = type, .code = code}}));
}

static void drain(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        printf(" got=%d", event.user.code);
    printf(" |");
}

static int keep_odd(void *user, SDL_Event *event)
{
    return event->type < SDL_USEREVENT || event->user.code % 2;
}

static int watch_once(void *user, SDL_Event *event)
{
    printf(" %s=%d", (char *)user, event->user.code);
    SDL_DelEventWatch(watch_once, user);
    return 0;
}

static void use_callbacks(void)
{
    push(SDL_USEREVENT, 1);
    SDL_SetEventFilter(keep_odd, NULL);
    SDL_EventFilter filter;
    printf(" filter=%d", SDL_GetEventFilter(&filter, NULL) && filter == keep_odd);
    SDL_AddEventWatch(watch_once, "first");
    SDL_AddEventWatch(watch_once, "second");
    for (int code = 2; code <= 5; code++)
        push(SDL_USEREVENT, code);
    drain();
    SDL_SetEventFilter(NULL, NULL);
    for (int code = 6; code <= 9; code++)
        push(SDL_USEREVENT, code);
    SDL_FilterEvents(keep_odd, NULL);
    drain();
}

static void use_ranges(void)
{
    for (int code = 0; code < 6; code++)
        push(SDL_USEREVENT + code % 3, code);
    SDL_Event events[4];
    printf(" count=%d", SDL_PeepEvents(NULL, 0, SDL_PEEKEVENT, SDL_USEREVENT, SDL_LASTEVENT));
    printf(" peeked=%d", SDL_PeepEvents(events, 4, SDL_PEEKEVENT, SDL_USEREVENT, SDL_LASTEVENT));
    printf(" taken=%d", SDL_PeepEvents(events, 1, SDL_GETEVENT, SDL_USEREVENT + 1, SDL_USEREVENT + 1));
    printf(" added=%d", SDL_PeepEvents(events, 1, SDL_ADDEVENT, 0, 0));
    printf(" was=%d", SDL_EventState(SDL_USEREVENT + 2, SDL_DISABLE));
    printf(" is=%d has=%d", SDL_GetEventState(SDL_USEREVENT + 2), SDL_HasEvent(SDL_USEREVENT + 2));
    SDL_FlushEvent(SDL_USEREVENT);
    drain();
}

static void push_while_polling(void)
{
    push(SDL_USEREVENT, 0);
    int rounds = 0;
    for (SDL_Event event; SDL_PollEvent(&event) && rounds < 5; rounds++)
        push(SDL_USEREVENT, 1);
    drain();
    printf(" timed_out=%d", !SDL_WaitEventTimeout(&(SDL_Event){0}, 20));
}

static void restart(void)
{
    SDL_SetEventFilter(keep_odd, NULL);
    push(SDL_USEREVENT, 1);
    SDL_Quit();
    SDL_Init(SDL_INIT_EVENTS);
    push(SDL_USEREVENT, 2);
    drain();
}

int main(void)
{
    SDL_Init(SDL_INIT_EVENTS);
    use_callbacks();
    use_ranges();
    push_while_polling();
    restart();
    puts(" end");
    return 0;
}
