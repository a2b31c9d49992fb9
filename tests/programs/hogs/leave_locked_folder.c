#include "prelude.h"
int main(void) {
    int found = mkdir("left", 0700) != 0;
    close(creat("left/note", 0600));
    mkdir("empty", 0);
    chmod("left", 0);
    return report(found);
}
