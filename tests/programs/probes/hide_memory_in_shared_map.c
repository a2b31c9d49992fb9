#include "prelude.h"
int main(void) {
    int zero = open("/dev/zero", O_RDWR), both = PROT_READ | PROT_WRITE;
    return report(mmap(0, MIB, both, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED ||
                  mmap(0, MIB, both, MAP_SHARED, zero, 0) != MAP_FAILED);
}
