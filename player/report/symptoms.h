/* What went wrong in one test, without what is particular to that test. Host only; for causes.c. */
#pragma once
#include "player/report/results.h"

typedef struct Symptom {
    char *key;     /* equal for one cause */
    char *summary; /* one line for a person */
} Symptom;

/* At least one Symptom; one for each check that failed, the most telling first. */
GPtrArray *symptoms_of(const TestResult *test);
