/* The types that the table's rows mention. Headers only: the agent links none of these libraries. */
#pragma once
#include <SDL.h>
#include <SDL_vulkan.h>
struct _TTF_Font;
