/* The two small channels, and what all share. */
#include "tools/service/channels.h"
#include "common/error.h"
#include "tools/service/hook.h"

/* GitHub asks for a minute when it names no time. */
enum { UNSTATED_LIMIT_SECONDS = 60 };

/* How long a rate limit asks for, or a negative number if ANSWER is no rate limit. */
static double asked_wait(const Answer *answer)
{
    const char *after = g_hash_table_lookup(answer->headers, "retry-after");
    const char *left = g_hash_table_lookup(answer->headers, "x-ratelimit-remaining");
    const char *reset = g_hash_table_lookup(answer->headers, "x-ratelimit-reset");
    double now = (double)time(NULL);
    if (after)
        return MAX(g_ascii_isdigit(*after) ? g_ascii_strtod(after, NULL)
                                           : (double)curl_getdate(after, NULL) - now,
                   0);
    if (reset && g_strcmp0(left, "0") == 0)
        return MAX(g_ascii_strtod(reset, NULL) - now, 0) + 1;
    bool is_limit = answer->status == MHD_HTTP_TOO_MANY_REQUESTS ||
                    (answer->status == MHD_HTTP_FORBIDDEN && strstr(answer->body->str, "rate limit"));
    return is_limit ? UNSTATED_LIMIT_SECONDS : -1;
}

bool delivery_accepts(Delivery *delivery, const Answer *answer, GError **error)
{
    if (answer_is_good(answer, error))
        return true;
    delivery->wait_seconds = asked_wait(answer);
    delivery->is_hopeless = delivery->wait_seconds < 0 && answer->status < MHD_HTTP_INTERNAL_SERVER_ERROR &&
                            answer->status != MHD_HTTP_REQUEST_TIMEOUT;
    return false;
}

static bool has_tag(const ServiceConfig *service)
{
    return *service->tag != NULL;
}

static bool deliver_tag(Delivery *delivery, GError **error)
{
    g_autofree char *output =
        hook_run(delivery->config, delivery->config->service.tag, row_text(delivery->payload, "build"),
                 row_text(delivery->payload, "verdict"), error);
    return output != NULL;
}

const Channel tag_channel = {"tag", has_tag, deliver_tag};

static bool has_webhook(const ServiceConfig *service)
{
    return service->webhook != NULL;
}

static bool deliver_webhook(Delivery *delivery, GError **error)
{
    const char *secret = secret_variable(WEBHOOK_SECRET_VARIABLE);
    g_autofree char *body = json_dumps(delivery->payload, JSON_COMPACT);
    g_autofree char *sum = secret ? g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)secret,
                                                              strlen(secret), body, -1)
                                  : NULL;
    g_autofree char *signature = sum ? g_strconcat("X-Retake-Signature: sha256=", sum, NULL) : NULL;
    g_autofree char *key = g_strconcat("X-Retake-Delivery: ", delivery->key, NULL);
    const HttpCall call = {"POST", delivery->config->service.webhook, .headers = {key, signature},
                           .json = delivery->payload};
    g_autoptr(Answer) answer = client_call(&call, error);
    return answer && delivery_accepts(delivery, answer, error);
}

const Channel webhook_channel = {"webhook", has_webhook, deliver_webhook};

bool is_mail_address(const char *text)
{
    return text &&
           g_regex_match_simple("^[\\w.!#$%&'*+/=?^`{|}~-]{1,64}@[\\w.-]{1,190}\\z", text, G_REGEX_RAW, 0) &&
           g_str_is_ascii(text);
}

static const char *mail_problem(const ServiceConfig *service)
{
    if (!g_str_has_prefix(service->mail_server, "smtp://") &&
        !g_str_has_prefix(service->mail_server, "smtps://"))
        return "service.mail.server must start with smtp:// or smtps://";
    if (!is_mail_address(service->mail_from))
        return "service.mail.from must be a plain address, such as retake@example.com";
    if (service->mail_user && !secret_variable(SMTP_PASSWORD_VARIABLE))
        return "service.mail.user needs its password in $" SMTP_PASSWORD_VARIABLE;
    for (char **address = service->mail_to; *address; address++)
        if (!is_mail_address(*address))
            return "service.mail.to must be plain addresses, such as qa@example.com";
    return NULL;
}

static const char *github_problem(const ServiceConfig *service)
{
    if (!g_regex_match_simple("^[\\w.-]+/[\\w.-]+$", service->github_repository, 0, 0))
        return "service.github.repository must be OWNER/NAME";
    return secret_variable(GITHUB_TOKEN_VARIABLE) ? NULL
                                                  : "service.github needs a token in $" GITHUB_TOKEN_VARIABLE;
}

bool channels_check(const Config *config, GError **error)
{
    const ServiceConfig *service = &config->service;
    const char *problem = service->mail_server ? mail_problem(service) : NULL;
    if (!problem && service->github_repository)
        problem = github_problem(service);
    return !problem || FAIL(error, ERROR_USAGE, "%s: %s", config->file, problem);
}
