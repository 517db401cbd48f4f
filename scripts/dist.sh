#!/bin/sh
# Writes the archives of a release into target/dist/, with their checksums.
set -eu

cd "$(dirname "$0")/.."
cargo=${CARGO:-cargo}
target=${CARGO_TARGET_DIR:-target}
dist=$target/dist
host=$(rustc -vV | sed -n 's/^host: //p')
windows=x86_64-pc-windows-gnu
tabiya=$target/$host/release/tabiya

# compile TRIPLE. The program is not to name the folders of the machine that compiled it.
compile() {
    echo "Compiling tabiya for $1, which takes two or three minutes" >&2
    flags=-Cstrip=symbols
    for libraries in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
        flags=$(printf '%s\037--remap-path-prefix=%s=crates' "$flags" "$libraries")
    done
    CARGO_ENCODED_RUSTFLAGS=$flags "$cargo" build --quiet --locked --release --target "$1"
}

"$cargo" fetch --quiet --locked --target "$host"
compile "$host"
rm -f "$dist"/tabiya-* "$dist/SHA256SUMS"
sh scripts/pack-program.sh "$tabiya" "$tabiya" "$host" "$dist"
sh scripts/pack-latex.sh "$tabiya" "$dist"

if command -v x86_64-w64-mingw32-gcc >/dev/null && [ -d "$(rustc --print target-libdir --target $windows)" ]; then
    compile $windows
    sh scripts/pack-program.sh "$tabiya" "$target/$windows/release/tabiya.exe" $windows "$dist"
else
    echo "There is no compiler for Windows here, so its .zip is left out. \`make test-windows\` installs one." >&2
fi

cd "$dist"
sha256sum tabiya-* >SHA256SUMS
for file in tabiya-* SHA256SUMS; do echo "$dist/$file"; done
