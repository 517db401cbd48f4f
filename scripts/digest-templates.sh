#!/bin/sh
# Lists the templates as they stand in src/templates/released.txt, under the version in Cargo.toml.
# Run it after changing a built-in template. Raise the version first, if that one has been released.
set -eu

cd "$(dirname "$0")/../templates"
list=../src/templates/released.txt
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' ../Cargo.toml)
lines=$(
    git ls-files --cached --others --exclude-standard | LC_ALL=C sort -u | while read -r name; do
        if [ -f "$name" ]; then
            digest=$(sha256sum <"$name")
            echo "$version ${digest%% *} $name"
        fi
    done
    grep -v "^$version " "$list"
)
# A text stands once, under the first version that had it.
echo "$lines" | awk '{ line[NR] = $0; key[NR] = $2 $3; first[$2 $3] = NR }
    END { for (n = 1; n <= NR; n++) if (first[key[n]] == n) print line[n] }' >"$list"
