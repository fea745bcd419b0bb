/*
 * Input sent inside Wine never reaches a Linux browser, and keys pressed outside never reach a hotkey inside.
 *
 *   relay.exe            prints each motion, left button and digit event sent inside Wine as an xdotool command
 *   relay.exe hotkey N   presses Ctrl+Shift+FN inside Wine
 *   relay.exe open FILE  starts a program as a double click does: with no arguments and a console of its own
 *   relay.exe greeting   prints the text of queensbot's message box and closes it; fails while a console is open
 *   relay.exe copy W H   copies the bottom-up BGRA pixels on standard input as some screenshot tools do: a DIBV5 alone
 */
#include <stdio.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

/* Wine does not move the real pointer while another program has a button down, as the browser does in a drag. */
static void follow_pointer(void) {
    static POINT last;
    POINT now;
    if (!GetCursorPos(&now) || (now.x == last.x && now.y == last.y)) return;
    last = now;
    printf("mousemove %ld %ld\n", now.x, now.y);
    fflush(stdout);
}

static LRESULT CALLBACK on_mouse(int code, WPARAM message, LPARAM event) {
    if (message == WM_LBUTTONDOWN || message == WM_LBUTTONUP) {
        follow_pointer();
        printf("%s 1\n", message == WM_LBUTTONDOWN ? "mousedown" : "mouseup");
        fflush(stdout);
    }
    return CallNextHookEx(NULL, code, message, event);
}

static LRESULT CALLBACK on_key(int code, WPARAM message, LPARAM event) {
    DWORD key = ((KBDLLHOOKSTRUCT *)event)->vkCode;
    if (key >= '0' && key <= '9') {
        printf("%s %c\n", message == WM_KEYDOWN ? "keydown" : "keyup", (char)key);
        fflush(stdout);
    }
    return CallNextHookEx(NULL, code, message, event);
}

static int relay(void) {
    MSG message;
    HMODULE self = GetModuleHandleW(NULL);
    _setmode(_fileno(stdout), _O_BINARY);
    if (!SetWindowsHookExW(WH_MOUSE_LL, on_mouse, self, 0) || !SetWindowsHookExW(WH_KEYBOARD_LL, on_key, self, 0)) return 1;
    for (;;) {
        MsgWaitForMultipleObjects(0, NULL, FALSE, 1, QS_ALLINPUT);
        while (PeekMessageW(&message, NULL, 0, 0, PM_REMOVE)) DispatchMessageW(&message);
        follow_pointer();
    }
}

static int hotkey(int number) {
    const BYTE keys[] = {VK_CONTROL, VK_SHIFT, (BYTE)(VK_F1 + number - 1)};
    for (int key = 0; key < 3; key++) keybd_event(keys[key], 0, 0, 0);
    for (int key = 2; key >= 0; key--) keybd_event(keys[key], 0, KEYEVENTF_KEYUP, 0);
    return 0;
}

static int open_program(const char *file) {
    STARTUPINFOA how = {.cb = sizeof how};
    PROCESS_INFORMATION started;
    return !CreateProcessA(file, NULL, NULL, NULL, FALSE, CREATE_NEW_CONSOLE, NULL, NULL, &how, &started);
}

static BOOL CALLBACK print_text(HWND part, LPARAM unused) {
    char text[1024];
    (void)unused;
    if (GetWindowTextA(part, text, sizeof text)) puts(text);
    return TRUE;
}

static int greeting(void) {
    HWND box = FindWindowA(NULL, "queensbot is running");
    if (!box || FindWindowA("WineConsoleClass", NULL)) return 1;
    EnumChildWindows(box, print_text, 0);
    return !PostMessageA(box, WM_CLOSE, 0, 0);
}

static int copy(LONG width, LONG height) {
    DWORD size = 4 * width * height;
    BITMAPV5HEADER *bitmap = GlobalAlloc(GMEM_FIXED, sizeof *bitmap + size);
    *bitmap = (BITMAPV5HEADER){.bV5Size = sizeof *bitmap, .bV5Width = width, .bV5Height = height, .bV5Planes = 1,
                               .bV5BitCount = 32, .bV5SizeImage = size, .bV5AlphaMask = 0xff000000};
    _setmode(_fileno(stdin), _O_BINARY);
    if (fread(bitmap + 1, size, 1, stdin) != 1 || !OpenClipboard(NULL) || !EmptyClipboard()) return 1;
    return !SetClipboardData(CF_DIBV5, bitmap) || !CloseClipboard();
}

int main(int count, char **words) {
    if (count == 4 && !strcmp(words[1], "copy")) return copy(atoi(words[2]), atoi(words[3]));
    if (count == 3 && !strcmp(words[1], "hotkey")) return hotkey(atoi(words[2]));
    if (count == 3 && !strcmp(words[1], "open")) return open_program(words[2]);
    return count == 2 ? greeting() : relay();
}
