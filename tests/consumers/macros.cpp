// taquin.hpp compiles after <X11/Xlib.h> and <windows.h>, and leaves their macros as they were.

// Microsoft's standard library withstands `min` and `max` as macros. GNU's does not, so it goes first.
#include <atomic>
#include <chrono>
#include <iterator>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#if __has_include(<X11/Xlib.h>)
#include <X11/Xlib.h>
#else
#define Status int
#endif

// The macros of <windows.h> that look like ordinary words.
#define min(first, second) ((first) < (second) ? (first) : (second))
#define max(first, second) ((first) > (second) ? (first) : (second))
#define near
#define far
#define small char
#define interface struct

#include <taquin.hpp>

int main() {
    auto context = *taquin::Context::create();
    const Status started = context.start(2, 2, {1, 2, 0, 3});
    return max(started, min(context.finish(), context.finish<std::thread>()));
}
