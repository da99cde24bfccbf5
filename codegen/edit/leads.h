/* The numbers that an update would change, and how each follows from others. Host only. */
#pragma once
#include "codegen/edit/revision.h"

#include <math.h>

/* A shift, and what is known of it before any origin is. */
typedef struct Lead {
    const Revision *revision;
    const Proposal *proposal;
    Shift *shift;
    const struct Lead *source; /* whose shares it inherits, or NULL */
    guint first_move;          /* those before it are accounted for */
    double own;                /* the difference that is not inherited */
    bool has_inherited;
    bool is_price; /* a label that names what some action takes or gives, and is no running total */
} Lead;

static inline bool is_same(double a, double b)
{
    return fabs(a - b) <= 1e-9 * MAX(1, fabs(a));
}

static inline const Move *move_at(const Lead *lead, guint index)
{
    return &g_array_index(lead->shift->moves, Move, index);
}

static inline bool is_text(const Lead *lead)
{
    return lead->shift->figure >= 0;
}

/* A new array that owns a Lead for each shift of REVISIONS. */
GPtrArray *leads_find(const GPtrArray *revisions);

/* Gives it the shares of its source, once all have their own. */
void lead_inherit(Lead *lead);

/* Whether a number of REVISION that is no price moved by AMOUNT in STEP, up or down. */
bool leads_show_payment(const GPtrArray *leads, const Revision *revision, int step, double amount);

/* formulas.c: makes one origin of those that are the same price at several levels. */
void formulas_join(GPtrArray *origins, const GPtrArray *leads);
