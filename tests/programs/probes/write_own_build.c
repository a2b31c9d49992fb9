#include "prelude.h"
int main(int argc, char **argv) {
    char path[4096];
    snprintf(path, sizeof path, "%s.planted", argv[0]);
    return report(creat(path, 0666) >= 0);
}
