// startX25519(frame, pairs): shared secrets on the pool.
#include "napi/calls.h"
#include "napi/heap.h"
#include "napi/job.h"

typedef struct {
  job_header header;
  size_t count;
  uint8_t bytes[];  // The pairs, then the shared secrets.
} x25519_job;

static f25519_status run(job_header *header) {
  x25519_job *job = (x25519_job *)header;
  return f25519_x25519_batch(header->backend, job->bytes + 64 * job->count, job->bytes, job->count);
}

napi_value start_x25519_job(napi_env env, napi_callback_info info) {
  bound_call call;
  napi_value arguments[2];
  byte_span pairs;
  if (!read_call(env, info, &call, arguments, 2) ||
      !read_bytes(env, arguments[1], "pairs must be a Uint8Array", &pairs)) {
    return NULL;
  }
  if (pairs.length % 64 != 0) return throw_invalid_length(env, "pairs must have 64 bytes each");
  size_t count = pairs.length / 64;
  uint64_t size = sizeof(x25519_job) + (uint64_t)count * (64 + 32);
  x25519_job *job = heap_allocate(env, size);
  if (!job) return NULL;
  job->header = (job_header){.backend = call.backend,
                             .run = run,
                             .output = job->bytes + pairs.length,
                             .output_length = 32 * count,
                             .secret_length = (size_t)size};
  job->count = count;
  __builtin_memcpy(job->bytes, pairs.data, pairs.length);
  return job_start(env, &job->header);
}
