#!/bin/sh
# Builds tabiya for Windows, and runs the user tests that need no TeX under Wine.
# Usage: test-windows.sh [FILTER...]
set -eu

cargo=${CARGO:-cargo}
triple=x86_64-pc-windows-gnu
[ -d "$(rustc --print target-libdir --target $triple)" ] || rustup target add $triple

# This Wine has a folder of its own, so the user's is left alone.
mkdir -p "${CARGO_TARGET_DIR:-target}"
WINEPREFIX=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)/wine
export WINEPREFIX WINEDEBUG=-all LC_ALL=C.UTF-8 CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
[ -d "$WINEPREFIX" ] || wine wineboot --init

# Rust takes random numbers from a library that Wine 8 lacks. This one forwards to the older function.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -f "$library" ]; then
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$WINEPREFIX/random.def"
    x86_64-w64-mingw32-gcc -shared -nostdlib -Wl,--entry=0 "$WINEPREFIX/random.def" -o "$library"
fi

# `make lint` does not see the code that is only for Windows.
"$cargo" clippy --locked --target $triple --bins --examples --test user -- -D warnings
"$cargo" build --locked --target $triple --example pdflatex
"$cargo" test --locked --target $triple --test user -- "$@"
