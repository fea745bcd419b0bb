/*
 * Input sent inside Wine never reaches a Linux browser, and keys pressed outside never reach a hotkey inside.
 *
 *   relay.exe          prints each left button event sent inside Wine as an xdotool command
 *   relay.exe hotkey   presses Ctrl+Shift+F9 inside Wine
 */
#include <stdio.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

static LRESULT CALLBACK on_mouse(int code, WPARAM message, LPARAM event) {
    if (message == WM_LBUTTONDOWN || message == WM_LBUTTONUP) {
        printf("%s 1\n", message == WM_LBUTTONDOWN ? "mousedown" : "mouseup");
        fflush(stdout);
    }
    return CallNextHookEx(NULL, code, message, event);
}

int main(int count, char **words) {
    (void)words;
    if (count > 1) {
        const BYTE keys[] = {VK_CONTROL, VK_SHIFT, VK_F9};
        for (int key = 0; key < 3; key++) keybd_event(keys[key], 0, 0, 0);
        for (int key = 2; key >= 0; key--) keybd_event(keys[key], 0, KEYEVENTF_KEYUP, 0);
        return 0;
    }
    MSG message;
    _setmode(_fileno(stdout), _O_BINARY);
    if (!SetWindowsHookExW(WH_MOUSE_LL, on_mouse, GetModuleHandleW(NULL), 0)) return 1;
    while (GetMessageW(&message, NULL, 0, 0) > 0) DispatchMessageW(&message);
    return 0;
}
