/* libcurl and libmicrohttpd, loaded when they are first called. Host only; any thread.
 * With the libraries that they need, linking them would add 7 ms to every start of `retake`, which is a
 * tenth of a short test. A function that has no line here fails to link. */
#pragma once
#include <curl/curl.h>
#include <microhttpd.h>

/* Ends the process with ERROR_MACHINE if LIBRARY is not installed. */
void *library_function(const char *library, const char *name);

#define FROM_CURL(name) ((__typeof__(name) *)library_function("libcurl.so.4", #name))
#define FROM_MHD(name) ((__typeof__(name) *)library_function("libmicrohttpd.so.12", #name))

#undef curl_easy_getinfo
#undef curl_easy_setopt
#define curl_easy_cleanup FROM_CURL(curl_easy_cleanup)
#define curl_easy_getinfo FROM_CURL(curl_easy_getinfo)
#define curl_easy_init FROM_CURL(curl_easy_init)
#define curl_easy_nextheader FROM_CURL(curl_easy_nextheader)
#define curl_easy_perform FROM_CURL(curl_easy_perform)
#define curl_easy_setopt FROM_CURL(curl_easy_setopt)
#define curl_easy_strerror FROM_CURL(curl_easy_strerror)
#define curl_getdate FROM_CURL(curl_getdate)
#define curl_slist_append FROM_CURL(curl_slist_append)
#define curl_slist_free_all FROM_CURL(curl_slist_free_all)

#define MHD_add_response_header FROM_MHD(MHD_add_response_header)
#define MHD_create_response_from_buffer FROM_MHD(MHD_create_response_from_buffer)
#define MHD_create_response_from_fd_at_offset64 FROM_MHD(MHD_create_response_from_fd_at_offset64)
#define MHD_destroy_response FROM_MHD(MHD_destroy_response)
#define MHD_lookup_connection_value FROM_MHD(MHD_lookup_connection_value)
#define MHD_queue_response FROM_MHD(MHD_queue_response)
#define MHD_start_daemon FROM_MHD(MHD_start_daemon)
#define MHD_stop_daemon FROM_MHD(MHD_stop_daemon)
