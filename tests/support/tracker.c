/* Stands in for GitHub's issues API, a webhook and a language model, on loopback. It prints its address, and
 * its token is "hub". GET /state gives all that it was sent. POST /faults takes a list, one for each next
 * write to GitHub: "limit" refuses it for two seconds, "lose" carries it out but answers 502, "refuse"
 * answers 422. */
#include "tools/service/http.h"

#include <stdio.h>
#include <unistd.h>

static json_t *issues, *comments, *hooks, *faults;
static const char *base;
static gint64 limited_until_us;
static int early_requests;
static GMutex lock;

static bool is_limited(void)
{
    bool limited = g_get_monotonic_time() < limited_until_us;
    early_requests += limited;
    return limited;
}

static bool refuse_for_rate(HttpRequest *request)
{
    limited_until_us = g_get_monotonic_time() + 2 * G_USEC_PER_SEC;
    http_reply_json(request, 403, json_pack("{ss}", "message", "You have exceeded a secondary rate limit"));
    http_reply_header(request, "Retry-After", "2");
    return true;
}

static bool create(HttpRequest *request, json_t *list, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_autofree char *fault = g_strdup(json_string_value(json_array_get(faults, 0)) ?: "");
    json_array_remove(faults, 0);
    if (is_limited() || g_str_equal(fault, "limit"))
        return refuse_for_rate(request);
    json_t *item = http_json(request, error);
    if (!item)
        return false;
    if (g_str_equal(fault, "refuse") || !json_is_string(json_object_get(item, "body")))
        return http_reply_json(request, 422, json_pack("{ss}", "message", "Validation Failed"));
    json_array_append(list, item);
    json_object_update_new(item,
                           json_pack("{si ss so ss?}", "number", (int)json_array_size(list), "state", "open",
                                     "html_url", json_sprintf("%s/issues/%zu", base, json_array_size(list)),
                                     "on", http_argument(request, "number")));
    return g_str_equal(fault, "lose") ? HTTP_FAIL(error, 502, "Bad Gateway")
                                      : http_reply_json(request, 201, json_incref(item));
}

/* One item on each page, so that a client must follow the links. */
static bool send_page(HttpRequest *request, const json_t *list, const char *path)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (is_limited())
        return refuse_for_rate(request);
    size_t page = strtoul(http_argument(request, "page") ?: "1", NULL, 10);
    http_reply_json(request, 200, json_pack("[O*]", json_array_get(list, page - 1)));
    g_autofree char *link = g_strdup_printf("<%s/repos/o/r/%s?page=%zu>; rel=\"next\"", base, path, page + 1);
    if (page < json_array_size(list))
        http_reply_header(request, "Link", link);
    return true;
}

static bool add_issue(HttpRequest *request, void *user, GError **error)
{
    return create(request, issues, error);
}

static bool add_comment(HttpRequest *request, void *user, GError **error)
{
    return create(request, comments, error);
}

static bool list_issues(HttpRequest *request, void *user, GError **error)
{
    return send_page(request, issues, "issues");
}

static bool list_comments(HttpRequest *request, void *user, GError **error)
{
    return send_page(request, comments, "issues/0/comments");
}

static bool one_issue(HttpRequest *request, void *user, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    json_t *issue = json_array_get(issues, strtoul(http_argument(request, "number"), NULL, 10) - 1);
    json_object_update(issue, http_json(request, NULL));
    return issue ? http_reply_json(request, 200, json_incref(issue)) : HTTP_FAIL(error, 404, "Not Found");
}

static bool add_hook(HttpRequest *request, void *user, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    const GByteArray *body = http_body(request);
    json_array_append_new(hooks, json_pack("{ss% ss?}", "body", body->data, (size_t)body->len, "signature",
                                           http_header(request, "X-Retake-Signature")));
    return true;
}

/* It finds fault with any screen that shows wares. */
static bool give_opinion(HttpRequest *request, void *user, GError **error)
{
    const GByteArray *body = http_body(request);
    bool is_shop = g_strstr_len((const char *)body->data, body->len, "text:Wares");
    const char *opinion =
        is_shop ? "{\"answer\": \"no\", \"reason\": \"It is drab.\"}" : "{\"answer\": \"yes\"}";
    return http_reply_json(request, 200, json_pack("{s[{s{ss}}]}", "choices", "message", "content", opinion));
}

static bool add_faults(HttpRequest *request, void *user, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    return json_array_extend(faults, http_json(request, error)) == 0;
}

static bool send_state(HttpRequest *request, void *user, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    return http_reply_json(request, 200,
                           json_pack("{sO sO sO si}", "issues", issues, "comments", comments, "hooks", hooks,
                                     "early_requests", early_requests));
}

int main(void)
{
    enum { BODY = 1 << 16 };
    static const HttpRoute routes[] = {
        {"GET", "/repos/o/r/issues", list_issues},
        {"POST", "/repos/o/r/issues", add_issue, BODY},
        {"GET", "/repos/o/r/issues/:number", one_issue},
        {"PATCH", "/repos/o/r/issues/:number", one_issue, BODY},
        {"GET", "/repos/o/r/issues/:number/comments", list_comments},
        {"POST", "/repos/o/r/issues/:number/comments", add_comment, BODY},
        {"POST", "/hook", add_hook, BODY},
        {"POST", "/chat/completions", give_opinion, 1 << 20},
        {"POST", "/faults", add_faults, BODY},
        {"GET", "/state", send_state},
        {NULL},
    };
    issues = json_array(), comments = json_array(), hooks = json_array(), faults = json_array();
    base = http_server_url(
        http_server_start(&(HttpOptions){.token = "hub", .reads_need_token = true, .routes = routes}, NULL));
    puts(base);
    fflush(stdout);
    pause();
}
