//! Charts, read back from their LaTeX, and from the page as text and as pixels.

mod axes;
mod bins;
#[cfg(unix)]
mod hosts;
mod refusals;
#[cfg(unix)]
mod shades;
#[cfg(unix)]
mod texts;
mod value_axis;

use crate::support::*;

const RESOLUTION: usize = 144;

/// A chart as a picture: its words, and the greys of its lines of pixels.
fn drawn(folder: &Folder, command: &str) -> (String, Vec<Vec<u8>>) {
    folder.tabiya(&format!("{command} -o chart.pdf")).ok();
    let resolution = RESOLUTION.to_string();
    folder.tool(
        "pdftoppm",
        &[
            "-gray",
            "-singlefile",
            "-r",
            &resolution,
            "chart.pdf",
            "chart",
        ],
    );
    let picture = folder.bytes("chart.pgm");
    let parts = Vec::from_iter(picture.splitn(4, |&byte| byte == b'\n'));
    let size = String::from_utf8_lossy(parts[1]);
    let width = size.split(' ').next().unwrap().parse().unwrap();
    (
        folder.stream("chart.pdf"),
        parts[3].chunks(width).map(Into::into).collect(),
    )
}

/// The first and last line of each wide block of the chart's dark grey, from left to right.
fn bars(lines: &[Vec<u8>]) -> Vec<(usize, usize)> {
    let extent = |x: usize| {
        let is_dark = |&y: &usize| (60..68).contains(&lines[y][x]);
        let dark = Vec::from_iter((0..lines.len()).filter(is_dark));
        let longest = dark
            .chunk_by(|a, b| b - a <= 3)
            .max_by_key(|run| run.len())?;
        (longest.len() > 15).then(|| (longest[0], longest[longest.len() - 1]))
    };
    let extents = Vec::from_iter((0..lines[0].len()).map(extent));
    let blocks = extents.chunk_by(|a, b| a.is_some() == b.is_some());
    blocks
        .filter(|block| block.len() > 15)
        .filter_map(|block| block[5])
        .collect()
}

/// A folder with the file j.csv, whose `rows` belong to SP 0, 1, 2 and so on.
fn joined(header: &str, rows: impl IntoIterator<Item = impl std::fmt::Display>) -> Folder {
    let lines = rows.into_iter().zip(0..);
    let lines = String::from_iter(lines.map(|(row, sp)| format!("{sp},{row}\n")));
    Folder::with(&[("j.csv", &format!("sp,{header}\n{lines}"))])
}

/// The LaTeX of a chart of that file.
fn chart(folder: &Folder, arguments: &str) -> String {
    let command = format!("table positions --join j.csv {arguments}");
    folder.tabiya(&command).ok()
}

/// The first two arguments of each `\xtick` or `\ytick`: its place, and its label.
fn ticks<'a>(latex: &'a str, axis: &str) -> Vec<(f64, &'a str)> {
    let command = format!("\\{axis}tick{{");
    let tick = |line: &'a str| {
        let (at, rest) = line.trim().strip_prefix(&command)?.split_once("}{")?;
        let label = rest.split(r"{\ink").next()?.trim_end_matches('%');
        Some((at.parse().ok()?, label.strip_suffix('}')?))
    };
    latex.lines().filter_map(tick).collect()
}

fn labels<'a>(latex: &'a str, axis: &str) -> Vec<&'a str> {
    Vec::from_iter(ticks(latex, axis).into_iter().map(|tick| tick.1))
}

/// The left and lower edges, the width and the height of each `\bar` or `\tile`.
fn areas(latex: &str, command: &str) -> Vec<[f64; 4]> {
    let area = |line: &str| {
        let arguments = line.trim().strip_prefix(&format!("\\{command}{{"))?;
        let numbers = arguments.split(['{', '}']).flat_map(str::parse);
        let numbers = Vec::from_iter(numbers.skip(usize::from(command == "tile")));
        numbers.first_chunk().copied()
    };
    latex.lines().filter_map(area).collect()
}

/// The number that a reader finds at a place. All ticks of the axis have to agree on it.
fn reading(latex: &str, axis: &str, at: f64) -> f64 {
    let number = |label: &str| label.replace("$-$", "-").parse::<f64>().unwrap();
    let ticks = Vec::from_iter(ticks(latex, axis).iter().map(|it| (it.0, number(it.1))));
    let (first, last) = (ticks[0], ticks[ticks.len() - 1]);
    let read = |at: f64| first.1 + (at - first.0) / (last.0 - first.0) * (last.1 - first.1);
    let is_linear =
        |tick: &(f64, f64)| (read(tick.0) - tick.1).abs() < (read(0.1) - read(0.0)).abs();
    assert!(ticks.iter().all(is_linear), "{ticks:?}");
    read(at)
}
