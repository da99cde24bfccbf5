/* The results service: a dashboard and a REST API over a project's history. Host only.
 * docs/service.md lists the routes. */
#pragma once
#include "tools/service/http.h"
#include "tools/service/outbox.h"

typedef struct Service {
    const Config *config;
    const char *files; /* a folder with each run's attachments under its id */
    Outbox *outbox;
} Service;

/* Their user data is a Service. */
extern const HttpRoute service_routes[];
