/* Mail, as plain text. The subject and the body are encoded whole, so nothing in them can become a header
 * or end the message. */
#include "tools/service/channels.h"
#include "tools/service/hook.h"
#include "tools/service/http.h"

#include <stdio.h>

/* An encoded word may have 75 characters, and a line of the body 76. */
enum { WORD_BYTES = 39, LINE_BYTES = 57, PLAIN_SUBJECT_BYTES = 200, SMTP_REFUSED = 500 };

static void append_subject(GString *message, const char *subject)
{
    g_string_append(message, "Subject:");
    if (strlen(subject) <= PLAIN_SUBJECT_BYTES && g_regex_match_simple("^[ -<>-~]*\\z", subject, 0, 0)) {
        g_string_append_printf(message, " %s\r\n", subject);
        return;
    }
    for (const char *end; *subject; subject = end) {
        for (end = subject; *end && g_utf8_next_char(end) - subject <= WORD_BYTES;)
            end = g_utf8_next_char(end);
        g_autofree char *word = g_base64_encode((const guchar *)subject, end - subject);
        g_string_append_printf(message, " =?UTF-8?B?%s?=\r\n", word);
    }
}

static void append_body(GString *message, const char *text)
{
    g_autoptr(GString) body = g_string_new(text);
    g_string_replace(body, "\n", "\r\n", 0);
    for (gsize at = 0; at < body->len; at += LINE_BYTES) {
        g_autofree char *line =
            g_base64_encode((const guchar *)body->str + at, MIN(body->len - at, LINE_BYTES));
        g_string_append_printf(message, "%s\r\n", line);
    }
}

static GString *compose(const Delivery *delivery)
{
    const char *from = delivery->config->service.mail_from;
    g_autoptr(GDateTime) queued = g_date_time_new_from_unix_utc(delivery->queued);
    g_autofree char *date = g_date_time_format(queued, "%a, %d %b %Y %T +0000");
    GString *message = g_string_new(NULL);
    g_string_printf(message, "Date: %s\r\nFrom: Retake <%s>\r\nTo: <%s>\r\nMessage-ID: <retake.%s%s>\r\n",
                    date, from, row_text(delivery->payload, "to"), delivery->key, strchr(from, '@'));
    append_subject(message, row_text(delivery->payload, "subject"));
    g_string_append(message,
                    "Auto-Submitted: auto-generated\r\nMIME-Version: 1.0\r\n"
                    "Content-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: base64\r\n\r\n");
    append_body(message, row_text(delivery->payload, "text"));
    return message;
}

/* TLS is always verified, and a password needs it. Mail to this machine needs none, and a local relay seldom
 * has a certificate that anyone has signed. */
static void secure(CURL *handle, const ServiceConfig *service)
{
    g_autofree char *host = NULL;
    g_uri_split(service->mail_server, G_URI_FLAGS_NONE, NULL, NULL, &host, NULL, NULL, NULL, NULL, NULL);
    bool is_local = !service->mail_certificates && host_is_loopback(host ?: "");
    curl_easy_setopt(handle, CURLOPT_USE_SSL,
                     (long)(service->mail_user ? CURLUSESSL_ALL
                            : is_local         ? CURLUSESSL_NONE
                                               : CURLUSESSL_TRY));
    if (service->mail_certificates)
        curl_easy_setopt(handle, CURLOPT_CAINFO, service->mail_certificates);
}

static void log_in(CURL *handle, const ServiceConfig *service)
{
    if (!service->mail_user)
        return;
    curl_easy_setopt(handle, CURLOPT_USERNAME, service->mail_user);
    curl_easy_setopt(handle, CURLOPT_PASSWORD, secret_variable(SMTP_PASSWORD_VARIABLE));
}

static bool deliver(Delivery *delivery, GError **error)
{
    const ServiceConfig *service = &delivery->config->service;
    g_autoptr(GString) message = compose(delivery);
    FILE *stream = fmemopen(message->str, message->len, "r");
    g_autoptr(CurlList) recipients = curl_slist_append(NULL, row_text(delivery->payload, "to"));
    g_autoptr(CURL) handle = client_handle(service->mail_server, "smtp,smtps");
    secure(handle, service);
    log_in(handle, service);
    curl_easy_setopt(handle, CURLOPT_MAIL_FROM, service->mail_from);
    curl_easy_setopt(handle, CURLOPT_MAIL_RCPT, recipients);
    curl_easy_setopt(handle, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(handle, CURLOPT_READDATA, stream);
    bool went = client_perform(handle, error);
    fclose(stream);
    long reply = 0;
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &reply);
    delivery->is_hopeless = reply >= SMTP_REFUSED;
    return went;
}

static bool is_configured(const ServiceConfig *service)
{
    return service->mail_server != NULL;
}

const Channel mail_channel = {"mail", is_configured, deliver};
