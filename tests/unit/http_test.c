#include "common/client.h"
#include "common/error.h"
#include "common/files.h"
#include "player/report/report-resources.h"
#include "tests/support/unit.h"
#include "tools/service/http.h"

#include <unistd.h>

static bool echo(HttpRequest *request, void *user, GError **error)
{
    json_t *body = http_json(request, error);
    return body && http_reply_json(request, 201, json_pack("[sO]", http_argument(request, "name"), body));
}

static bool send_file(HttpRequest *request, void *folder, GError **error)
{
    return http_reply_file(request, folder, http_argument(request, "path"), error);
}

static bool send_script(HttpRequest *request, void *user, GError **error)
{
    return http_reply_resource(request, report_get_resource(), "/retake/report/views.js", error);
}

static const HttpRoute routes[] = {
    {"POST", "/echo/:name/now", echo, 16},
    {"GET", "/files/:path*", send_file},
    {"GET", "/", send_script},
    {NULL},
};

static HttpServer *server;

static void start(HttpOptions options)
{
    g_setenv("no_proxy", "*", true);
    options.token = "sesame";
    options.routes = routes;
    ck_assert_ptr_nonnull(server = http_server_start(&options, NULL));
}

static Answer *ask(const char *path, HttpCall call)
{
    g_autofree char *url = g_strconcat(http_server_url(server), path, NULL);
    call.url = url;
    Answer *answer = client_call(&call, NULL);
    ck_assert_ptr_nonnull(answer);
    return answer;
}

static HttpCall post(const char *body, const char *token, const char *header)
{
    return (HttpCall){"POST", .token = token, .headers = {header}, .bytes = g_bytes_new(body, strlen(body))};
}

#define assert_status(path, expected, ...) ck_assert_int_eq(ask(path, __VA_ARGS__)->status, expected)
#define header_of(answer, name) ((const char *)g_hash_table_lookup((answer)->headers, name))

TEST(routes_capture_parts_of_the_path_and_take_json)
{
    start((HttpOptions){0});
    ck_assert_str_eq(ask("/echo/a%20b/now", post("[1]", "sesame", NULL))->body->str, "[\"a b\",[1]]");
    assert_status("/echo/a/b/now", 404, post("[1]", "sesame", NULL));
    assert_status("/echo/a/now", 405, (HttpCall){0});
    assert_status("/echo/a/now", 400, post("[1", "sesame", NULL));
    assert_status("/echo/a/now", 400, post("", "sesame", NULL));
    assert_status("/echo/a/now", 413, post("[1,2,3,4,5,6,7,8,9]", "sesame", NULL));
    assert_status("/echo/a/now", 413, post("[1,2,3,4,5,6,7,8,9]", "sesame", "Transfer-Encoding: chunked"));
}

TEST(writes_need_the_token_and_reads_on_loopback_do_not)
{
    start((HttpOptions){0});
    Answer *script = ask("/", (HttpCall){0});
    ck_assert_contains(header_of(script, "content-type"), "text/javascript");
    ck_assert_contains(header_of(script, "content-security-policy"), "default-src 'self'");
    assert_status("/echo/a/now", 401, post("[1]", NULL, NULL));
    assert_status("/echo/a/now", 401, post("[1]", "sesam", NULL));
}

TEST(a_token_in_the_address_becomes_a_cookie)
{
    start((HttpOptions){.reads_need_token = true});
    assert_status("/", 401, (HttpCall){0});
    ck_assert_ptr_null(header_of(ask("/?token=wrong", (HttpCall){0}), "set-cookie"));
    const char *offered = header_of(ask("/?token=sesame", (HttpCall){0}), "set-cookie");
    char *cookie = g_strdup_printf("Cookie: %.*s", (int)strcspn(offered, ";"), offered);
    assert_status("/", 200, (HttpCall){.headers = {cookie}});
}

TEST(other_hosts_and_origins_are_refused_even_with_the_token)
{
    start((HttpOptions){.public_url = "https://retake.example/"});
    assert_status("/", 403, (HttpCall){.token = "sesame", .headers = {"Host: 127.0.0.1.example"}});
    assert_status("/", 200, (HttpCall){.headers = {"Host: localhost:1"}});
    assert_status("/", 401, (HttpCall){.headers = {"Host: retake.example"}});
    assert_status("/", 401, (HttpCall){.headers = {"X-Forwarded-For: 192.0.2.1"}});
    assert_status("/", 200, (HttpCall){.token = "sesame", .headers = {"Host: retake.example"}});
    assert_status("/echo/a/now", 403, post("[1]", "sesame", "Origin: http://127.0.0.1:1"));
    assert_status("/echo/a/now", 403, post("[1]", "sesame", "Origin: null"));
    char *own = g_strconcat("Origin: ", http_server_url(server), NULL);
    assert_status("/echo/a/now", 201, post("[1]", "sesame", own));
}

TEST(files_stay_inside_their_folder_and_are_never_pages)
{
    char *scratch = g_dir_make_tmp(NULL, NULL);
    ck_assert_int_eq(chdir(scratch), 0);
    ck_assert(file_save("served/a/page.html", "0123456789", -1, NULL) &&
              file_save("served2/x", "x", -1, NULL));
    ck_assert_int_eq(symlink("../served2/x", "served/link"), 0);
    start((HttpOptions){.user = "served"});
    ck_assert_contains(header_of(ask("/files/a/page.html", (HttpCall){0}), "content-type"), "text/plain");
    ck_assert_str_eq(ask("/files/a/page.html", (HttpCall){.headers = {"Range: bytes=2-4"}})->body->str,
                     "234");
    ck_assert_str_eq(ask("/files/a/page.html", (HttpCall){.headers = {"Range: bytes=8-"}})->body->str, "89");
    assert_status("/files/..%2fserved2/x", 404, (HttpCall){0});
    assert_status("/files/link", 404, (HttpCall){0});
    assert_status("/files/a", 404, (HttpCall){0});
    folder_remove(scratch);
}

TEST(a_port_in_use_is_an_error_that_says_so)
{
    start((HttpOptions){0});
    GError *error = NULL;
    HttpOptions second = {
        .port = atoi(strrchr(http_server_url(server), ':') + 1), .token = "", .routes = routes};
    ck_assert_ptr_null(http_server_start(&second, &error));
    ck_assert_contains(error->message, "in use");
}
