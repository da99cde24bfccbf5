#include "common/agent/sdk_gm.h"

#include "common/agent/areas.h"
#include "common/agent/link.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct GmFunction {
    char *command;
    char *source;
} GmFunction;

static retake_gm_callback *gm_callback;
static void *gm_user;
static char **queued;
static size_t queued_capacity, queued_count;
static GmFunction *functions;
static size_t function_capacity, function_count;

void sdk_gm_declare(const char *name, const char *parameters)
{
    char key[256];
    snprintf(key, sizeof key, FACT_GM_DECLARED "%s", name);
    agent_fact(key, "%s", parameters ?: "");
}

void sdk_on_gm(retake_gm_callback *callback, void *user)
{
    gm_callback = callback;
    gm_user = user;
    agent_fact(FACT_GM_HANDLER, "%s", callback ? "yes" : "no");
}

void sdk_gm_ran(long long player, const char *command, int is_code, int accepted, const char *reply)
{
    char *words;
    int length = asprintf(&words, "%s%c%s", command ?: "", '\0', reply ?: "");
    if (length < 0)
        return;
    WireGmRan ran = {player, is_code != 0, accepted != 0};
    link_send(WIRE_GM_RAN, &ran, sizeof ran, words, (size_t)length + 1);
    free(words);
}

const char *sdk_gm_function(const char *command)
{
    for (size_t i = function_count; command && i-- > 0;)
        if (strcmp(functions[i].command, command) == 0)
            return functions[i].source;
    return NULL;
}

void sdk_store_gm_function(const char *command, const char *source)
{
    RESERVE(functions, function_capacity, function_count + 1);
    functions[function_count++] = (GmFunction){strdup(command), strdup(source)};
}

void sdk_queue_gm(const char *command)
{
    RESERVE(queued, queued_capacity, queued_count + 1);
    queued[queued_count++] = strdup(command);
}

bool sdk_has_queued_gm(void)
{
    return queued_count > 0;
}

void sdk_run_gm(void)
{
    /* One at a time off the front, since the callback may block and come back here. */
    while (queued_count > 0) {
        char *command = queued[0];
        memmove(queued, queued + 1, --queued_count * sizeof *queued);
        if (gm_callback)
            AS_GAME(gm_callback(command, gm_user));
        free(command);
    }
}
