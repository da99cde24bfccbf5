/* Where a frame may have controls that have neither a widget nor a text, such as icons. Host only. */
#pragma once
#include "common/picture.h"

/* Places of one point each, the most striking first; then an even grid. FRAME may be NULL. */
GArray *spots_find(const Picture *frame, Place window);
