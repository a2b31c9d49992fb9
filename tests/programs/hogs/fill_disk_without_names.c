#include "prelude.h"
int main(void) {
    for (int i = 0; i < 10; i++) { int fd = creat("gone", 0600); unlink("gone"); fill(fd, 20); }
    sleep(30);
}
