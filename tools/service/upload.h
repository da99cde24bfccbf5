/* A project's side of the service at `service.url`. Host only. The token is $RETAKE_TOKEN. */
#pragma once
#include "player/report/results.h"

#define TOKEN_VARIABLE "RETAKE_TOKEN"
#define UNSENT_FOLDER ".retake/unsent"

/* Takes the token out of the environment, from where a game could print it into its log. Uploads still have
 * it. Call before any thread starts. */
void upload_withhold_token(void);

/* Fails with ERROR_USAGE if an upload could not even be tried. */
bool upload_check(const Config *config, GError **error);

/* Sends RESULTS with the attachments in the report at FOLDER, and puts into them what the service knows of
 * each failure's past. Returns the address of the run's page, which the caller frees. If the service
 * cannot be reached after a few tries, keeps a copy for upload_unsent(), returns NULL and sets ERROR. */
char *upload_report(const Config *config, Results *results, const char *folder, GError **error);

/* Sends the copies that were kept, the oldest first, and counts them in *SENT. ERROR is the first one. */
bool upload_unsent(const Config *config, int *sent, GError **error);

/* As history_tests(), from the project's history or else from the service's, which ignores PREFIX. */
json_t *past_of_tests(const Config *config, bool from_service, const char *prefix, GError **error);
