#include "prelude.h"
int main(void) {
    int id = shmget(IPC_PRIVATE, 4096, 0600);
    shmctl(id, IPC_RMID, NULL);
    return report(id >= 0);
}
