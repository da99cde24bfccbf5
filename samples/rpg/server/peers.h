/* The clients that are connected. The rules know each by a small number. */
#pragma once

/* Listens on loopback, at any free port if PORT is 0. Returns the port, or -1 with errno set. */
int peers_listen(int port);

/* Sends what is queued, waits up to TIMEOUT_MS for news, and passes it to the rules. */
void peers_serve(int timeout_ms);

void peers_send(int peer, const char *line);
void peers_drop_all(void);
