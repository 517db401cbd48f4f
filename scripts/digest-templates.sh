#!/bin/sh
# Prints the lines that src/templates/released.txt needs for a release.
# Usage: digest-templates.sh VERSION COMMIT
set -eu

version=$1
commit=$2
cd "$(dirname "$0")/.."
names=$(git ls-tree -r --name-only "$commit:templates")
for name in $names; do
    digest=$(git show "$commit:templates/$name" | sha256sum)
    echo "$version ${digest%% *} $name"
done
