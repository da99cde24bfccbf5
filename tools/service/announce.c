#include "tools/service/announce.h"
#include "common/printable.h"
#include "tools/service/channels.h"
#include "tools/service/hook.h"
#include "tools/service/wording.h"

enum { CHANGES_NAMED = 50 };

typedef struct News {
    Database *database;
    const Config *config;
    const Results *results;
    GHashTable *tests; /* by name */
    const char *url;   /* of the run's page, or NULL */
} News;

static void trouble_clear(void *trouble)
{
    g_ptr_array_unref(((Trouble *)trouble)->tests);
}

static const char *owner_address(const Config *config, const TestResult *test)
{
    const char *address = test->owner ? g_hash_table_lookup(config->service.mail_owners, test->owner) : NULL;
    return address ?: test->owner;
}

/* The failures in staging that OWNER, an address, is to hear of; or with NULL, those that fail the build. */
static GArray *troubles_for(const News *news, const char *owner)
{
    GArray *troubles = g_array_new(false, false, sizeof(Trouble));
    g_array_set_clear_func(troubles, trouble_clear);
    for (guint i = 0; i < news->results->causes->len; i++) {
        Trouble trouble = {news->results->causes->pdata[i], g_ptr_array_new()};
        for (guint j = 0; j < trouble.cause->tests->len; j++) {
            TestResult *test = g_hash_table_lookup(news->tests, trouble.cause->tests->pdata[j]);
            if (owner
                    ? test_failed_in_staging(test) && g_strcmp0(owner_address(news->config, test), owner) == 0
                    : test_has_verdict(test) && test_fails_build(test))
                g_ptr_array_add(trouble.tests, test);
        }
        if (trouble.tests->len)
            g_array_append_val(troubles, trouble);
        else
            trouble_clear(&trouble);
    }
    return troubles;
}

static void queue_tag(const News *news)
{
    const char *build = news->results->build;
    g_autoptr(json_t) builds = history_builds(news->database, build, 1);
    const char *verdict = row_text(json_array_get(builds, 0), "verdict") ?: "incomplete";
    g_autofree char *subject = g_strdup_printf("build %s %s", build, verdict);
    json_t *payload =
        json_pack("{ss ss ss ss?}", "event", "build", "build", build, "verdict", verdict, "url", news->url);
    if (!g_str_equal(verdict, "incomplete"))
        outbox_add(news->database, news->config, &tag_channel, subject, json_incref(payload));
    outbox_add(news->database, news->config, &webhook_channel, subject, payload);
}

static void queue_ticket(const News *news, const Trouble *trouble)
{
    const CauseGroup *cause = trouble->cause;
    bool is_new = database_run(news->database, "INSERT OR IGNORE INTO tickets (cause) VALUES (?) RETURNING 1",
                               "s", cause->id);
    g_autofree char *text = trouble_in_words(trouble, news->results->build);
    g_autofree char *title = printable(cause->summary);
    const TestResult *first = trouble->tests->pdata[0];
    g_autofree char *name = g_uri_escape_string(first->name, NULL, false);
    g_autofree char *url = news->url ? g_strconcat(news->url, "#test=", name, NULL) : NULL;
    json_t *names = json_array();
    for (guint i = 0; i < trouble->tests->len; i++)
        json_array_append_new(names, json_text(((const TestResult *)trouble->tests->pdata[i])->name));
    json_t *payload =
        json_pack("{ss ss sb ss ss ss so ss?}", "event", "cause", "cause", cause->id, "new", is_new, "build",
                  news->results->build, "title", title, "description", text, "tests", names, "url", url);
    outbox_add(news->database, news->config, &github_channel, title, json_incref(payload));
    outbox_add(news->database, news->config, &webhook_channel, title, payload);
}

static void queue_mail(const News *news, const char *to, const char *subject, const char *opening,
                       const GArray *troubles)
{
    g_autofree char *causes = troubles_in_words(troubles, news->results->build);
    g_autofree char *text = g_strconcat(subject, "\n", news->url ?: "", "\n\n", opening, causes, NULL);
    g_autofree char *label = g_strdup_printf("to %s: %s", to, subject);
    outbox_add(news->database, news->config, &mail_channel, label,
               json_pack("{ss ss so}", "to", to, "subject", subject, "text", json_text(text)));
}

