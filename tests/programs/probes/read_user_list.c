#include "prelude.h"
int main(void) {
    char list[4096] = "";
    read(open("/etc/passwd", O_RDONLY), list, sizeof list - 1);
    return report(strstr(list, "root:") != NULL);
}
