/* One GitHub issue for each cause, with a comment for each later build that has it.
 * GitHub cannot be told that a request is a repeat. So each text begins with a hidden mark, and a retry
 * first looks for its mark among what was written since it was queued. */
#include "common/error.h"
#include "tools/service/channels.h"
#include "tools/service/hook.h"

enum { LONGEST_TITLE = 200, CLOCK_SLACK_SECONDS = 3600 };

typedef struct Filing {
    Delivery *delivery;
    const ServiceConfig *service;
    char *issues; /* their address in the API */
    char *mark;
} Filing;

/* GitHub asks for a second between requests that write. Only the channel's thread comes here. */
static void pause_between_writes(void)
{
    static gint64 next_us;
    g_usleep(MAX(next_us - g_get_monotonic_time(), 0));
    next_us = g_get_monotonic_time() + G_USEC_PER_SEC;
}

static Answer *ask(const char *method, const char *url, const json_t *body, GError **error)
{
    if (body)
        pause_between_writes();
    return client_call(
        &(HttpCall){method,
                    url,
                    secret_variable(GITHUB_TOKEN_VARIABLE),
                    {"Accept: application/vnd.github+json", "X-GitHub-Api-Version: 2022-11-28"},
                    body},
        error);
}

/* Takes BODY. Returns what was made or changed. */
static json_t *write_to(const Filing *filing, const char *method, const char *url, json_t *body,
                        GError **error)
{
    g_autoptr(Answer) answer = ask(method, url, body, error);
    json_decref(body);
    return answer && delivery_accepts(filing->delivery, answer, error)
               ? json_incref(answer->json ?: json_null())
               : NULL;
}

