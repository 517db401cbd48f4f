#!/bin/sh
# Redraws docs/images/NAME.png from docs/images/sources/NAME.tex.
# Usage: draw-pictures.sh PATH-OF-TABIYA
set -eu

tabiya=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$root"/docs/images/sources/* "$root/examples/games.pgn" .
ln -s "$root/templates" templates

# booklet NAME OPTION... builds NAME.pdf.
booklet() {
    name=$1
    shift
    cp "$("$tabiya" pdf "$@")" "$name.pdf"
}

# page_of PDF MACRO TEXT defines \MACRO as the first page after the contents that has TEXT.
page_of() {
    pdftotext "$1.pdf" - | awk -v macro="$2" -v text="$3" 'BEGIN { RS = "\f" }
        NR > 2 && index($0, text) { page = NR; exit }
        END { printf "\\def\\%s{%d}\n", macro, page; exit !page }' >>page-numbers.tex ||
        { echo "No page of the booklet has \"$3\"; change the text in $0." >&2 && exit 1; }
}

# draw NAME WIDTH-IN-PIXELS
draw() {
    TEXINPUTS=.:out: pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape "$1" >console ||
        { cat console >&2 && exit 1; }
    pdftoppm -png -singlefile -scale-to-x "$2" -scale-to-y -1 "$1.pdf" "$1"
    mv "$1.png" "$root/docs/images/"
    echo "docs/images/$1.png"
}

# two_pages NAME THEME OPTION... draws the same two pages of any booklet.
two_pages() {
    picture=$1 theme=$2
    shift 2
    booklet "$theme" --set theme="$theme" "$@"
    page_of "$theme" derivation 'Queen Placement'
    page_of "$theme" catalogue 'RNBQKNRB'
    draw "$picture" 1000
}
two_pages booklet classic
two_pages restyled modern --set paper=a4

for theme in classic modern print article; do
    booklet "$theme-sample" --set theme="$theme" --set paper=a5 --set font_size=10 \
        --set sections=introduction
done
draw themes 1500

cp -r "$root/examples/handout" branded
(cd branded && "$tabiya" pdf >/dev/null)
cp branded/out/fischer-random-chess.pdf branded.pdf
draw handout 1500

event=$root/examples/event/tabiya.toml
booklet sheets-en --config "$event"
booklet sheets-de --config "$event" --set language=de --set theme=modern
booklet cards-fr --config "$event" --set language=fr --set document=cards
draw event 1500

booklet study --set document=games --set pgn=study.pgn --set paper=a4
booklet puzzles --set document=puzzles --set pgn=puzzles.pgn --set paper=a4 --set theme=modern
draw books 1500

booklet knockout --set document=games --set pgn=games.pgn --set system=knockout
booklet league --set document=games --set pgn=games.pgn --set system=round-robin --set theme=modern
draw bulletins 1500

mkdir example
cp "$root/examples/paper/Makefile" "$root/examples/paper/paper.tex" "$root/examples/paper/remarks.csv" example/
PATH=$(dirname "$tabiya"):$PATH make -s -C example >console 2>&1 || { cat console >&2 && exit 1; }
cp example/paper.pdf example.pdf
draw paper 1500

"$tabiya" table a380577 --rows 0-9 --layout tabular -o as-tabular.tex
"$tabiya" table a380577 --rows 0-29 --layout blocks -o as-blocks.tex
"$tabiya" table a380577 --layout grid -o as-grid.tex
draw layouts 1500

# The picture shows the manual's own example.
awk 'copying && /^```$/ { exit } copying; /^```latex/ { copying = 1 }' \
    "$root/docs/package.md" >package-example.tex
draw package 900
