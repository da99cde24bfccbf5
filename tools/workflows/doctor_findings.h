/* Puts what the doctor's trials showed into words. Host only. */
#pragma once
#include "tools/workflows/doctor_candidates.h"

typedef enum TrialRole {
    TRIAL_CENSUS, /* watches every global, and decides the input */
    TRIAL_BASE,   /* skips draws only, and is what the others are compared with */
    TRIAL_AGAIN,
    TRIAL_DRAWN,
    TRIAL_SILENT,
    TRIAL_NO_BLITS,
    TRIAL_COUNT
} TrialRole;

typedef struct Examination {
    const Config *config;
    bool is_new;
    const Secrets *secrets;
    const Census *census;
    Trial trials[TRIAL_COUNT];
    char *differences[TRIAL_COUNT]; /* from TRIAL_BASE; NULL for none */
    Diagnosis *diagnosis;
} Examination;

/* Fills in the diagnosis's findings and its next step. */
void findings_write(const Examination *examination);
