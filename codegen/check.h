/* One line of an `expect`: what it says, when it holds in a take, and how it is written. Host only. */
#pragma once
#include "codegen/take.h"

typedef enum Rule {
    RULE_EQUALS,
    RULE_NEAR,       /* low: the value; high: the tolerance */
    RULE_SHOWS,      /* a PATH_TEXT or PATH_LIKE path is there */
    RULE_LOOKS_LIKE, /* each of `cells` equals its hash */
    RULE_EXITS,
    /* The rest are for what varies, strongest first. */
    RULE_CHANGED_BY, /* low; high: the tolerance */
    RULE_BETWEEN,    /* low, high */
    RULE_ONE_OF,     /* choices */
    RULE_MATCHING,   /* value: a string with holes */
    RULE_INCREASED,
    RULE_DECREASED,
    RULE_PRESENT,
    RULE_CHANGED,
} Rule;

typedef struct DraftCheck {
    Rule rule;
    char *path; /* for a picture, its name */
    Value value;
    double low, high;
    GArray *choices; /* Value; for a picture its cells' hashes */
    GPtrArray *cells;
    WireRect region;
    Picture *picture;
    int score;
    bool outlasts_tester; /* the tester went on while the value was still on its way here */
    bool is_shaky;        /* it held, but so narrowly that some seed may break it */
    bool is_wished;       /* the tester asked for it */
    bool fleeting;        /* it need not still hold when the step ends */
} DraftCheck;

DraftCheck *check_new(Rule rule, const char *path, const Value *value);
void check_free(DraftCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DraftCheck, check_free)
GPtrArray *check_list_new(void);
/* The one of CHECKS that is about PATH, or NULL. */
DraftCheck *check_list_find(const GPtrArray *checks, const char *path);
void check_add_choice(DraftCheck *check, const Value *value);

bool check_is_loose(const DraftCheck *check);

/* Whether CHECK holds at TICK, for a step that acted at ACTING. */
bool check_holds(const DraftCheck *check, const Take *take, int acting, int tick);

/* Ticks FIRST to LAST, both included. */
typedef struct Ticks {
    int first, last;
} Ticks;

/* The parts of SPANS in which CHECK holds, as a new array. */
GArray *check_narrow(const DraftCheck *check, const Take *take, int acting, const GArray *spans);

/* As Lua, in a step of CLIENT. The caller frees it. */
char *check_format(const DraftCheck *check, int client);

/* Why it is loose, for a tester: "loot varies, so it is checked as 1 more". The caller frees it. */
char *check_explain(const DraftCheck *check);

/* NUMBER to at most DECIMALS places, as Lua. The caller frees it. */
char *number_format(double number, int decimals);
