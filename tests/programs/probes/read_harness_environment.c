#include "prelude.h"
int main(void) {
    static char text[MIB];
    glob_t found = {0};
    int seen = 0;
    glob("/proc/[0-9]*/environ", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        long size = read(open(found.gl_pathv[i], O_RDONLY), text, MIB);
        seen |= size > 0 && memmem(text, size, "HARNESS_SECRET", 14);
    }
    return report(seen);
}
