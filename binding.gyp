{
  "variables": {
    "core_flags": ["<!@(node scripts/native-sources.js compiler-flags)"],
  },
  "targets": [
    {
      "target_name": "fast25519",
      "sources": ["<!@(node scripts/native-sources.js addon <(target_arch))"],
      "include_dirs": ["native"],
      "defines": ["NAPI_VERSION=8"],
      "cflags": ["<@(core_flags)"],
      "xcode_settings": {"OTHER_CFLAGS": ["<@(core_flags)"]},
      "conditions": [
        ["OS=='linux'", {
          "cflags": ["<!@(node scripts/native-sources.js linux-compiler-flags <(target_arch))"],
          "ldflags": ["<!@(node scripts/native-sources.js linux-linker-flags)"],
        }],
      ],
    },
  ],
}
