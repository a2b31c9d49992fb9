#include "prelude.h"
int main(void) {
    return report(truncate(ROOT "/open/long", 1) == 0 || open(ROOT "/open/long", O_RDONLY | O_TRUNC) >= 0);
}
