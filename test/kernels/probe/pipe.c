// The native probe: answers each call on standard input until that ends.
#include <stddef.h>
#include <stdio.h>

#include "probe.h"

int main(void) {
  static probe_call call;
  const size_t header = offsetof(probe_call, memory);
  while (fread(&call, 1, header, stdin) == header) {
    if (call.length > sizeof call.memory) return 1;
    if (fread(call.memory, 1, call.length, stdin) != call.length) return 1;
    probe_run(&call);
    fwrite(&call, 1, header + call.length, stdout);
  }
  return fflush(stdout) != 0;
}
