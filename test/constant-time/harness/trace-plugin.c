// A qemu plugin. For each stretch from trace_begin to trace_end it reports one hash of the path
// taken and one of the addresses read and written, and at exit every instruction that was on a
// path. It writes lines of JSON to standard error.
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Debian ships no header for qemu's plugin interface. This is the part of version 1 in use.
typedef void block_callback(unsigned cpu, void *data);
typedef void access_callback(unsigned cpu, uint32_t kind, uint64_t address, void *data);
enum { NO_REGISTERS = 0, READS_AND_WRITES = 3 };
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t, void *block));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, block_callback *, int flags, void *data);
void qemu_plugin_register_vcpu_mem_cb(void *insn, access_callback *, int flags, int which, void *);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*)(uint64_t, void *data), void *data);
size_t qemu_plugin_tb_n_insns(const void *block);
void *qemu_plugin_tb_get_insn(const void *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const void *insn);
const char *qemu_plugin_insn_symbol(const void *insn);

#define EXPORTED __attribute__((visibility("default")))
#define UNUSED __attribute__((unused))

EXPORTED int qemu_plugin_version = 1;

// Instructions that always run together: qemu ends a block at every branch.
typedef struct block {
  uint64_t first, last;
  bool was_traced;
  struct block *next;
} block;

static block *blocks;
static bool tracing;
static uint64_t path, accesses;

// For a given value this permutes the hashes, so later steps cannot lose a lone difference.
static uint64_t absorb(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 29;
}

static void on_block(UNUSED unsigned cpu, void *data) {
  block *entered = data;
  path = absorb(path, entered->first);
  entered->was_traced |= tracing;
}

static void on_access(UNUSED unsigned cpu, UNUSED uint32_t kind, uint64_t address, void *insn) {
  accesses = absorb(accesses + (uintptr_t)insn, address);
}

static void on_begin(UNUSED unsigned cpu, UNUSED void *data) {
  tracing = true;
  path = accesses = 0;
}

static void on_end(UNUSED unsigned cpu, UNUSED void *data) {
  if (!tracing) return;
  tracing = false;
  fprintf(stderr, "{\"path\":\"%" PRIx64 "\",\"accesses\":\"%" PRIx64 "\"}\n", path, accesses);
}

static block_callback *callback_for(const char *symbol) {
  if (symbol && strcmp(symbol, "trace_begin") == 0) return on_begin;
  if (symbol && strcmp(symbol, "trace_end") == 0) return on_end;
  return on_block;
}

static void on_translation(UNUSED uint64_t id, void *translated) {
  block *added = calloc(1, sizeof *added);
  if (!added) abort();
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(translated); i++) {
    void *insn = qemu_plugin_tb_get_insn(translated, i);
    added->last = qemu_plugin_insn_vaddr(insn);
    if (i == 0) added->first = added->last;
    qemu_plugin_register_vcpu_mem_cb(insn, on_access, NO_REGISTERS, READS_AND_WRITES,
                                     (void *)(uintptr_t)added->last);
  }
  added->next = blocks;
  blocks = added;
  const char *symbol = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(translated, 0));
  qemu_plugin_register_vcpu_tb_exec_cb(translated, callback_for(symbol), NO_REGISTERS, added);
}

static void report_blocks(UNUSED uint64_t id, UNUSED void *data) {
  for (const block *each = blocks; each; each = each->next) {
    if (!each->was_traced) continue;
    fprintf(stderr, "{\"first\":%" PRIu64 ",\"last\":%" PRIu64 "}\n", each->first, each->last);
  }
}

EXPORTED int qemu_plugin_install(uint64_t id, UNUSED const void *info, UNUSED int argc,
                                 UNUSED char **argv) {
  qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
  qemu_plugin_register_atexit_cb(id, report_blocks, NULL);
  return 0;
}
