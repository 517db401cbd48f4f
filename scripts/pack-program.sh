#!/bin/sh
# Packs a compiled tabiya with its manual and licences: as a .zip for Windows, and otherwise as a .tar.gz.
# Usage: pack-program.sh TABIYA PROGRAM TRIPLE FOLDER
#
# TABIYA runs on this machine. PROGRAM is the file to pack, and was compiled for the target TRIPLE.
set -eu

tabiya=$1 program=$2 triple=$3 folder=$4
cargo=${CARGO:-cargo}
root=$(cd "$(dirname "$0")/.." && pwd)
name=$("$tabiya" --version | tr ' ' -)-$triple
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
contents=$work/$name
mkdir -p "$contents/completions" "$contents/licences" "$folder"

cp "$program" "$contents/"
(
    cd "$root"
    tar -cf - LICENSE README.md CHANGELOG.md CITATION.cff docs/*.md docs/images/*.png \
        examples/games.pgn examples/event/tabiya.toml examples/paper/Makefile examples/paper/paper.tex \
        examples/paper/remarks.csv examples/handout/tabiya.toml examples/handout/logo.pdf \
        examples/handout/templates/sections/*.tera
) | tar -xf - -C "$contents"

# One line for each library in the program: its name, version, licence and address.
libraries=$("$cargo" tree --locked --manifest-path "$root/Cargo.toml" --target "$triple" \
    --edges normal,no-proc-macro --prefix none --format '{p}, {l}, {r}')
libraries=$(echo "$libraries" | sed '1d; s/ (\*)$//' | sort -u)
manifests=$("$cargo" metadata --locked --manifest-path "$root/Cargo.toml" --filter-platform "$triple" --format-version 1)
manifests=$(printf '%s' "$manifests" | grep -o '"manifest_path":"[^"]*"' | cut -d '"' -f 4)
{
    echo "tabiya contains Rust's standard library (MIT OR Apache-2.0) and the libraries below. Each has a folder"
    echo "here with its licence. If a library comes without that file, the folder has its manifest instead,"
    echo "which names its licence and its authors. The terms of the MIT licence are in tabiya's file LICENSE."
    printf '\n%s\n' "$libraries"
} >"$contents/licences/README.txt"
echo "$libraries" | while IFS=' ,' read -r library version _; do
    library=$library-${version#v}
    manifest=$(echo "$manifests" | grep -F "/$library/Cargo.toml")
    mkdir "$contents/licences/$library"
    (
        cd "$(dirname "$manifest")"
        # The search goes into subfolders, since some libraries bring C code with a licence of its own.
        files=$(find . -type f \( -iname '*licen[cs]e*' -o -iname 'copy*' -o -iname 'notice*' \) ! -name '*.[chr]*')
        echo "${files:-Cargo.toml}" | tar -cf - -T -
    ) | tar -xf - -C "$contents/licences/$library"
done
notices=$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html
[ ! -f "$notices" ] || cp "$notices" "$contents/licences/rust.html"

case $triple in
*windows*)
    "$tabiya" completions powershell >"$contents/completions/tabiya.ps1"
    (cd "$work" && zip -qrX archive.zip "$name")
    mv "$work/archive.zip" "$folder/$name.zip"
    ;;
*)
    "$tabiya" man "$contents/man/man1"
    "$tabiya" completions bash >"$contents/completions/tabiya.bash"
    "$tabiya" completions zsh >"$contents/completions/_tabiya"
    "$tabiya" completions fish >"$contents/completions/tabiya.fish"
    # The archive is not to name the account that made it.
    tar -czf "$folder/$name.tar.gz" --owner=0 --group=0 --numeric-owner -C "$work" "$name"
    ;;
esac
