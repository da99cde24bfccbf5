/* A project's retake.yaml. Host only. Once loaded it is read-only, so threads can share it.
 * Lists are NULL-terminated and never NULL; paths are absolute. config_keys.c declares the keys. */
#pragma once
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define CONFIG_FILE "retake.yaml"

typedef struct ProgramConfig {
    char **command;   /* empty for a server that is not configured */
    int command_line; /* where it stands in the file, for messages */
    char **env;       /* NAME=VALUE */
    char *cwd;        /* the project's folder unless set */
    char *home;       /* a folder of saves to start from, or NULL */
    char *ready;      /* part of a line in its log, or NULL */
} ProgramConfig;

/* Where `retake serve` is, and whom it tells. Texts may be NULL. */
typedef struct ServiceConfig {
    char *url;
    char **tag; /* a command, or empty */
    char *webhook;
    char *github_repository, *github_api;
    char **github_labels;
    char *mail_server, *mail_from, *mail_user, *mail_certificates;
    char **mail_to;
    GHashTable *mail_owners; /* an owner -> an address */
    int max_tickets;
    double retry_seconds;
} ServiceConfig;

typedef struct Config {
    char *root; /* the project's folder */
    char *file; /* retake.yaml, as messages should name it */
    ProgramConfig game;
    ProgramConfig server;
    bool server_is_external;
    char *log_file, *log_join, *log_command; /* server.log; each may be NULL */
    GHashTable *log_state;                   /* name -> pattern */
    GHashTable *client_log_state;            /* the same, for what the clients print */
    int screen_width, screen_height;         /* game.screen: the display that the game sees; 1280 by 720 */
    char **secrets;

    char **symbols; /* state.symbols: "NAME", or "NAME: TYPE" */
    char **lua_globals;
    char **ignore;

    char *console_open, *console_submit, *console_close; /* gm.console: key names, or NULL */
    char *console_prefix;                                /* typed before each command, such as "/", or NULL */
    char **cheats;                /* gm.cheats: words that work when typed during play, such as "idkfa" */
    char *fifo_line, *fifo_login; /* gm.fifo; each may be NULL */
    GHashTable *gm_commands;      /* command -> its parameters */
    char **setup_only;
    GHashTable *forbidden; /* command -> advice */

    double settle_seconds, timeout_seconds, hang_seconds; /* replay.settle, .timeout, .hang: 0.5, 10, 10 */
    uint32_t shortcuts;                                   /* of Shortcut: replay.skip_draws and its kin */

    bool fail_on_nan;    /* detect.nan; true */
    char **placeholders; /* detect.placeholders: words that no text may show; nil, (null), %s, %d */

    char **invariants; /* detect.invariants: rules such as "player.gold >= 0" */
    char **harmless;   /* detect.ignore: parts of log lines and texts that are no defect */

    char **denied; /* explore.deny */

    char *model_url, *model_name; /* model.url is NULL unless a model is configured */
    char *model_key_variable;
    int model_max_calls;

    GHashTable *sets;            /* name -> its selectors, a list */
    char **fetch;                /* build.fetch: a command, or empty */
    double video_budget_seconds; /* report.video_budget */

    char *history_file;
    int history_days; /* history.keep_days; 0 is for ever */
    bool uses_stages; /* stages.enabled */
    int stable_days, stable_runs;
    char **changes;       /* build.changes: a command */
    char **slurm_options; /* for sbatch */
    ServiceConfig service;
} Config;

/* Loads the retake.yaml in DIRECTORY or the nearest folder above it. On failure returns NULL and sets
 * ERROR, with file and line. */
Config *config_find(const char *directory, GError **error);

/* The same from TEXT, for a project at ROOT. */
Config *config_parse(const char *root, const char *text, GError **error);

void config_free(Config *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Config, config_free)
