/* Checks that the tester asked for while recording. Host only.
 *
 * Each is a MARK_CHECK whose text is a JSON object:
 *   {"rule": "equals" | "changed_by" | "absent", "path": PATH}     as the recording has it at the mark
 *   {"rule": "between", "path": PATH, "low": N, "high": N}
 *   {"rule": "looks_like", "x": N, "y": N, "w": N, "h": N}         shares of the frame
 * It belongs to the last step that began before it. */
#pragma once
#include "codegen/draft.h"

/* What MARK asks of the step that acted at ACTING, or NULL with ERROR set if that cannot be checked.
 * A picture is cut from FRAME; without one the check has no picture yet. */
DraftCheck *wish_read(const Timeline *recording, const TimedMark *mark, int acting, const Picture *frame,
                      GError **error);

/* Puts the wishes of step INDEX among its checks. One that a replay contradicts stays, and fails the proof.
 */
void wishes_grant(Draft *draft, int index);

bool wishes_need_picture(const Draft *draft, int index);
