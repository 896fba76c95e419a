#include "napi/arguments.h"

napi_value throw_invalid_type(napi_env env, const char *message) {
  napi_throw_type_error(env, "ERR_INVALID_ARG_TYPE", message);
  return NULL;
}

napi_value throw_invalid_value(napi_env env, const char *message) {
  napi_throw_type_error(env, "ERR_INVALID_ARG_VALUE", message);
  return NULL;
}

napi_value throw_invalid_length(napi_env env, const char *message) {
  napi_throw_range_error(env, "ERR_INVALID_LENGTH", message);
  return NULL;
}

napi_value throw_malformed_frame(napi_env env) {
  return throw_invalid_value(env, "frame has a field out of range; see native/frame/frame.h");
}

bool read_bytes(napi_env env, napi_value value, const char *complaint, byte_span *bytes) {
  // Stays as it is for a kind of array that this Node-API has no name for.
  napi_typedarray_type type = napi_int8_array;
  void *data = NULL;
  if (napi_get_typedarray_info(env, value, &type, &bytes->length, &data, NULL, NULL) != napi_ok ||
      type != napi_uint8_array) {
    throw_invalid_type(env, complaint);
    return false;
  }
  // An empty, detached or out-of-bounds view has no usable pointer.
  static uint8_t nothing[1];
  if (!data) bytes->length = 0;
  bytes->data = bytes->length ? data : nothing;
  return true;
}

bool read_call(napi_env env, napi_callback_info info, bound_call *call, napi_value *arguments,
               size_t room) {
  void *backend;
  byte_span frame;
  call->count = room;
  if (napi_get_cb_info(env, info, &call->count, arguments, NULL, &backend) != napi_ok ||
      !read_bytes(env, arguments[0], "frame must be a Uint8Array", &frame)) {
    return false;
  }
  if (frame.length != sizeof(call_frame)) {
    throw_invalid_length(env, "frame must have the addon's frameSize bytes");
    return false;
  }
  call->backend = backend;
  call->frame = (call_frame *)frame.data;
  return true;
}

bool read_message(napi_env env, napi_value value, frame_message *message) {
  byte_span bytes;
  if (!read_bytes(env, value, "message must be a Uint8Array", &bytes)) return false;
  *message = (frame_message){bytes.data, bytes.length};
  return true;
}

bool read_table(napi_env env, napi_value value, f25519_prepared_key **table) {
  byte_span bytes;
  if (!read_bytes(env, value, "table must be a Uint8Array", &bytes)) return false;
  if (bytes.length != sizeof(f25519_prepared_key)) {
    throw_invalid_length(env, "table must have the addon's tableSize bytes");
    return false;
  }
  if ((uintptr_t)bytes.data % _Alignof(f25519_prepared_key) != 0) {
    throw_invalid_value(env, "table is misaligned; give it a buffer of its own");
    return false;
  }
  *table = (f25519_prepared_key *)(void *)bytes.data;
  return true;
}
