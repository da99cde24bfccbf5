/* Facts about Retake's hotkeys. Host only. */
#pragma once

#define FACT_HOTKEY "hotkey" /* from the agent: "stop N" or "pause N" */
#define FACT_HOTKEY_TICK \
    "hotkey.tick." /* + the tick at which one was pressed; a timeline's facts have none */
