#include "napi/heap.h"

// Declared here, so that a cross build needs no C library's headers.
void *malloc(size_t size);
void free(void *memory);

void *heap_allocate(napi_env env, uint64_t size) {
  // malloc(0) may give null, which would look like a failure.
  void *memory = size == (size_t)size ? malloc(size ? (size_t)size : 1) : NULL;
  if (!memory) napi_throw_error(env, HEAP_ERROR_CODE, HEAP_ERROR_MESSAGE);
  return memory;
}

void heap_free(void *memory) { free(memory); }
