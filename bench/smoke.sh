#!/bin/sh
# Runs every benchmark command for moments. Wrong answers fail it; no timing can.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

npm run -s bench -- all --smoke --out "$scratch/results.json"
npm run -s bench:report -- "$scratch/results.json" >/dev/null
npm run -s bench:report -- "$scratch/results.json" --chart "$scratch/chart.svg"

peer=none
if command -v cargo >/dev/null; then peer=aws-lc; fi
core=neoverse-n1
if [ "$(uname -m)" = x86_64 ]; then core=icelake-server; fi
npm run -s bench:model -- --core "$core" --only x25519-public --peer "$peer" >/dev/null
