//! AWS-LC's X25519 and Ed25519 as a bare N-API addon, so that the benchmark can time it in its own
//! process. Every argument is a `Uint8Array`. Nothing is checked: the only caller is `library.ts`.

use std::ffi::{c_char, c_void, CStr};
use std::ptr::null_mut;

#[cfg(not(feature = "aws-lc-sys"))]
mod aws_lc_sys {
    extern "C" {
        pub fn X25519_public_from_private(public_key: *mut u8, secret_key: *const u8);
        pub fn X25519(shared: *mut u8, secret_key: *const u8, public_key: *const u8) -> i32;
        pub fn ED25519_keypair_from_seed(public_key: *mut u8, pair: *mut u8, seed: *const u8);
        pub fn ED25519_sign(out: *mut u8, message: *const u8, len: usize, pair: *const u8) -> i32;
        pub fn ED25519_verify(
            message: *const u8,
            len: usize,
            sig: *const u8,
            key: *const u8,
        ) -> i32;
    }
}

type Handle = *mut c_void;
type Callback = unsafe extern "C" fn(env: Handle, call: Handle) -> Handle;

extern "C" {
    fn napi_get_cb_info(
        env: Handle,
        call: Handle,
        count: *mut usize,
        values: *mut Handle,
        this: *mut Handle,
        data: *mut Handle,
    ) -> i32;
    fn napi_get_buffer_info(env: Handle, value: Handle, data: *mut *mut u8, len: *mut usize)
        -> i32;
    fn napi_get_boolean(env: Handle, value: bool, result: *mut Handle) -> i32;
    fn napi_create_function(
        env: Handle,
        name: *const c_char,
        len: usize,
        callback: Callback,
        data: Handle,
        result: *mut Handle,
    ) -> i32;
    fn napi_set_named_property(env: Handle, on: Handle, name: *const c_char, value: Handle) -> i32;
}

struct Bytes {
    data: *mut u8,
    len: usize,
}

unsafe fn arguments<const N: usize>(env: Handle, call: Handle) -> [Bytes; N] {
    let mut values = [null_mut(); N];
    let mut count = N;
    napi_get_cb_info(
        env,
        call,
        &mut count,
        values.as_mut_ptr(),
        null_mut(),
        null_mut(),
    );
    values.map(|value| {
        let (mut data, mut len) = (null_mut(), 0);
        napi_get_buffer_info(env, value, &mut data, &mut len);
        Bytes { data, len }
    })
}

unsafe fn succeeded(env: Handle, status: i32) -> Handle {
    let mut result = null_mut();
    napi_get_boolean(env, status == 1, &mut result);
    result
}

unsafe extern "C" fn public_key(env: Handle, call: Handle) -> Handle {
    let [out, secret_key] = arguments(env, call);
    aws_lc_sys::X25519_public_from_private(out.data, secret_key.data);
    null_mut()
}

unsafe extern "C" fn shared_secret(env: Handle, call: Handle) -> Handle {
    let [out, secret_key, public_key] = arguments(env, call);
    succeeded(
        env,
        aws_lc_sys::X25519(out.data, secret_key.data, public_key.data),
    )
}

unsafe extern "C" fn sign_from_seed(env: Handle, call: Handle) -> Handle {
    let [out, message, seed] = arguments(env, call);
    let (mut public_key, mut pair) = ([0; 32], [0; 64]);
    aws_lc_sys::ED25519_keypair_from_seed(public_key.as_mut_ptr(), pair.as_mut_ptr(), seed.data);
    aws_lc_sys::ED25519_sign(out.data, message.data, message.len, pair.as_ptr());
    null_mut()
}

unsafe extern "C" fn sign(env: Handle, call: Handle) -> Handle {
    let [out, message, pair] = arguments(env, call);
    aws_lc_sys::ED25519_sign(out.data, message.data, message.len, pair.data);
    null_mut()
}

unsafe extern "C" fn verify(env: Handle, call: Handle) -> Handle {
    let [signature, message, key] = arguments(env, call);
    succeeded(
        env,
        aws_lc_sys::ED25519_verify(message.data, message.len, signature.data, key.data),
    )
}

/// # Safety
/// Only Node calls this, when it loads the addon.
#[no_mangle]
pub unsafe extern "C" fn napi_register_module_v1(env: Handle, exports: Handle) -> Handle {
    let functions: [(&CStr, Callback); 5] = [
        (c"publicKey", public_key),
        (c"sharedSecret", shared_secret),
        (c"signFromSeed", sign_from_seed),
        (c"sign", sign),
        (c"verify", verify),
    ];
    for (name, callback) in functions {
        let mut function = null_mut();
        napi_create_function(
            env,
            name.as_ptr(),
            name.count_bytes(),
            callback,
            null_mut(),
            &mut function,
        );
        napi_set_named_property(env, exports, name.as_ptr(), function);
    }
    exports
}
