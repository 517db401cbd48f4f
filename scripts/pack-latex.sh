#!/bin/sh
# Packs the booklet, its tables and figures, and the example paper into a .zip for Overleaf.
# Usage: pack-latex.sh TABIYA FOLDER
set -eu

mkdir -p "$2"
tabiya=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
archive=$(cd "$2" && pwd)/$("$tabiya" --version | tr ' ' -)-latex.zip
root=$(cd "$(dirname "$0")/.." && pwd)
# In an empty folder, no settings or templates of the user's apply.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$tabiya" pdf >/dev/null
rm -r out/build out/.tabiya-manifest

# The paper shares the booklet's tables and figures, and keeps only its own fragments in generated/.
cp "$root/examples/paper/Makefile" "$root/examples/paper/remarks.csv" .
MAKEFLAGS='' make -s TABIYA="$tabiya" tables 2>console || { cat console >&2 && exit 1; }
rm generated/*.csv
mv generated out/
sed -E 's#generated/(tables|figures)/#\1/#' "$root/examples/paper/paper.tex" >out/paper.tex

cp "$root/LICENSE" out/
cat >out/README.txt <<'END'
The LaTeX sources of tabiya's booklet on Chess960. They need only TeX Live, and not the tabiya program.

On Overleaf, choose New Project and Upload Project, and give it this .zip. Then choose one of the two
documents as the main document in the project's settings. Both compile with pdfLaTeX.

  fischer-random-chess.tex   the booklet; fischer-random-chess.pdf shows the result
  paper.tex                  a short paper that uses the files below, and those in generated/
  tables/, figures/          tables and charts for your own paper, as in \input{tables/a380577}
  tabiya.sty                 the package for diagrams and moves, as in \tabiyaboard{518}
  tabiya.bib                 the references, with one for tabiya itself
END
rm -f "$archive"
cd out
zip -qrX "$archive" .