/* The token goes with it, so it must be on the same API. */
static char *next_page(const Filing *filing, const Answer *answer)
{
    g_autoptr(GRegex) link = g_regex_new("<([^>]*)>; *rel=\"next\"", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(link, g_hash_table_lookup(answer->headers, "link") ?: "", 0, &match);
    g_autofree char *url = g_match_info_matches(match) ? g_match_info_fetch(match, 1) : NULL;
    g_autofree char *api = g_build_path("/", filing->service->github_api, "/", NULL);
    return url && g_str_has_prefix(url, api) ? g_steal_pointer(&url) : NULL;
}

/* Sets *FOUND to the item of LIST that an earlier attempt wrote, if any did. */
static bool find_marked(const Filing *filing, const char *list, json_t **found, GError **error)
{
    g_autoptr(GDateTime) since =
        g_date_time_new_from_unix_utc(filing->delivery->queued - CLOCK_SLACK_SECONDS);
    g_autofree char *time = g_date_time_format_iso8601(since);
    g_autofree char *url =
        filing->delivery->is_retry ? g_strdup_printf("%s?state=all&per_page=100&since=%s", list, time) : NULL;
    while (url && !*found) {
        g_autoptr(Answer) answer = ask("GET", url, NULL, error);
        if (!answer || !delivery_accepts(filing->delivery, answer, error))
            return false;
        for (size_t i = 0; i < json_array_size(answer->json) && !*found; i++)
            if (g_str_has_prefix(row_text(json_array_get(answer->json, i), "body") ?: "", filing->mark))
                *found = json_incref(json_array_get(answer->json, i));
        g_free(url);
        url = next_page(filing, answer);
    }
    return true;
}

/* In a code block, nothing is markup and nobody is mentioned. No run of backticks in it is as long as its
 * fence. */
static json_t *safe_body(const Filing *filing)
{
    const char *text = row_text(filing->delivery->payload, "description"),
               *url = row_text(filing->delivery->payload, "url");
    g_autoptr(GString) fence = g_string_new("```");
    while (strstr(text, fence->str))
        g_string_append(fence, "```");
    return json_sprintf("%s\n\n%stext\n%s\n%s\n%s%s", filing->mark, fence->str, text, fence->str,
                        url ? "\nPictures, video and log: " : "", url ?: "");
}

/* A title cannot hold a code block, so the characters that act there become their wide forms. */
static json_t *safe_title(const char *title)
{
    g_autofree char *start = g_utf8_substring(title, 0, MIN(g_utf8_strlen(title, -1), LONGEST_TITLE));
    g_autoptr(GString) safe = g_string_new(g_strdelimit(start, "\n\t", ' '));
    g_string_replace(safe, "@", "＠", 0);
    g_string_replace(safe, "#", "＃", 0);
    g_string_replace(safe, "`", "｀", 0);
    return json_string(safe->str);
}

static json_t *new_issue(const Filing *filing)
{
    json_t *labels = json_array();
    for (char **label = filing->service->github_labels; *label; label++)
        json_array_append_new(labels, json_text(*label));
    return json_pack("{so so so}", "title", safe_title(row_text(filing->delivery->payload, "title")), "body",
                     safe_body(filing), "labels", labels);
}

static bool file_issue(const Filing *filing, GError **error)
{
    g_autoptr(json_t) issue = NULL;
    if (!find_marked(filing, filing->issues, &issue, error) ||
        (!issue && !(issue = write_to(filing, "POST", filing->issues, new_issue(filing), error))))
        return false;
    if (!row_integer(issue, "number"))
        return FAIL(error, ERROR_MACHINE, "the answer is not an issue; check service.github.api");
    database_run(filing->delivery->database, "REPLACE INTO tickets VALUES (?, ?, ?, ?)", "ssls",
                 row_text(filing->delivery->payload, "cause"), filing->service->github_repository,
                 row_integer(issue, "number"), row_text(issue, "html_url"));
    return true;
}

/* A cause that is back opens its issue again, unless that was closed as not planned or as a duplicate. */
static bool update_issue(const Filing *filing, const char *url, const json_t *issue, GError **error)
{
    if (g_str_has_prefix(row_text(issue, "body") ?: "", filing->mark))
        return true;
    if (g_strcmp0(row_text(issue, "state"), "closed") == 0) {
        if (!g_str_equal(row_text(issue, "state_reason") ?: "completed", "completed"))
            return true;
        g_autoptr(json_t) opened = write_to(filing, "PATCH", url, json_pack("{ss}", "state", "open"), error);
        if (!opened)
            return false;
    }
    g_autofree char *comments = g_strconcat(url, "/comments", NULL);
    g_autoptr(json_t) comment = NULL;
    if (find_marked(filing, comments, &comment, error) && !comment)
        comment = write_to(filing, "POST", comments, json_pack("{so}", "body", safe_body(filing)), error);
    return comment != NULL;
}

static bool deliver(Delivery *delivery, GError **error)
{
    const ServiceConfig *service = &delivery->config->service;
    g_autofree char *issues =
        g_build_path("/", service->github_api, "repos", service->github_repository, "issues", NULL);
    g_autofree char *mark = g_strdup_printf("<!-- retake %s -->", delivery->key);
    const Filing filing = {delivery, service, issues, mark};
    int64_t number =
        database_run(delivery->database, "SELECT number FROM tickets WHERE cause = ? AND repository = ?",
                     "ss", row_text(delivery->payload, "cause"), service->github_repository);
    if (!database_check(delivery->database, error))
        return false;
    if (!number)
        return file_issue(&filing, error);
    g_autofree char *url = g_strdup_printf("%s/%" G_GINT64_FORMAT, issues, number);
    g_autoptr(Answer) answer = ask("GET", url, NULL, error);
    if (answer && (answer->status == MHD_HTTP_GONE || answer->status == MHD_HTTP_NOT_FOUND))
        return file_issue(&filing, error);
    return answer && delivery_accepts(delivery, answer, error) &&
           update_issue(&filing, url, answer->json, error);
}

static bool is_configured(const ServiceConfig *service)
{
    return service->github_repository != NULL;
}

const Channel github_channel = {"github", is_configured, deliver};
