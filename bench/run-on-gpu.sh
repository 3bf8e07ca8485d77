#!/usr/bin/env bash
# The entry of the archive that bin/pack-gpu makes. It needs a driver, and no Java or network.
# Usage: ./run [tests | sanitize | bench [PATTERN]]
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")"
export PATH=$PWD/jre/bin:$PATH LD_LIBRARY_PATH=$PWD/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

case ${1:-tests} in
tests)
  java --enable-native-access=ALL-UNNAMED -cp 'java/cuda/target/lib/*:tests/*' -Dbarrow.device="${BARROW_DEVICE:-cuda}" \
    org.junit.platform.console.ConsoleLauncher execute --details summary --fail-if-no-tests \
    --include-engine junit-jupiter --select-package dev.barrow --include-classname '.*ConformanceTest'
  build/native/bin/barrow_gpu_tests
  ;;
sanitize)
  for tool in memcheck racecheck synccheck; do
    compute-sanitizer --tool "$tool" --error-exitcode 1 build/native/bin/barrow_gpu_tests
  done
  ;;
bench) python3 bench/peers/run.py --gpu "${2:-}" ;;
*)
  echo "usage: ./run [tests | sanitize | bench [PATTERN]]" >&2
  exit 2
  ;;
esac
