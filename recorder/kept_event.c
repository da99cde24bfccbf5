#include "recorder/kept_event.h"

typedef struct KeptEvent {
    Event event;
    Value value, before;
    char *strings[2];
} KeptEvent;

void event_strings(Event *event, const char **strings[2])
{
    strings[0] = strings[1] = NULL;
    switch (event->kind) {
    case EVENT_CHANGE:
        strings[0] = &event->change.path;
        break;
    case EVENT_GM:
        strings[0] = &event->gm.command;
        strings[1] = &event->gm.reply;
        break;
    case EVENT_FACT:
        strings[0] = &event->fact.key;
        strings[1] = &event->fact.value;
        break;
    case EVENT_LOG:
        strings[0] = &event->log;
        break;
    case EVENT_MARK:
        strings[0] = &event->mark.text;
        break;
    default:
        break;
    }
}

Event *event_keep(const Event *event)
{
    KeptEvent *kept = g_new0(KeptEvent, 1);
    kept->event = *event;
    const char **strings[2];
    event_strings(&kept->event, strings);
    for (int i = 0; i < 2 && strings[i]; i++)
        *strings[i] = kept->strings[i] = g_strdup(*strings[i]);
    if (event->kind == EVENT_CHANGE) {
        kept->value = value_copy(event->change.value);
        kept->before = value_copy(event->change.before ?: &value_absent);
        kept->event.change.value = &kept->value;
        kept->event.change.before = &kept->before;
    }
    return &kept->event;
}

void event_free(Event *event)
{
    KeptEvent *kept = (KeptEvent *)event;
    value_clear(&kept->value);
    value_clear(&kept->before);
    g_free(kept->strings[0]);
    g_free(kept->strings[1]);
    g_free(kept);
}
