/* What the outbox's channels share, and what they expect to be given. Host only.
 *
 *   tag      {build, verdict}
 *   webhook  any object with an `event`
 *   github   {cause, title, description, url}: plain text, which the channel makes safe for Markdown
 *   mail     {to, subject, text} */
#pragma once
#include "common/client.h"
#include "tools/service/outbox.h"

#define GITHUB_TOKEN_VARIABLE "RETAKE_GITHUB_TOKEN"
#define SMTP_PASSWORD_VARIABLE "RETAKE_SMTP_PASSWORD"
#define WEBHOOK_SECRET_VARIABLE "RETAKE_WEBHOOK_SECRET"

/* Like answer_is_good(), and tells DELIVERY from a bad answer how long to wait, or that it is no use. */
bool delivery_accepts(Delivery *delivery, const Answer *answer, GError **error);

/* Whether TEXT is one plain address, with nothing that could add a recipient or a header. */
bool is_mail_address(const char *text);

/* Fails with ERROR_USAGE if a channel is configured by halves. */
bool channels_check(const Config *config, GError **error);
