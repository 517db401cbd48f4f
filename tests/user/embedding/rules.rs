//! Text that follows a rule or the end of a row stays text.

use crate::support::*;

#[test]
fn no_rule_takes_a_heading_or_a_cell_for_its_argument() {
    let folder = Folder::with(&[("own.csv", "n,note\n0,(b) one\n1,[c] two\n2,*d three\n")]);
    let table = "table a380577 --rows 0-2 --join own.csv --columns note,value";
    let layouts = [
        "--layout longtable",
        "--layout longtable --caption Long",
        "--layout longtable --fold 2",
        "--layout tabular",
        "--layout blocks",
        "--transpose",
    ];
    let (mut body, mut expected) = (String::new(), Vec::new());
    for option in ["--heading", "--heading-latex"] {
        for heading in ["(a) Step", "[a] Step", "*a Step"] {
            for layout in layouts {
                let options = format!("{option} 'note={heading}' {layout}");
                body += &folder.tabiya(&format!("{table} {options}")).ok();
                body += "\n\nEND\n\n";
                expected.push((options, heading));
            }
        }
    }
    let rows = folder.tabiya(&format!("{table} --layout rows")).ok();
    body += &format!("\\begin{{longtable}}{{lr}}\\toprule\n{rows}\\bottomrule\\end{{longtable}}");
    let packages = r"\usepackage{booktabs,longtable}\pagestyle{empty}";
    folder.compile("pdflatex", "host", &document("{article}", packages, &body));
    let text = folder.stream("host.pdf");
    let (tables, rows) = text.rsplit_once("END").unwrap();
    assert_eq!(tables.split("END").count(), expected.len());
    for (printed, (options, heading)) in tables.split("END").zip(expected) {
        for part in [heading, "(b) one", "[c] two", "*d three"] {
            assert!(printed.contains(part), "{options}: no {part} in {printed}");
        }
    }
    assert_eq!(rows.trim(), "(b) one 1 [c] two 1 *d three 1");
}
