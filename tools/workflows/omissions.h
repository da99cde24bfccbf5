/* Tries a draft with one action left out at a time, to find the steps that would pass anyway. Host only. */
#pragma once
#include "tools/workflows/prover.h"

/* RENDERING is the version that has been proven. Returns whether the draft has something new to learn from.
 */
bool omissions_try(Prover *prover, const Rendering *rendering);
