#include "prelude.h"
int main(void) { glob_t found; return report(glob(ROOT "/app/cache/*/*", 0, NULL, &found) == 0); }
