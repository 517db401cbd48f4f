# Builds paper.pdf. With tabiya installed, plain `make` works here; copy this file for your paper.

TABIYA ?= tabiya
TABLES := $(addprefix generated/,known.tex guarded.tex games.tex cross.tex armies.tex climb.tex \
	mean.tex spread.tex leads.tex)
LATEXMK := latexmk -pdf -norc -no-shell-escape -interaction=nonstopmode -halt-on-error -silent

# latexmk runs BibTeX in generated/build, from where tabiya.bib lies in `..`.
paper.pdf: paper.tex generated/tabiya.sty $(TABLES)
	TEXINPUTS=generated: BIBINPUTS=generated:..: $(LATEXMK) -outdir=generated/build paper.tex
	cp generated/build/paper.pdf $@.new && mv $@.new $@

# This also writes generated/figures/, generated/tables/ and generated/tabiya.bib.
generated/tabiya.sty:
	"$(TABIYA)" generate --out generated

# This stands for a spreadsheet of your own, such as one of evaluations.
generated/leads.csv: Makefile
	"$(TABIYA)" table a278832-960 --where n=3 --columns sp,value --heading value=Lead -o $@

generated/known.tex: Makefile remarks.csv generated/leads.csv
	"$(TABIYA)" table positions --join remarks.csv --join generated/leads.csv --where 'why_it_is_known!=' \
		--sort sp --columns sp,back_rank,lead,why_it_is_known --highlight sp=518 \
		--caption 'Four starts of note, with the greatest lead after three plies.' \
		--label tab:known --placement htb -o $@

generated/guarded.tex: Makefile
	"$(TABIYA)" table positions --where undefended=0 --summary count --layout value -o $@

generated/games.tex: Makefile
	"$(TABIYA)" table statistics --rows 'move sequences' --where value=3 --columns positions \
		--thousands --layout value -o $@

generated/cross.tex: Makefile
	"$(TABIYA)" table positions --group-by king_file --pivot undefended --percent rows --totals \
		--heading 'undefended=loose pawns' --heading 'percent=Starts' \
		--caption 'A king near the corner leaves fewer pawns loose.' --label tab:cross --placement htb -o $@

generated/mean.tex: Makefile generated/leads.csv
	"$(TABIYA)" table positions --join generated/leads.csv --summary mean:lead --digits 1 --layout value -o $@

generated/spread.tex: Makefile generated/leads.csv
	"$(TABIYA)" table positions --join generated/leads.csv --group-by undefended \
		--summary mean:lead,sd:lead,median:lead --digits 1 --totals \
		--heading 'undefended=Loose pawns' --heading count=Starts \
		--heading mean_lead=Mean --heading sd_lead=SD --heading median_lead=Median \
		--caption 'The greatest lead after three plies.' --label tab:spread --placement htb -o $@

# The rule stands at the value for ordinary chess, which tabiya is asked for too.
generated/leads.tex: Makefile generated/leads.csv
	"$(TABIYA)" table positions --join generated/leads.csv --group-by queen_file --summary mean:lead,sd:lead \
		--chart scatter --error sd_lead --range 0..8 --height 36mm \
		--rule "$$("$(TABIYA)" table a278832 --rows 3 --columns value --layout value --format csv)" \
		--heading 'mean_lead=Mean lead' --heading sd_lead=SD \
		--caption 'The greatest lead after three plies. The dashed line is ordinary chess.' \
		--label fig:leads --placement htb -o $@

generated/armies.tex: Makefile
	"$(TABIYA)" table a380577 --layout grid --bold 'value>=200' --note 'Terms of 200 and more are in bold.' \
		--caption-latex 'The number $$a(n)$$ of armies worth $$n$$.' --label tab:armies --placement htb -o $@

generated/climb.tex: Makefile
	"$(TABIYA)" table a278832 --rows 3,5,9 --columns n,value,game --layout tabular \
		--caption-latex 'The greatest lead after $$n$$ plies.' --label tab:climb --placement htb -o $@

.PHONY: tables clean
tables: $(TABLES)

clean:
	rm -rf generated paper.pdf
