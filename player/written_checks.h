/* Lua knows neither the line of ["path"] = value, nor that it was there if the value is nil. The source knows
 * both. Host only. */
#pragma once
#include "common/script/sandbox.h"
#include "common/script/term.h"

/* Gives CALL's checks their own lines in SOURCE, and that order. Returns false and fills FAULT if one that
 * is written there is missing from CALL. */
bool written_checks_match(Source *source, Term *call, Fault *fault);
