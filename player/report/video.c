#include "player/report/video.h"
#include "common/error.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

struct Video {
    char *path;
    GSubprocess *encoder;
    int width, height;
    GError *problem;
};

static uint32_t mean_pixel(const Picture *picture, int left, int top, int right, int bottom)
{
    uint32_t red = 0, green = 0, blue = 0, count = 0;
    for (int y = top; y < MAX(bottom, top + 1); y++) {
        for (int x = left; x < MAX(right, left + 1); x++, count++) {
            uint32_t pixel = picture->pixels[y * picture->width + x];
            red += pixel >> 16 & 0xff;
            green += pixel >> 8 & 0xff;
            blue += pixel & 0xff;
        }
    }
    return red / count << 16 | green / count << 8 | blue / count;
}

Picture *picture_scaled(const Picture *picture, int width, int height)
{
    Picture *scaled = picture_new(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            scaled->pixels[y * width + x] =
                mean_pixel(picture, x * picture->width / width, y * picture->height / height,
                           (x + 1) * picture->width / width, (y + 1) * picture->height / height);
    return scaled;
}

Video *video_new(const char *path)
{
    Video *video = g_new0(Video, 1);
    video->path = g_canonicalize_filename(path, NULL);
    return video;
}

/* The frames go in an IVF file, the simplest container that gives each a time. All of it is little-endian. */
typedef struct IvfHeader {
    char signature[4];
    uint16_t version, size;
    char pixel_format[4];
    uint16_t width, height;
    uint32_t ticks_per_second, ticks_per_frame, frame_count, unused;
} IvfHeader;

typedef struct __attribute__((packed)) IvfFrame {
    uint32_t size;
    int64_t number;
} IvfFrame;

static void send_bytes(Video *video, const void *bytes, size_t size)
{
    if (!video->problem)
        g_output_stream_write_all(g_subprocess_get_stdin_pipe(video->encoder), bytes, size, NULL, NULL,
                                  &video->problem);
}

static void start_encoder(Video *video, const Picture *first)
{
    video->width = first->width;
    video->height = first->height;
    /* clang-format off */
    const char *command[] = {
        "ffmpeg", "-loglevel", "quiet", "-y", "-f", "ivf", "-codec:v", "rawvideo", "-i", "pipe:0",
        "-codec:v", "libvpx", "-deadline", "realtime", "-cpu-used", "8", "-static-thresh", "100", "-threads", "1",
        "-crf", "10", "-b:v", "2M", "-pix_fmt", "yuv420p", "-f", "webm", video->path, NULL};
    /* clang-format on */
    video->encoder = g_subprocess_newv(command, G_SUBPROCESS_FLAGS_STDIN_PIPE, &video->problem);
    IvfHeader header = {"DKIF",
                        0,
                        sizeof header,
                        "BGR",
                        (uint16_t)first->width,
                        (uint16_t)first->height,
                        VIDEO_FRAMES_PER_SECOND,
                        1};
    send_bytes(video, &header, sizeof header);
}

void video_add(Video *video, const Picture *frame, int64_t number)
{
    if (!video->encoder && !video->problem)
        start_encoder(video, frame);
    bool fits = frame->width == video->width && frame->height == video->height;
    g_autoptr(Picture) scaled = fits ? NULL : picture_scaled(frame, video->width, video->height);
    IvfFrame header = {(uint32_t)(sizeof *frame->pixels * video->width * video->height), number};
    send_bytes(video, &header, sizeof header);
    send_bytes(video, (fits ? frame : scaled)->pixels, header.size);
}

static bool finish(Video *video, GError **error)
{
    if (g_error_matches(video->problem, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
        return FAIL(error, ERROR_MACHINE, "ffmpeg is not installed");
    if (!video->encoder)
        return FAIL(error, ERROR_MACHINE, "%s",
                    video->problem ? video->problem->message : "the game drew no frame");
    g_output_stream_close(g_subprocess_get_stdin_pipe(video->encoder), NULL, NULL);
    return (g_subprocess_wait_check(video->encoder, NULL, NULL) && !video->problem) ||
           FAIL(error, ERROR_MACHINE, "ffmpeg failed to encode or to save it");
}

bool video_close(Video *video, GError **error)
{
    bool finished = finish(video, error);
    if (!finished)
        g_remove(video->path);
    g_clear_object(&video->encoder);
    g_clear_error(&video->problem);
    g_free(video->path);
    g_free(video);
    return finished;
}
