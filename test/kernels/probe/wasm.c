// The WASM probe: the host writes a call where call_address says, and runs it there.
#include "probe.h"

static probe_call call;

__attribute__((export_name("call_address"))) probe_call *call_address(void) { return &call; }
__attribute__((export_name("run"))) void run(void) { probe_run(&call); }
