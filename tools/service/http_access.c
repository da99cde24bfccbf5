/* Who may ask. */
#include "tools/service/http_internal.h"

#include <sys/random.h>

enum { TOKEN_BYTES = 24, DIGEST_BYTES = 32 };

char *http_token_new(void)
{
    guint8 bytes[TOKEN_BYTES];
    if (getrandom(bytes, sizeof bytes, 0) != sizeof bytes)
        g_error("the system has no randomness for a token");
    GString *token = g_string_new(NULL);
    for (size_t i = 0; i < sizeof bytes; i++)
        g_string_append_printf(token, "%02x", bytes[i]);
    return g_string_free(token, false);
}

static void digest(const char *text, guint8 bytes[DIGEST_BYTES])
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    gsize size = DIGEST_BYTES;
    g_checksum_update(sum, (const guchar *)text, -1);
    g_checksum_get_digest(sum, bytes, &size);
}

/* Takes a time that tells nothing about the token. */
static bool is_token(const HttpRequest *request, const char *offered)
{
    if (!offered)
        return false;
    guint8 ours[DIGEST_BYTES], theirs[DIGEST_BYTES], difference = 0;
    digest(request->server->options.token, ours);
    digest(offered, theirs);
    for (int i = 0; i < DIGEST_BYTES; i++)
        difference |= ours[i] ^ theirs[i];
    return difference == 0;
}

static const char *query_token(const HttpRequest *request)
{
    return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, "token");
}

static bool has_token(const HttpRequest *request)
{
    static const char scheme[] = "Bearer ";
    const char *header = http_header(request, "Authorization");
    const char *cookie =
        MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, request->server->cookie);
    g_autofree char *remembered = g_uri_unescape_string(cookie, NULL);
    bool is_bearer = header && g_ascii_strncasecmp(header, scheme, strlen(scheme)) == 0;
    return (is_bearer && is_token(request, header + strlen(scheme))) ||
           is_token(request, query_token(request)) || is_token(request, remembered);
}

void http_offer_cookie(HttpRequest *request)
{
    if (!is_token(request, query_token(request)))
        return;
    g_autofree char *value = g_uri_escape_string(request->server->options.token, NULL, false);
    g_autofree char *cookie =
        g_strdup_printf("%s=%s; Path=/; HttpOnly; SameSite=Lax", request->server->cookie, value);
    http_reply_header(request, "Set-Cookie", cookie);
}

bool host_is_loopback(const char *name)
{
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(name);
    return address ? g_inet_address_get_is_loopback(address) : g_ascii_strcasecmp(name, "localhost") == 0;
}

static bool is_own_origin(const char *origin, const char *host)
{
    const char *authority = strstr(origin, "://");
    return authority && g_ascii_strcasecmp(authority + strlen("://"), host) == 0;
}

bool http_admit(const HttpRequest *request, GError **error)
{
    const HttpServer *server = request->server;
    const char *host = http_header(request, "Host") ?: "", *origin = http_header(request, "Origin");
    g_autoptr(GSocketConnectable) parsed = *host ? g_network_address_parse(host, 0, NULL) : NULL;
    const char *name = parsed ? g_network_address_get_hostname(G_NETWORK_ADDRESS(parsed)) : "";
    bool is_local = server->is_on_loopback && host_is_loopback(name);
    bool is_public = server->public_host && g_ascii_strcasecmp(name, server->public_host) == 0;
    if (server->is_on_loopback && !is_local && !is_public)
        return HTTP_FAIL(error, MHD_HTTP_FORBIDDEN, "this server does not answer to that Host");
    if (origin && !is_own_origin(origin, host))
        return HTTP_FAIL(error, MHD_HTTP_FORBIDDEN, "pages of another Origin may not use this server");
    /* A proxy may have rewritten the Host. */
    bool was_forwarded = http_header(request, "X-Forwarded-For") || http_header(request, "Forwarded");
    bool is_open = g_str_equal(request->method, "GET") && is_local && !was_forwarded &&
                   !server->options.reads_need_token;
    return is_open || has_token(request) ||
           HTTP_FAIL(error, MHD_HTTP_UNAUTHORIZED, "the token is missing or wrong");
}
