/* ask(...) against a stand-in for OpenAI's chat completions API. */
#include "tests/support/stage.h"
#include "tools/service/http.h"

#define ASK "ask \"is it readable?\""

static HttpServer *server;
static const char *reply = "```json\n{\"answer\": \"Yes\", \"reason\": \"It is large.\"}\n```";
static int calls, refusals;
static char *question;

static bool complete(HttpRequest *request, void *user, GError **error)
{
    const char *model, *text, *image;
    calls++;
    if (refusals-- > 0) {
        http_reply_json(request, 429, json_pack("{s{ss}}", "error", "message", "Rate limit reached"));
        http_reply_header(request, "Retry-After", "0");
        return true;
    }
    if (json_unpack(http_json(request, NULL), "{ss s[{} {s[{ss} {s{ss}}]}]}", "model", &model, "messages",
                    "content", "text", &text, "image_url", "url", &image) != 0 ||
        !g_str_has_prefix(image, "data:image/png;base64,iVBOR"))
        return HTTP_FAIL(error, 400, "not a chat with a picture");
    question = g_strdup(text);
    return http_reply_json(request, 200,
                           json_pack("{s[{sis{ssss}}]}", "choices", "index", 0, "message", "role",
                                     "assistant", "content", reply));
}

static void start(int max_calls)
{
    static const HttpRoute routes[] = {{"POST", "/v1/chat/completions", complete, 1 << 20}, {NULL}};
    static const HttpOptions options = {.token = "sesame", .routes = routes};
    g_setenv("no_proxy", "*", true);
    g_setenv("MODEL_KEY", options.token, true);
    g_setenv("PASSWORD", "hunter22", true);
    server = http_server_start(&options, NULL);
    stage_yaml =
        g_strdup_printf("secrets: [PASSWORD]\n"
                        "model: { url: '%s/v1', name: any, key_variable: MODEL_KEY, max_calls: %d }\n",
                        http_server_url(server), max_calls);
}

TEST(a_yes_passes_after_backing_off_and_is_cached)
{
    start(1);
    refusals = 2;
    ck_assert_passes(stage_run("", ASK));
    ck_assert_passes(stage_run("", ASK));
    ck_assert_int_eq(calls, 3);
    ck_assert_fails(stage_run("", "ask \"and now?\""), CAUSE_SCRIPT, 2, "model.max_calls");
}

TEST(a_no_fails_as_the_verdict_of_a_model_that_saw_no_secret)
{
    start(1);
    reply = "{\"answer\": \"no\", \"reason\": \"It is grey on grey.\"}";
    ck_assert_fails(stage_run("", "ask \"is hunter22 readable?\""), CAUSE_DETECTED, 2,
                    "a language model's verdict: no");
    ck_assert_contains(question, "is {secret:PASSWORD} readable?");
}

TEST(no_answer_is_an_error)
{
    start(9);
    reply = "Perhaps.";
    ck_assert_fails(stage_run("", ASK), CAUSE_SCRIPT, 2, "neither yes nor no");
    refusals = G_MAXINT;
    ck_assert_fails(stage_run("", ASK), CAUSE_SCRIPT, 2, "HTTP 429");
    http_server_stop(server);
    ck_assert_fails(stage_run("", ASK), CAUSE_SCRIPT, 2, "no answer from the model");
}

TEST(ask_needs_a_model)
{
    ck_assert_fails(stage_run("", ASK), CAUSE_SCRIPT, 2, "set model.url");
}
