#include "prelude.h"
int main(void) { abort(); }
