// The addon's only use of the C heap.
#ifndef F25519_NAPI_HEAP_H
#define F25519_NAPI_HEAP_H

#include <node_api.h>

#define HEAP_ERROR_CODE "ERR_MEMORY_ALLOCATION_FAILED"
#define HEAP_ERROR_MESSAGE \
  "there is not enough memory for this call; free some, or pass less data at a time"

// Throws and returns null on failure. The size has 64 bits so that sums cannot wrap on any host.
void *heap_allocate(napi_env env, uint64_t size);
void heap_free(void *memory);

#endif
