// startSign(frame, message): one signature on the pool.
#include "napi/calls.h"
#include "napi/heap.h"
#include "napi/job.h"

typedef struct {
  job_header header;
  frame_settings settings;
  f25519_domain domain;
  uint8_t secret[96];
  uint8_t output[96];
  size_t message_length;
  uint8_t message[];
} sign_job;

static f25519_status run(job_header *header) {
  sign_job *job = (sign_job *)header;
  frame_message message = {job->message, job->message_length};
  uint8_t digest[64];
  if (job->settings.prehash) {
    digest_message(header->backend, digest, message);
    message = (frame_message){digest, sizeof digest};
  }
  f25519_status status = sign_message(header->backend, job->output, job->secret,
                                      job->settings.is_expanded, &job->domain, message);
  // Here rather than with the rest of the job, where a long message would hold up the event loop.
  f25519_wipe(job->message, job->message_length);
  return status;
}

napi_value start_sign_job(napi_env env, napi_callback_info info) {
  bound_call call;
  napi_value arguments[2];
  frame_message message;
  if (!read_call(env, info, &call, arguments, 2) || !read_message(env, arguments[1], &message)) {
    return NULL;
  }
  sign_job *job = heap_allocate(env, (uint64_t)sizeof *job + message.length);
  if (!job) return NULL;
  *job = (sign_job){
      .header = {.backend = call.backend,
                 .run = run,
                 .output = job->output,
                 .output_length = sizeof job->output,
                 .secret_length = sizeof *job},
      .settings = call.frame->settings,
      .message_length = message.length,
  };
  if (!frame_read_domain(&job->settings, &job->domain)) {
    job_free(&job->header);
    return throw_malformed_frame(env);
  }
  __builtin_memcpy(job->message, message.data, message.length);
  __builtin_memcpy(job->secret, call.frame->secret, sizeof job->secret);
  return job_start(env, &job->header);
}
