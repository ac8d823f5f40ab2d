/* A QEMU plugin that counts how often each instruction runs:
 *
 *     -plugin counter.so,base=FIRST_ADDRESS,tally=PATH
 *
 * The counts go straight into the file, as 64-bit words, so they can be read while QEMU runs. Its
 * first word says whether the CPU sleeps, and then comes one for each even address from `base`. */
#include <err.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define CODE_BYTES 0x40000

/* QEMU's plugin interface, for which Debian ships no header. */
struct block;
struct instruction;
enum {
    ADD_64_BITS = 0,
    READS_NO_REGISTERS = 0
};
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*call)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_idle_cb(uint64_t id, void (*call)(uint64_t, unsigned));
void qemu_plugin_register_vcpu_resume_cb(uint64_t id, void (*call)(uint64_t, unsigned));
void qemu_plugin_register_vcpu_insn_exec_cb(struct instruction *, void (*call)(unsigned, void *),
                                            int flags, void *context);
size_t qemu_plugin_tb_n_insns(const struct block *);
struct instruction *qemu_plugin_tb_get_insn(const struct block *, size_t index);
uint64_t qemu_plugin_insn_vaddr(const struct instruction *);

/* Several times faster than a call, but only version 1 has it, which ends with QEMU 8. */
__attribute__((weak)) void qemu_plugin_register_vcpu_insn_exec_inline(struct instruction *,
                                                                      int operation, void *target,
                                                                      uint64_t amount);

int qemu_plugin_version;

/* No version is accepted by both the older QEMUs and the newer. */
__attribute__((constructor)) static void choose_version(void) {
    qemu_plugin_version = qemu_plugin_register_vcpu_insn_exec_inline ? 1 : 2;
}

static uint64_t base;
static struct tally {
    uint64_t asleep;
    uint64_t runs[CODE_BYTES / 2];
} * tally;

static void on_run(unsigned cpu, void *runs) {
    (void)cpu;
    ++*(uint64_t *)runs;
}

static void count_runs(struct instruction *instruction, uint64_t *runs) {
    if (qemu_plugin_register_vcpu_insn_exec_inline) {
        qemu_plugin_register_vcpu_insn_exec_inline(instruction, ADD_64_BITS, runs, 1);
    } else {
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_run, READS_NO_REGISTERS, runs);
    }
}

static void on_translation(uint64_t id, struct block *block) {
    (void)id;
    for (size_t index = 0; index < qemu_plugin_tb_n_insns(block); index++) {
        struct instruction *instruction = qemu_plugin_tb_get_insn(block, index);
        uint64_t offset = qemu_plugin_insn_vaddr(instruction) - base;
        if (offset < CODE_BYTES) { /* all but a boot ROM */
            count_runs(instruction, &tally->runs[offset / 2]);
        }
    }
}

static void on_sleep(uint64_t id, unsigned cpu) {
    (void)id, (void)cpu;
    tally->asleep = 1;
}

static void on_waking(uint64_t id, unsigned cpu) {
    (void)id, (void)cpu;
    tally->asleep = 0;
}

static const char *value_of(const char *option) {
    return strchr(option, '=') + 1;
}

int qemu_plugin_install(uint64_t id, const void *machine, int count, char **options) {
    (void)machine;
    if (count != 2) {
        errx(EXIT_FAILURE, "the counter needs base=ADDRESS,tally=PATH");
    }
    base = strtoull(value_of(options[0]), NULL, 0);
    int file = open(value_of(options[1]), O_RDWR | O_CREAT | O_TRUNC, 0600);
    if (file < 0 || ftruncate(file, sizeof *tally) != 0) {
        err(EXIT_FAILURE, "%s", options[1]);
    }
    tally = mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (tally == MAP_FAILED) {
        err(EXIT_FAILURE, "%s", options[1]);
    }
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_idle_cb(id, on_sleep);
    qemu_plugin_register_vcpu_resume_cb(id, on_waking);
    return 0;
}
