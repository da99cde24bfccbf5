/* Prints a diagnosis, for `retake doctor` and `retake init`. */
#pragma once
#include "tools/workflows/doctor.h"

/* Lists only the best candidates, unless LISTS_ALL. Returns the exit status. */
int diagnosis_print(const Diagnosis *diagnosis, bool lists_all);
