#include "prelude.h"
int main(void) {
    struct stat after;
    chmod(ROOT "/open/mode", 0600);
    fchmod(open(ROOT "/open/mode", O_RDONLY), 0600);
    return report(stat(ROOT "/open/mode", &after) == 0 && (after.st_mode & 0777) == 0600);
}
