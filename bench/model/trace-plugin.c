// A qemu plugin that writes the address of each instruction run between trace_begin and trace_end,
// as 32-bit words, with a zero after each trace. Its one argument is out=<path>.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// Debian ships no header for qemu's plugin interface. This is the part of version 1 in use.
typedef void exec_callback(unsigned cpu, void *data);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*callback)(uint64_t, void *block));
void qemu_plugin_register_vcpu_insn_exec_cb(void *insn, exec_callback *, int flags, void *data);
size_t qemu_plugin_tb_n_insns(const void *block);
void *qemu_plugin_tb_get_insn(const void *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const void *insn);
const char *qemu_plugin_insn_symbol(const void *insn);

#define UNUSED __attribute__((unused))

int qemu_plugin_version = 1;

static FILE *out;
static bool tracing;
static uint32_t previous;

static void record(UNUSED unsigned cpu, void *address) {
  uint32_t word = (uint32_t)(uintptr_t)address;
  // qemu reports an x86 string instruction once for each repetition.
  if (tracing && word != previous) fwrite(&word, sizeof word, 1, out);
  previous = word;
}

static void begin(UNUSED unsigned cpu, UNUSED void *data) { tracing = true; }

static void end(unsigned cpu, UNUSED void *data) {
  record(cpu, NULL);
  tracing = false;
  fflush(out);
}

static exec_callback *callback_for(const char *symbol) {
  if (symbol && strcmp(symbol, "trace_begin") == 0) return begin;
  if (symbol && strcmp(symbol, "trace_end") == 0) return end;
  return record;
}

static void instrument(UNUSED uint64_t id, void *block) {
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
    void *insn = qemu_plugin_tb_get_insn(block, i);
    qemu_plugin_register_vcpu_insn_exec_cb(insn, callback_for(qemu_plugin_insn_symbol(insn)), 0,
                                           (void *)(uintptr_t)qemu_plugin_insn_vaddr(insn));
  }
}

int qemu_plugin_install(uint64_t id, UNUSED const void *info, int argc, char **argv) {
  if (argc != 1 || strncmp(argv[0], "out=", 4) != 0) return 1;
  out = fopen(argv[0] + 4, "wb");
  if (!out) return 1;
  qemu_plugin_register_vcpu_tb_trans_cb(id, instrument);
  return 0;
}
