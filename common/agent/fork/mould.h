/* Obeys WIRE_FORK: see wire_fork.h. Game process only. */
#pragma once

/* Returns only in a copy, which then has a link of its own under the same descriptor. A game that cannot be
 * copied faithfully says so and exits. */
void mould_serve(int link_fd);
