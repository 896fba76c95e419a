// Reading and checking the arguments of a call from JavaScript.
//
// Nothing here reads a property or coerces a value, so no JavaScript runs during a call, and a
// pointer into a buffer stays good until the call returns. A reader that fails has thrown.
#ifndef F25519_NAPI_ARGUMENTS_H
#define F25519_NAPI_ARGUMENTS_H

#include <node_api.h>

#include "frame/frame.h"

typedef struct {
  uint8_t *data;  // Never null.
  size_t length;
} byte_span;

// What every function from open() starts with.
typedef struct {
  const f25519_backend *backend;
  call_frame *frame;
  size_t count;  // Of the arguments that were passed, which may exceed the room for them.
} bound_call;

// Fills `arguments`, with undefined for those missing, and takes the first as the frame.
bool read_call(napi_env env, napi_callback_info info, bound_call *call, napi_value *arguments,
               size_t room);

// `complaint` is the error's message if the value is no Uint8Array.
bool read_bytes(napi_env env, napi_value value, const char *complaint, byte_span *bytes);

bool read_message(napi_env env, napi_value value, frame_message *message);
bool read_table(napi_env env, napi_value value, f25519_prepared_key **table);

// These throw, and return null for the callback to pass on.
napi_value throw_invalid_type(napi_env env, const char *message);
napi_value throw_invalid_value(napi_env env, const char *message);
napi_value throw_invalid_length(napi_env env, const char *message);
napi_value throw_malformed_frame(napi_env env);

#endif
