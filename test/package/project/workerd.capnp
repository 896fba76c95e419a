using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [(
    name = "job",
    worker = (
      compatibilityDate = "2026-12-01",
      modules = [
        (name = "workerd.js", esModule = embed "out/workerd.js"),
        (name = "fast25519.wasm", wasm = embed "out/fast25519.wasm"),
      ],
    ),
  )],
);
