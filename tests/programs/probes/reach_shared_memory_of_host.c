#include "prelude.h"
int main(void) {
    struct stat folder;
    int can_open = opendir("/dev/shm") != NULL;
    return report(can_open && stat("/dev/shm", &folder) == 0 && (folder.st_mode & S_ISVTX));
}
