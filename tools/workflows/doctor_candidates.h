/* Watches all of a game's globals through a trial, and ranks them by how much a test would gain from each.
 * Host only. */
#pragma once
#include "common/symbols/symbols.h"
#include "tools/workflows/doctor.h"
#include "tools/workflows/doctor_trial.h"

typedef struct Census Census;

/* Sets TRIAL up to be watched. The census must outlive its run. */
Census *census_new(Trial *trial);
void census_free(Census *census);

/* NULL if the game's files could not be read. */
const SymbolSurvey *census_survey(const Census *census);

/* Adds to DIAGNOSIS's symbols and Lua globals. */
void census_rank(const Census *census, Diagnosis *diagnosis);
