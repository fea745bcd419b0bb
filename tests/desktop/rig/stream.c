/* Offers the X display as a PipeWire video source called "display". Like GNOME, it sends a frame only after a change. */
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <pipewire/pipewire.h>
#include <spa/param/video/format-utils.h>

static Display *display;
static struct pw_stream *stream;
static XImage *sent;
static int width, height;

static void forget(void) {
    if (sent) XDestroyImage(sent);
    sent = NULL;
}

static void send_frame(void *unused, uint64_t ticks) {
    if (pw_stream_get_state(stream, NULL) != PW_STREAM_STATE_STREAMING) return forget();
    XImage *image = XGetImage(display, DefaultRootWindow(display), 0, 0, width, height, AllPlanes, ZPixmap);
    uint32_t size = 4 * width * height;
    struct pw_buffer *buffer = sent && !memcmp(sent->data, image->data, size) ? NULL : pw_stream_dequeue_buffer(stream);
    if (!buffer) return (void)XDestroyImage(image);
    memcpy(buffer->buffer->datas->data, image->data, size);
    *buffer->buffer->datas->chunk = (struct spa_chunk){.size = size, .stride = 4 * width};
    pw_stream_queue_buffer(stream, buffer);
    pw_stream_trigger_process(stream);
    forget();
    sent = image;
}

static void ask_for_buffers(void *unused, uint32_t id, const struct spa_pod *format) {
    if (id != SPA_PARAM_Format || !format) return;
    uint8_t room[512];
    struct spa_pod_builder builder = SPA_POD_BUILDER_INIT(room, sizeof room);
    const struct spa_pod *buffers = spa_pod_builder_add_object(&builder, SPA_TYPE_OBJECT_ParamBuffers, SPA_PARAM_Buffers,
        SPA_PARAM_BUFFERS_buffers, SPA_POD_Int(4), SPA_PARAM_BUFFERS_blocks, SPA_POD_Int(1),
        SPA_PARAM_BUFFERS_size, SPA_POD_Int(4 * width * height), SPA_PARAM_BUFFERS_stride, SPA_POD_Int(4 * width));
    pw_stream_update_params(stream, &buffers, 1);
    forget();
}

int main(void) {
    static const struct pw_stream_events events = {PW_VERSION_STREAM_EVENTS, .param_changed = ask_for_buffers};
    if (!(display = XOpenDisplay(NULL))) return 1;
    width = DisplayWidth(display, 0);
    height = DisplayHeight(display, 0);
    pw_init(NULL, NULL);
    struct pw_main_loop *main_loop = pw_main_loop_new(NULL);
    struct pw_loop *loop = pw_main_loop_get_loop(main_loop);
    /* Suspended, it starts afresh for each viewer, as a desktop's new node for each session does. */
    const char *properties = "media.class=Video/Source node.name=display node.suspend-on-idle=true";
    stream = pw_stream_new_simple(loop, "display", pw_properties_new_string(properties), &events, NULL);

    uint8_t room[512];
    struct spa_pod_builder builder = SPA_POD_BUILDER_INIT(room, sizeof room);
    struct spa_video_info_raw video = {.format = SPA_VIDEO_FORMAT_BGRx, .size = {width, height}, .framerate = {0, 1}};
    const struct spa_pod *format = spa_format_video_raw_build(&builder, SPA_PARAM_EnumFormat, &video);
    pw_stream_connect(stream, PW_DIRECTION_OUTPUT, PW_ID_ANY, PW_STREAM_FLAG_DRIVER | PW_STREAM_FLAG_MAP_BUFFERS, &format, 1);

    struct timespec period = {.tv_nsec = 30 * 1000 * 1000};
    pw_loop_update_timer(loop, pw_loop_add_timer(loop, send_frame, NULL), &period, &period, false);
    return pw_main_loop_run(main_loop);
}
