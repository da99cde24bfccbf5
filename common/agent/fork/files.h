/* The open files of a game that is to be forked. Game process only. */
#pragma once
#include "common/wire_fork.h"

/* Notes the working folder and each open file, and adds the sockets to SOCKETS. Returns false if copies would
 * have to share anything else. */
bool files_note(Descriptors *sockets);

/* Lets go of the sockets, but keeps their numbers taken. */
void files_vacate_sockets(void);

/* In a copy: opens the files again by name, at the same offsets, and puts ORDER's log and sockets in place.
 */
bool files_reopen(const Descriptors *order);
