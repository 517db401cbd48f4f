//! Running TeX, and reading a PDF back.

use std::fs;

use super::{Folder, PDF, Run, squeezed};

impl Folder {
    /// Runs TeX once on NAME.tex, with out/ on its search path.
    pub fn tex(&self, engine: &str, name: &str) -> Run {
        let options = [
            "-interaction=nonstopmode",
            "-halt-on-error",
            "-no-shell-escape",
        ];
        Run::of(
            self.command(engine)
                .args(options)
                .arg(name)
                .env("TEXINPUTS", ".:out:"),
        )
    }

    /// Compiles a document to NAME.pdf, and insists on a clean log.
    #[track_caller]
    pub fn compile(&self, engine: &str, name: &str, source: &str) {
        self.write(&format!("{name}.tex"), source);
        self.tex(engine, name).ok();
        let log = || self.read(&format!("{name}.log"));
        if log().contains("undefined references") || log().contains("Rerun LaTeX") {
            self.tex(engine, name).ok();
        }
        let faults = [
            "Overfull",
            "Missing character",
            "undefined on input",
            "Float too large",
            "Package tabiya Warning",
        ];
        let log = log();
        let found: Vec<&str> = log
            .lines()
            .filter(|line| faults.iter().any(|f| line.contains(f)))
            .collect();
        assert!(found.is_empty(), "{name} with {engine}: {found:#?}");
    }

    /// The text that lies on the pages, laid out as there.
    pub fn text(&self, pdf: &str) -> String {
        self.tool("pdftotext", &["-layout", pdf, "-"])
    }

    /// The same in the order in which TeX set it, on one line.
    pub fn stream(&self, pdf: &str) -> String {
        squeezed(&self.tool("pdftotext", &["-raw", pdf, "-"]))
    }

    /// The red, green and blue of each pixel of each page.
    pub fn pixels(&self, pdf: &str, resolution: u32) -> Vec<Vec<u8>> {
        let pictures = format!("{pdf}-pages");
        let _ = fs::remove_dir_all(self.path(&pictures));
        fs::create_dir(self.path(&pictures)).unwrap();
        self.tool(
            "pdftoppm",
            &[
                "-r",
                &resolution.to_string(),
                pdf,
                &format!("{pictures}/page"),
            ],
        );
        let body = |ppm: Vec<u8>| {
            ppm.splitn(4, |&byte| byte == b'\n')
                .last()
                .unwrap()
                .to_vec()
        };
        self.files(&pictures)
            .iter()
            .map(|page| body(self.bytes(page)))
            .collect()
    }
}

/// Every warning and bad box in the logs of the last build.
pub fn complaints(folder: &Folder) -> Vec<String> {
    let mut logs = folder.files("out/build");
    logs.retain(|name| name.ends_with(".log"));
    assert!(!logs.is_empty());
    let text: String = logs.iter().map(|name| folder.read(name)).collect();
    let signs = ["Warning:", "pdfTeX warning", "Overfull", "Underfull"];
    let lines = text.lines().map(String::from);
    lines
        .filter(|line| signs.iter().any(|sign| line.contains(sign)))
        .collect()
}

/// The text of each page.
pub fn pages(folder: &Folder, pdf: &str) -> Vec<String> {
    let text = folder.tool("pdftotext", &["-raw", pdf, "-"]);
    text.split_terminator('\x0c').map(squeezed).collect()
}

/// The characters of a page as its fonts have them, and not as they copy.
pub fn glyphs(folder: &Folder, pdf: &str, page: &str) -> String {
    let xml = folder.tool(
        "pdftohtml",
        &["-xml", "-stdout", "-i", "-f", page, "-l", page, pdf],
    );
    let texts = xml.split('<').filter_map(|tag| tag.split_once('>'));
    squeezed(&Vec::from_iter(texts.map(|(_, text)| text)).join(" "))
}

/// Small capitals and narrow spaces do not read back the same from every font.
#[track_caller]
pub fn assert_says(page: &str, expected: &[&str]) {
    let bare = |text: &str| text.to_lowercase().replace(char::is_whitespace, "");
    for part in expected {
        assert!(bare(page).contains(&bare(part)), "no {part:?} in:\n{page}");
    }
}

/// The left, top, right and bottom edge of all the words on a page, in points.
pub fn inked_area(folder: &Folder, page: &str) -> [f64; 4] {
    let boxes = folder.tool("pdftotext", &["-bbox", "-f", page, "-l", page, PDF, "-"]);
    let edge = |name: &str, outer: fn(f64, f64) -> f64| {
        let values = boxes.split(name).skip(1);
        let values = values.map(|rest| rest.split('"').nth(1).unwrap().parse().unwrap());
        values.reduce(outer).unwrap()
    };
    [
        edge("xMin", f64::min),
        edge("yMin", f64::min),
        edge("xMax", f64::max),
        edge("yMax", f64::max),
    ]
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 2.0, "{found} for {expected}");
}
