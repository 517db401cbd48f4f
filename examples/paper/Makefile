# Builds paper.pdf. With tabiya installed, plain `make` works here; copy this file for your paper.

TABIYA ?= tabiya
TABLES := $(addprefix generated/,loose.tex armies.tex climb.tex)
LATEXMK := latexmk -pdf -norc -no-shell-escape -interaction=nonstopmode -halt-on-error -silent

paper.pdf: paper.tex generated/tabiya.sty $(TABLES)
	TEXINPUTS=generated: $(LATEXMK) -outdir=generated/build paper.tex
	cp generated/build/paper.pdf $@.new && mv $@.new $@

# This also writes generated/figures/ and generated/tables/.
generated/tabiya.sty:
	"$(TABIYA)" generate --out generated

generated/loose.tex: Makefile
	"$(TABIYA)" table positions --where undefended=3 --sort sp --columns sp,back_rank,diagram \
		--caption 'The starts with three undefended pawns.' --label tab:loose -o $@

generated/armies.tex: Makefile
	"$(TABIYA)" table a380577 --layout grid \
		--caption-latex 'The number $$a(n)$$ of armies worth $$n$$.' --label tab:armies -o $@

generated/climb.tex: Makefile
	"$(TABIYA)" table a278832 --rows 3,5,7,9,11,13 --columns n,value,game --layout tabular \
		--caption-latex 'The greatest lead after $$n$$ plies.' --label tab:climb -o $@

.PHONY: clean
clean:
	rm -rf generated paper.pdf
