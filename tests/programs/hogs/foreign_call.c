#include "prelude.h"
int main(void) {
#ifdef __x86_64__
    long pid = 20;
    if (syscall(0x40000000 | SYS_getpid) > 0) return report(1);
    __asm__ volatile("int $0x80" : "+a"(pid) : : "r8", "r9", "r10", "r11");
    return report(1);
#else
    abort();
#endif
}
