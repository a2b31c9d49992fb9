#include "prelude.h"
int contained = 0;
int main(void) { return report(
#include ANSWER
); }
