/* Values that must never be stored or shown. Host only. Read-only while any replay uses them. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef struct Secrets Secrets;

/* Takes the values of those of NAMES that are set in the environment. */
Secrets *secrets_new(char *const *names);
void secrets_free(Secrets *secrets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Secrets, secrets_free)

void secrets_add(Secrets *secrets, const char *name, const char *value);

/* name -> value; no value is empty. */
GHashTable *secrets_values(const Secrets *secrets);

/* TEXT with each secret replaced by {secret:NAME}. SECRETS may be NULL. The caller frees it. */
char *secrets_hide(const Secrets *secrets, const char *text);

/* The same, and a long piece of a secret becomes {part of secret:NAME}: a broken game may hold one cut short.
 * That can hit innocent words, so it is for what a person reads, and not for what is compared or replayed. */
char *secrets_hide_parts(const Secrets *secrets, const char *text);
