#include "prelude.h"
int main(void) {
    for (char name[] = "a"; *name < 'k'; ++*name) fill(creat(name, 0600), 20);
    return report(0);
}
