/* From a call that ran to the literal in the script that gave it its argument. Host only. */
#pragma once
#include "codegen/edit/revision.h"

/* The literal that CHECK expects in the rendering: its value, its text or its picture's
 * name. For a matcher, its argument number ARGUMENT, from 1. NULL if the script computes it. */
const Node *locate_expected(const Revision *revision, const Term *check, int argument);

/* The string that names the target of the action on LINE. The Nth of a drag's two, from 0; else NULL. */
const Node *locate_target(const Revision *revision, int line, int n);

/* The literal of the nearest earlier check of the same path, or of a text that is the same but for its
 * numbers. NULL if there is none. */
const Node *locate_previous(const Revision *revision, const Node *literal);

/* Whether some string in the rendering is TEXT. */
bool revision_mentions(const Revision *revision, const char *text);
