/* The port that stands for {port} in a session. Host only; any thread. */
#pragma once

/* TEXT with {port} filled in. The caller frees it. */
char *port_substitute(const char *text, int port);

/* A free loopback port that no other session of this process holds, or 0. */
int port_reserve(void);
void port_release(int port);
