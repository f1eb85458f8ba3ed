// Calls what cargo's archive has its own copies of, so that the linker takes those: libm and the compiler's helpers.
#include <math.h>
#include <taquin.h>

volatile double eight = 8;

int main(void) {
#ifdef __SIZEOF_INT128__
    __extension__ volatile __int128 wide = 91;
    if (wide / (long long)eight != 11) return 1;
#endif
    return taquin_version() == 0 || fmod(eight, 7) != 1 || cbrt(eight) != 2;
}
