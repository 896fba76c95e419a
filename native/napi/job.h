// Work on libuv's pool.
//
// A job is one block of the heap that starts with this header and holds a copy of all its inputs.
// It points into no JavaScript memory, so nothing that JavaScript does can disturb it.
#ifndef F25519_NAPI_JOB_H
#define F25519_NAPI_JOB_H

#include "napi/arguments.h"

typedef struct job_header job_header;

struct job_header {
  const f25519_backend *backend;
  f25519_status (*run)(job_header *job);  // Called on a thread of the pool.
  const uint8_t *output;
  size_t output_length;
  size_t secret_length;  // How much of the block, from its start, is wiped at the end.

  // Set by job.c.
  f25519_status status;
  napi_async_work work;
  napi_deferred deferred;
};

// Takes over the job. Returns a promise of an ArrayBuffer: the output, then the status in a byte.
napi_value job_start(napi_env env, job_header *job);

// Wipes and frees a job that is not running.
void job_free(job_header *job);

#endif
