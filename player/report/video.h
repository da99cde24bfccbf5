/* Frames in, a WebM out, through ffmpeg as a child process. Host only. */
#pragma once
#include "common/picture.h"

enum { VIDEO_FRAMES_PER_SECOND = 10 };

typedef struct Video Video;

/* Nothing is started or written until the first frame. */
Video *video_new(const char *path);

/* FRAME shows from NUMBER on, which counts frames from the first and only grows. The first frame sets the
 * size; later ones are scaled to it. A failure shows in video_close(). */
void video_add(Video *video, const Picture *frame, int64_t number);

/* Finishes the file and frees VIDEO. On failure no file is left. */
bool video_close(Video *video, GError **error);

/* PICTURE at another size, each pixel the mean of those that it covers. */
Picture *picture_scaled(const Picture *picture, int width, int height);
