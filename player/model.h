/* Putting one yes-or-no question to the language model of retake.yaml, over OpenAI's chat completions API.
 * Host only; any thread. Answers are cached in the project, and a process makes at most model.max_calls. */
#pragma once
#include "common/config.h"
#include "common/picture.h"

typedef struct Opinion {
    bool is_yes;
    char *reason; /* the caller frees it */
} Opinion;

/* STATE is JSON. Nothing that is passed may hold a secret. Fails if there is no clear answer. */
bool model_ask(const Config *config, const char *question, const Picture *frame, const char *state,
               Opinion *opinion, GError **error);
