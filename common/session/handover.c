#include "common/session/internal.h"

static bool lend_links(Session *session)
{
    struct {
        WireHeader header;
        uint32_t processes;
    } message = {{WIRE_LEND, sizeof(uint32_t)}};
    Descriptors links = {0};
    for (int i = 1; i < MAX_PROCESSES; i++) {
        if (session->turns.of[i].is_scheduled) {
            message.processes |= 1U << i;
            links.fds[links.count++] = session->processes[i]->link_fd;
        }
    }
    return links.count && descriptors_send(session->processes[0]->link_fd, &message, sizeof message, &links);
}

void handover_offer(Session *session)
{
    Process *lead = session->processes[0];
    if (!(session->options.shortcuts & SHORTCUT_HAND_OVER) || session->paced || relay_reads_log(session))
        return;
    lead->has_links = lead->has_links || lend_links(session);
    if (!lead->has_links)
        return;
    for (int i = 1; i < MAX_PROCESSES; i++) {
        Turn *turn = &session->turns.of[i];
        turn->is_lent = turn->is_scheduled && session->processes[i]->outgoing->len == 0;
    }
    process_queue(lead, WIRE_TURNS, &session->turns, sizeof session->turns);
}

void handover_end(Session *session)
{
    Process *running = NULL;
    bool has_lent = false;
    for (int i = 0; i < MAX_PROCESSES; i++) {
        Turn *turn = &session->turns.of[i];
        running = turn->is_lent && !session->processes[i]->stopped ? session->processes[i] : running;
        has_lent |= turn->is_lent;
        turn->is_lent = false;
    }
    if (running && session_await(session, running))
        turns_note_yield(&session->turns, running->index);
    else if (has_lent)
        session_listen(session, 0); /* one may have died while it waited */
}
