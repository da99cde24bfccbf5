#include "tools/service/upload.h"
#include "tools/retake/command.h"
#include "tools/retake/publish.h"

#include <stdio.h>

static bool upload_one(const Config *config, const char *path, GError **error)
{
    g_autoptr(Results) results = results_load(path, error);
    if (results && results->shard)
        return FAIL(error, ERROR_USAGE, "%s is only a shard; use `retake merge --upload`", path);
    g_autofree char *folder =
        g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path) : g_path_get_dirname(path);
    return results && publish_upload(config, results, folder, error);
}

static int run(char **operands, GError **error)
{
    g_autoptr(Config) config = config_find(".", error);
    if (!config || !upload_check(config, error))
        return ERROR_USAGE;
    if (*operands)
        return upload_one(config, *operands, error) ? 0 : ERROR_MACHINE;
    int sent = 0;
    bool all_went = upload_unsent(config, &sent, error);
    printf("Runs uploaded: %d\n", sent);
    return all_went ? 0 : ERROR_MACHINE;
}

const Command upload_command = {
    .name = "upload",
    .operands = "[REPORT]",
    .summary = "Send a report to the results service",
    .details = "REPORT is the --out folder of a run. Without one, the runs whose upload failed are sent.\n"
               "The service is service.url in retake.yaml, and its token is $" TOKEN_VARIABLE ".\n",
    .max_operands = 1,
    .run = run,
};
