/* A game that stands still after some calls, to be forked. The session's own. */
#pragma once
#include "common/session/call.h"

typedef struct Mould Mould;

/* Takes over GAME, which has made DEPTH calls. Returns NULL if it cannot be forked. */
Mould *mould_new(Session *game, guint depth);
void mould_free(void *mould);

guint mould_depth(const Mould *mould);

/* Puts forks behind the processes of SESSION, which have no programs. The last ones must have ended. */
bool mould_cast(Mould *mould, Session *session);
