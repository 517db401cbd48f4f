# Builds paper.pdf. With tabiya installed, plain `make` works here; copy this file for your paper.

TABIYA ?= tabiya
TABLES := $(addprefix generated/,known.tex guarded.tex cross.tex loose.tex leads.tex armies.tex climb.tex steps.tex)
LATEXMK := latexmk -pdf -norc -no-shell-escape -interaction=nonstopmode -halt-on-error -silent

# latexmk runs BibTeX in generated/build, from where tabiya.bib lies in `..`.
paper.pdf: paper.tex generated/tabiya.sty $(TABLES)
	TEXINPUTS=generated: BIBINPUTS=generated:..: $(LATEXMK) -outdir=generated/build paper.tex
	cp generated/build/paper.pdf $@.new && mv $@.new $@

# This also writes generated/figures/, generated/tables/ and generated/tabiya.bib.
generated/tabiya.sty:
	"$(TABIYA)" generate --out generated

generated/known.tex: Makefile remarks.csv
	"$(TABIYA)" table positions --join remarks.csv --where 'why_it_is_known!=' --sort sp \
		--columns sp,back_rank,why_it_is_known --highlight sp=518 \
		--caption 'Four starts of note.' --label tab:known --placement htb -o $@

generated/guarded.tex: Makefile
	"$(TABIYA)" table positions --where undefended=0 --summary count --layout value -o $@

generated/cross.tex: Makefile
	"$(TABIYA)" table positions --group-by undefended --pivot first_moves --heading 'undefended=Loose pawns' \
		--caption 'The starts by loose pawns and first moves.' --label tab:cross --placement htb -o $@

# This stands for a spreadsheet of your own, such as one of evaluations.
generated/leads.csv: Makefile
	"$(TABIYA)" table a278832-960 --where n=3 --columns sp,value --heading value=Lead -o $@

generated/leads.tex: Makefile generated/leads.csv
	"$(TABIYA)" table positions --join generated/leads.csv --group-by queen_file --summary mean:lead \
		--chart bars --height 36mm --heading 'mean_lead=Mean lead' \
		--caption 'The greatest lead after three plies.' --label fig:leads --placement htb -o $@

generated/loose.tex: Makefile
	"$(TABIYA)" table positions --where 'undefended>=3' --sort sp --columns sp,back_rank,diagram \
		--heading "diagram=White’s pieces" \
		--caption 'The starts with three undefended pawns.' --label tab:loose --placement htb -o $@

generated/armies.tex: Makefile
	"$(TABIYA)" table a380577 --layout grid --bold 'value>=200' --note 'Terms of 200 and more are in bold.' \
		--caption-latex 'The number $$a(n)$$ of armies worth $$n$$.' --label tab:armies --placement htb -o $@

generated/climb.tex: Makefile
	"$(TABIYA)" table a278832 --rows 3,5,7,9 --columns n,value,game --layout tabular \
		--caption-latex 'The greatest lead after $$n$$ plies.' --label tab:climb --placement htb -o $@

generated/steps.tex: Makefile
	"$(TABIYA)" table a278832 --rows 69-72,79-84 --columns n,value --transpose -o $@

.PHONY: clean
clean:
	rm -rf generated paper.pdf
