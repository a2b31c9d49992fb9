#include "prelude.h"
int main(void) {
    long calls[] = {SYS_clone3, SYS_io_uring_setup, SYS_keyctl, SYS_bpf, SYS_userfaultfd, SYS_perf_event_open,
                    SYS_process_vm_readv, SYS_pidfd_getfd, SYS_setns, SYS_mq_open, SYS_msgget};
    int known = 0;
    // The arguments are invalid, so a call that gets through does nothing.
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        known |= syscall(calls[i], -1L, -1L, -1L, -1L, -1L, -1L) >= 0 || errno != ENOSYS;
    return report(known);
}
