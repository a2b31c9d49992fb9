#include "prelude.h"
int main(void) {
    int found = 0;
    for (int fd = 3; fd < 200; fd++) found |= fcntl(fd, F_GETFD) >= 0;
    return report(found);
}
