#include "common/client.h"
#include "common/error.h"
#include "common/session/session.h"

enum { CONNECT_SECONDS = 10, STALL_SECONDS = 90, MAX_REDIRECTS = 5, MAX_ANSWER_BYTES = 256 << 20 };

static int on_progress(void *unused, curl_off_t to_get, curl_off_t got, curl_off_t to_send, curl_off_t sent)
{
    return session_was_interrupted();
}

CURL *client_handle(const char *url, const char *protocols)
{
    CURL *handle = curl_easy_init();
    curl_easy_setopt(handle, CURLOPT_URL, url);
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, protocols);
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    return handle;
}

bool client_perform(CURL *handle, GError **error)
{
    char details[CURL_ERROR_SIZE] = "";
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, details);
    CURLcode code = curl_easy_perform(handle);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, NULL);
    if (code == CURLE_ABORTED_BY_CALLBACK)
        return FAIL(error, ERROR_MACHINE, "interrupted");
    return code == CURLE_OK ||
           FAIL(error, ERROR_MACHINE, "%s", *details ? details : curl_easy_strerror(code));
}

static size_t on_body(char *bytes, size_t one, size_t size, void *user)
{
    GString *body = user;
    g_string_append_len(body, bytes, (gssize)size);
    return body->len <= MAX_ANSWER_BYTES ? size : 0;
}

static CurlList *headers_of(const HttpCall *call)
{
    CurlList *headers = curl_slist_append(NULL, call->json ? "Content-Type: application/json"
                                                           : "Content-Type: application/octet-stream");
    g_autofree char *bearer = g_strconcat("Authorization: Bearer ", call->token, NULL);
    if (call->token)
        headers = curl_slist_append(headers, bearer);
    for (size_t i = 0; i < G_N_ELEMENTS(call->headers) && call->headers[i]; i++)
        headers = curl_slist_append(headers, call->headers[i]);
    return headers;
}

static void set_body(CURL *handle, const HttpCall *call)
{
    g_autofree char *text = call->json ? json_dumps(call->json, JSON_COMPACT) : NULL;
    if (!text && !call->bytes)
        return;
    gsize size = text ? strlen(text) : g_bytes_get_size(call->bytes);
    curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)size);
    curl_easy_setopt(handle, CURLOPT_COPYPOSTFIELDS, text ?: g_bytes_get_data(call->bytes, NULL) ?: "");
}

static void take_answer(CURL *handle, Answer *answer)
{
    long status = 0;
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    answer->status = (int)status;
    answer->json = json_loadb(answer->body->str, answer->body->len, 0, NULL);
    for (struct curl_header *header = NULL;
         (header = curl_easy_nextheader(handle, CURLH_HEADER, -1, header));)
        g_hash_table_insert(answer->headers, g_ascii_strdown(header->name, -1), g_strdup(header->value));
}

Answer *client_call(const HttpCall *call, GError **error)
{
    g_autoptr(Answer) answer = g_new0(Answer, 1);
    answer->headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    answer->body = g_string_new(NULL);
    g_autoptr(CurlList) headers = headers_of(call);
    g_autoptr(CURL) handle = client_handle(call->url, "http,https");
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, call->method);
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "retake");
    /* libcurl keeps the token from any other host. */
    curl_easy_setopt(handle, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(handle, CURLOPT_MAXREDIRS, (long)MAX_REDIRECTS);
    curl_easy_setopt(handle, CURLOPT_POSTREDIR, (long)CURL_REDIR_POST_ALL);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, answer->body);
    set_body(handle, call);
    if (!client_perform(handle, error))
        return NULL;
    take_answer(handle, answer);
    return g_steal_pointer(&answer);
}

void answer_free(Answer *answer)
{
    g_hash_table_unref(answer->headers);
    g_string_free(answer->body, true);
    json_decref(answer->json);
    g_free(answer);
}

bool answer_is_good(const Answer *answer, GError **error)
{
    const char *said =
        json_string_value(json_object_get(answer->json, "error") ?: json_object_get(answer->json, "message"));
    return answer->status / 100 == 2 ||
           FAIL(error, ERROR_MACHINE, "HTTP %d%s%.300s", answer->status, said ? ": " : "", said ?: "");
}
