/* SHORTCUT_HAND_OVER: the first client lets the other processes run, over the host's ends of their links, and
 * passes on what they say. That halves the switches between processes. Game process only; inside a hook. */
#pragma once
#include "common/descriptors.h"
#include "common/turns.h"

/* Obeys WIRE_LEND, and takes LINKS over. */
void handover_borrow(uint32_t processes, Descriptors *links);
void handover_give_up(void);

/* Obeys WIRE_TURNS, and hands them back ahead of time. */
void handover_begin(const Turns *turns);
void handover_return(void);

/* Runs whoever comes before this process, after its YIELD. Returns true and fills RUN if it is to go on then.
 * Otherwise YIELD, which may have changed, is for the host. */
bool handover_yield(WireYield *yield, WireRun *run);
