/* Asking another server, through libcurl. Host only; any thread. */
#pragma once
#include "common/json_file.h"
#include "common/libraries.h"

typedef struct HttpCall {
    const char *method;     /* NULL is GET */
    const char *url;        /* http or https */
    const char *token;      /* sent as a bearer; may be NULL */
    const char *headers[4]; /* "Name: value" */
    const json_t *json;     /* the body; or */
    GBytes *bytes;
} HttpCall;

typedef struct Answer {
    int status;
    GHashTable *headers; /* by their names in lower case */
    GString *body;
    json_t *json; /* the body, or NULL if it is not JSON */
} Answer;

/* Returns NULL and sets ERROR only if no answer came. */
Answer *client_call(const HttpCall *call, GError **error);
void answer_free(Answer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answer, answer_free)

/* Whether the status is 2xx. If not, ERROR has the status and what the server said. */
bool answer_is_good(const Answer *answer, GError **error);

/* A handle with time limits, which gives up after session_interrupt_all(). */
CURL *client_handle(const char *url, const char *protocols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURL, curl_easy_cleanup)

typedef struct curl_slist CurlList;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CurlList, curl_slist_free_all)

/* The error does not hold the URL, which may be a secret. */
bool client_perform(CURL *handle, GError **error);
