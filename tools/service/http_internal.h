/* What the files behind http.h share. */
#pragma once
#include "common/libraries.h"
#include "tools/service/http.h"

struct HttpServer {
    HttpOptions options;
    struct MHD_Daemon *daemon;
    bool is_on_loopback;
    char *url;
    char *public_host; /* or NULL */
    char *cookie;      /* its name */
};

struct HttpRequest {
    const HttpServer *server;
    struct MHD_Connection *connection;
    const char *method;
    const HttpRoute *route;
    GHashTable *captures; /* name -> its part of the path */
    GByteArray *body;
    json_t *json;
    GError *refusal;
    struct MHD_Response *reply;
    int status;
};

/* The checks that http.h lists. */
bool http_admit(const HttpRequest *request, GError **error);

/* Lets a browser that came with ?token= go on without it. */
void http_offer_cookie(HttpRequest *request);

void http_reply_error(HttpRequest *request, const GError *error);

/* Sends the reply, with the headers that every reply has. */
enum MHD_Result http_send(HttpRequest *request);