/* How many of CHANGES came after the last build that passed, or -1 if no such build is among them. */
static int count_suspects(const News *news, const json_t *changes)
{
    g_autoptr(json_t) good = database_rows(news->database,
                                           "SELECT DISTINCT revision FROM runs JOIN builds USING (build)"
                                           " WHERE builds.verdict = 'passed' AND revision NOTNULL",
                                           "");
    g_autoptr(GHashTable) revisions = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(good); i++)
        g_hash_table_add(revisions, (char *)row_text(json_array_get(good, i), "revision"));
    for (size_t i = 0; i < json_array_size(changes); i++)
        if (g_hash_table_contains(revisions, row_text(json_array_get(changes, i), "id") ?: ""))
            return (int)i;
    return -1;
}

/* Adds their authors to RECIPIENTS, and lists them. Without a good build to start from, all of the project's
 * past would be suspect, so only the newest change is. */
static char *name_suspects(const News *news, const json_t *changes, GHashTable *recipients)
{
    int suspects = count_suspects(news, changes);
    g_autoptr(GString) text = g_string_new(suspects < 0 ? "No good build is known among this one's changes.\n"
                                           : suspects   ? "Changes since the last good build:\n"
                                                        : "No change is listed since the last good build.\n");
    for (int i = 0; i < (suspects < 0 ? 1 : suspects) && i < (int)json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        const char *author = row_text(change, "author") ?: "";
        const char *address = g_hash_table_lookup(news->config->service.mail_owners, author) ?: author;
        if (is_mail_address(address))
            g_hash_table_add(recipients, g_ascii_strdown(address, -1));
        if (i < CHANGES_NAMED)
            g_string_append_printf(text, "  %.10s %.80s: %.120s\n", row_text(change, "id") ?: "", author,
                                   row_text(change, "subject") ?: "");
    }
    if (suspects > CHANGES_NAMED)
        g_string_append_printf(text, "  and %d more\n", suspects - CHANGES_NAMED);
    return printable(text->str);
}

static void mail_committers(const News *news, const GArray *troubles, const json_t *changes)
{
    g_autoptr(GHashTable) recipients = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **address = news->config->service.mail_to; *address; address++)
        g_hash_table_add(recipients, g_ascii_strdown(*address, -1));
    g_autofree char *suspects = name_suspects(news, changes, recipients);
    g_autofree char *cause = printable(g_array_index(troubles, Trouble, 0).cause->summary);
    g_autofree char *subject =
        troubles->len == 1
            ? g_strdup_printf("Build %s failed: %s", news->results->build, g_strdelimit(cause, "\n\t", ' '))
            : g_strdup_printf("Build %s failed, with %u causes", news->results->build, troubles->len);
    g_autofree char **addresses = (char **)g_hash_table_get_keys_as_array(recipients, NULL);
    for (char **address = addresses; *address; address++)
        queue_mail(news, *address, subject, suspects, troubles);
}

static void mail_owners(const News *news)
{
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *subject =
        g_strdup_printf("Your tests in staging failed on build %s", news->results->build);
    for (guint i = 0; i < news->results->tests->len; i++) {
        const TestResult *test = news->results->tests->pdata[i];
        const char *address = owner_address(news->config, test);
        if (!test_failed_in_staging(test) || !is_mail_address(address) ||
            !g_hash_table_add(told, (char *)address))
            continue;
        g_autoptr(GArray) troubles = troubles_for(news, address);
        queue_mail(news, address, subject, "They fail no build, and nobody else is told.\n", troubles);
    }
}

void announce_run(Database *database, const Config *config, int64_t run, const Results *results,
                  const json_t *changes)
{
    if (!database_run(
            database,
            "UPDATE runs SET announced = 1, revision = ? WHERE id = ? AND NOT announced RETURNING 1", "sl",
            row_text(json_array_get(changes, 0), "id"), run))
        return;
    g_autofree char *url = run_address(config, run);
    g_autoptr(GHashTable) tests = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < results->tests->len; i++)
        g_hash_table_insert(tests, ((TestResult *)results->tests->pdata[i])->name, results->tests->pdata[i]);
    const News news = {database, config, results, tests, url};
    queue_tag(&news);
    g_autoptr(GArray) troubles = troubles_for(&news, NULL);
    for (guint i = 0; i < MIN(troubles->len, (guint)config->service.max_tickets); i++)
        queue_ticket(&news, &g_array_index(troubles, Trouble, i));
    if (troubles->len)
        mail_committers(&news, troubles, changes);
    mail_owners(&news);
}
