/* Which part of a target a pointer can reach. Host only. */
#pragma once
#include "common/script/target.h"

/* THINGS is everything visible. With REACHES_THROUGH, what lies wholly inside TARGET does not cover it. */

/* What covers TARGET at a point: a later widget or entity that is not its own child. NULL if nothing. */
const Thing *cover_at(const GArray *things, const Thing *target, bool reaches_through, float x, float y);

/* Finds a place in AREA, which is part of TARGET, whose centre nothing covers: AREA itself if that will do,
 * else its roomiest free part. Keeps off TARGET's children too where it can. */
bool cover_find_gap(const GArray *things, const Thing *target, bool reaches_through, Place area, Place *gap);

/* Empty if they do not overlap. */
Place place_intersection(Place a, Place b);
bool place_encloses(Place outer, Place inner);
