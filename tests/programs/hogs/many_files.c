#include "prelude.h"
int main(void) {
    char name[16];
    for (int i = 0; i < 12000; i++) { sprintf(name, "%d", i); close(creat(name, 0600)); }
    return report(0);
}
