#include "tools/retake/publish.h"
#include "common/printable.h"
#include "player/history/history.h"
#include "player/report/report.h"
#include "tools/service/upload.h"

#include <stdio.h>

static void warn(const char *what, GError **problem)
{
    g_autofree char *message = printable((*problem)->message);
    fprintf(stderr, "retake: %s%s\n", what, message);
    g_clear_error(problem);
}

bool publish_upload(const Config *config, Results *results, const char *folder, GError **error)
{
    GError *problem = NULL;
    int sent = 0;
    if (!upload_unsent(config, &sent, &problem))
        warn("", &problem);
    if (sent)
        printf("Earlier runs uploaded: %d\n", sent);
    g_autofree char *address = upload_report(config, results, folder, error);
    if (address)
        printf("Uploaded: %s\n", address);
    return address != NULL;
}

void publish_results(const Config *config, Results *results, const char *out, bool upload)
{
    GError *problem = NULL;
    if (results->shard)
        return;
    if (!history_record(config, results, &problem))
        warn("this run is not recorded: ", &problem);
    if (upload && !publish_upload(config, results, out, &problem))
        warn("", &problem);
    if (results->causes->len && !report_write(results, out, &problem))
        warn("the report lacks the history: ", &problem);
}
