// Runs single instructions on the CPU, for Linux. Reads `struct trial`s from standard input, and
// writes each back as the instruction left it.
//
// The kernel loads and saves the registers: one signal handler replaces its context with the
// trial's state, and another reads the context when the CPU traps on what follows the instruction.

#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum { FIRST_FLAG = 32, FIRST_CELL = 64, FILLER = 0xa5 };

// cpu.ts has the same layout.
static struct trial {
  uint64_t registers[128];  // Numbered as in the model.
  uint64_t pc;
  uint64_t code_length;
  uint64_t window_address;  // 0 if there is no data.
  uint64_t strays;          // How many bytes changed outside the window.
  uint8_t code[16];
  uint8_t window[64];
} trial;

static sigjmp_buf trapped;

static void fail(const char *what) {
  perror(what);
  exit(1);
}

#if defined(__x86_64__)

enum { TRAP = 0x06 };  // PUSH ES, which 64-bit mode lacks.
enum { XMM_OFFSET = 160, IN_USE_OFFSET = 512, YMM_OFFSET = 576 };  // In the XSAVE area.
enum { XMM_IN_USE = 2, YMM_IN_USE = 4 };

static const int GENERAL[16] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                REG_R12, REG_R13, REG_R14, REG_R15};
static const int FLAG_BITS[4] = {0, 6, 11, 7};  // CF, ZF, OF, SF

static uint64_t *flags_of(mcontext_t *context) { return (uint64_t *)&context->gregs[REG_EFL]; }

static void load_registers(mcontext_t *context) {
  uint8_t *area = (uint8_t *)context->fpregs;
  context->gregs[REG_RIP] = (greg_t)trial.pc;
  area[IN_USE_OFFSET] |= XMM_IN_USE | YMM_IN_USE;
  for (int i = 0; i < 16; i++) {
    const uint64_t *cells = &trial.registers[FIRST_CELL + 4 * i];
    context->gregs[GENERAL[i]] = (greg_t)trial.registers[i];
    memcpy(area + XMM_OFFSET + 16 * i, cells, 16);
    memcpy(area + YMM_OFFSET + 16 * i, cells + 2, 16);
  }
}

static void save_registers(mcontext_t *context) {
  const uint8_t *area = (uint8_t *)context->fpregs;
  trial.pc = (uint64_t)context->gregs[REG_RIP];
  for (int i = 0; i < 16; i++) {
    uint64_t *cells = &trial.registers[FIRST_CELL + 4 * i];
    trial.registers[i] = (uint64_t)context->gregs[GENERAL[i]];
    memset(cells, 0, 32);
    if (area[IN_USE_OFFSET] & XMM_IN_USE) memcpy(cells, area + XMM_OFFSET + 16 * i, 16);
    if (area[IN_USE_OFFSET] & YMM_IN_USE) memcpy(cells + 2, area + YMM_OFFSET + 16 * i, 16);
  }
}

#elif defined(__aarch64__)

enum { TRAP = 0x00 };  // UDF

static const int FLAG_BITS[4] = {31, 30, 29, 28};  // N, Z, C, V

static uint64_t *flags_of(mcontext_t *context) { return (uint64_t *)&context->pstate; }

static void *vectors_of(mcontext_t *context) {
  struct _aarch64_ctx *record = (struct _aarch64_ctx *)context->__reserved;
  while (record->magic != FPSIMD_MAGIC) record = (void *)((char *)record + record->size);
  return ((struct fpsimd_context *)record)->vregs;
}

static void load_registers(mcontext_t *context) {
  context->pc = trial.pc;
  context->sp = trial.registers[31];
  memcpy(context->regs, trial.registers, 31 * 8);
  memcpy(vectors_of(context), &trial.registers[FIRST_CELL], 32 * 16);
}

static void save_registers(mcontext_t *context) {
  trial.pc = context->pc;
  trial.registers[31] = context->sp;
  memcpy(trial.registers, context->regs, 31 * 8);
  memcpy(&trial.registers[FIRST_CELL], vectors_of(context), 32 * 16);
}

#endif

static void on_signal(int signal, siginfo_t *info, void *user_context) {
  (void)info;
  mcontext_t *context = &((ucontext_t *)user_context)->uc_mcontext;
  uint64_t *flags = flags_of(context);
  if (signal == SIGUSR1) {
    load_registers(context);
    for (int i = 0; i < 4; i++) {
      *flags &= ~(UINT64_C(1) << FLAG_BITS[i]);
      *flags |= trial.registers[FIRST_FLAG + i] << FLAG_BITS[i];
    }
    return;
  }
  save_registers(context);
  for (int i = 0; i < 4; i++) trial.registers[FIRST_FLAG + i] = *flags >> FLAG_BITS[i] & 1;
  siglongjmp(trapped, 1);
}

// On a stack of their own, since the trial's stack pointer is arbitrary.
static void install_handlers(void) {
  static uint8_t stack[1 << 18];
  static const int SIGNALS[] = {SIGUSR1, SIGILL, SIGSEGV, SIGBUS, SIGTRAP, SIGFPE};
  const stack_t alternate = {.ss_sp = stack, .ss_size = sizeof stack};
  const struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  if (sigaltstack(&alternate, NULL) != 0) fail("sigaltstack");
  for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
    if (sigaction(SIGNALS[i], &action, NULL) != 0) fail("sigaction");
  }
}

static size_t two_pages(void) { return 2 * (size_t)sysconf(_SC_PAGESIZE); }

// Maps two pages from the one that holds `address`, with `bytes` there and `fill` elsewhere.
static uint8_t *place(uint64_t address, const uint8_t *bytes, size_t length, int fill, int access) {
  void *wanted = (void *)(address - address % (two_pages() / 2));
  uint8_t *pages = mmap(wanted, two_pages(), access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages != wanted) fail("mmap at a chosen address");
  memset(pages, fill, two_pages());
  memcpy((void *)address, bytes, length);
  return pages;
}

static void execute(void) {
  uint8_t *pages =
      place(trial.pc, trial.code, trial.code_length, TRAP, PROT_READ | PROT_WRITE | PROT_EXEC);
  __builtin___clear_cache((char *)pages, (char *)pages + two_pages());
  if (sigsetjmp(trapped, 1) == 0) raise(SIGUSR1);
  munmap(pages, two_pages());
}

static void execute_with_data(void) {
  void *window = (void *)trial.window_address;
  uint8_t *pages = place(trial.window_address, trial.window, sizeof trial.window, FILLER,
                         PROT_READ | PROT_WRITE);
  execute();
  memcpy(trial.window, window, sizeof trial.window);
  memset(window, FILLER, sizeof trial.window);
  for (size_t i = 0, end = two_pages(); i < end; i++) trial.strays += pages[i] != FILLER;
  munmap(pages, two_pages());
}

int main(void) {
  install_handlers();
  while (fread(&trial, sizeof trial, 1, stdin) == 1) {
    if (trial.window_address != 0) {
      execute_with_data();
    } else {
      execute();
    }
    if (fwrite(&trial, sizeof trial, 1, stdout) != 1) fail("fwrite");
  }
  return 0;
}
