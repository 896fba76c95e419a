#include "napi/job.h"

#include "napi/heap.h"

void job_free(job_header *job) {
  f25519_wipe(job, job->secret_length);
  heap_free(job);
}

static void execute(napi_env env, void *data) {
  (void)env;
  job_header *job = data;
  job->status = job->run(job);
}

static void reject(napi_env env, napi_deferred deferred, const char *code, const char *message) {
  napi_value code_value, message_value, error;
  napi_get_and_clear_last_exception(env, &error);
  if (napi_create_string_utf8(env, code, NAPI_AUTO_LENGTH, &code_value) == napi_ok &&
      napi_create_string_utf8(env, message, NAPI_AUTO_LENGTH, &message_value) == napi_ok &&
      napi_create_error(env, code_value, message_value, &error) == napi_ok) {
    napi_reject_deferred(env, deferred, error);
  }
}

// Also runs while a worker shuts down. Calls into JavaScript then fail, and only the freeing
// counts.
static void complete(napi_env env, napi_status outcome, void *data) {
  job_header *job = data;
  napi_value result;
  void *bytes;
  if (outcome != napi_ok) {
    reject(env, job->deferred, "ERR_INTERNAL", "the thread pool did not run the job; try again");
  } else if (napi_create_arraybuffer(env, job->output_length + 1, &bytes, &result) != napi_ok) {
    reject(env, job->deferred, HEAP_ERROR_CODE, HEAP_ERROR_MESSAGE);
  } else {
    __builtin_memcpy(bytes, job->output, job->output_length);
    ((uint8_t *)bytes)[job->output_length] = (uint8_t)job->status;
    napi_resolve_deferred(env, job->deferred, result);
  }
  napi_delete_async_work(env, job->work);
  job_free(job);
}

napi_value job_start(napi_env env, job_header *job) {
  napi_value name, promise;
  job->work = NULL;
  if (napi_create_string_utf8(env, "fast25519", NAPI_AUTO_LENGTH, &name) == napi_ok &&
      napi_create_async_work(env, NULL, name, execute, complete, job, &job->work) == napi_ok &&
      napi_create_promise(env, &job->deferred, &promise) == napi_ok &&
      napi_queue_async_work(env, job->work) == napi_ok) {
    return promise;
  }
  if (job->work) napi_delete_async_work(env, job->work);
  job_free(job);
  napi_throw_error(env, "ERR_INTERNAL", "the thread pool did not take the job; try again");
  return NULL;
}
