//! Random questions about random joined files. A second implementation, which knows the values that
//! the file was written from, answers them too. tabiya must give that answer or refuse.

mod sheet;
mod summaries;

use std::cmp::Ordering;

use serde_json::Value as Json;

use crate::support::*;
use sheet::{Column, Dice, NAMES, STARTS, Sheet, Type, Value, WORD};

const QUESTIONS: u64 = 900;

/// What a cell of the answer must be.
#[derive(Debug, Clone, Copy)]
enum Expected {
    Is(Value),
    /// A computed number in thousandths, and how far rounding may take it from that.
    Near(f64, f64),
    /// The label of the totals.
    All,
}

/// The arguments so far, and the starts that they select.
struct Question<'a> {
    sheet: &'a Sheet,
    dice: Dice,
    arguments: Vec<String>,
    selected: Vec<usize>,
}

fn whole(number: usize) -> Expected {
    Expected::Is(Value::Number(1000 * number as i128))
}

impl<'a> Question<'a> {
    fn any_column(&mut self) -> &'a Column {
        &self.sheet.columns[self.dice.below(self.sheet.columns.len())]
    }

    fn add_condition(&mut self) {
        let column = self.any_column();
        let [a, b] = [(); 2].map(|()| column.any_value(&mut self.dice));
        let (low, high) = (a.min(b), a.max(b));
        let [first, last] = [low, high].map(|it| self.sheet.spell(it, &mut self.dice));
        let is_value = |it: Value| !matches!(it, Value::Word | Value::Empty);
        let (typed, holds): (String, Box<dyn Fn(Value) -> bool>) = match self.dice.below(10) {
            0 => (format!("<{last}"), Box::new(|it| it < high)),
            1 => (format!("<={last}"), Box::new(|it| it <= high)),
            2 => (format!(">{first}"), Box::new(|it| is_value(it) && it > low)),
            3 => (
                format!(" >= {first}"),
                Box::new(|it| is_value(it) && it >= low),
            ),
            4 => (format!("={first}"), Box::new(|it| it == low)),
            5 => (format!("!={first}"), Box::new(|it| it != low)),
            6 => (
                format!("={first}, {last}"),
                Box::new(|it| it == low || it == high),
            ),
            7 if column.holds == Type::Numbers => (
                format!("={first}-{last}"),
                Box::new(|it| (low..=high).contains(&it)),
            ),
            8 => ("=".into(), Box::new(|it| it == Value::Empty)),
            _ => ("!=".into(), Box::new(|it| it != Value::Empty)),
        };
        self.selected.retain(|&sp| holds(column.values[sp]));
        self.arguments
            .push(format!("--where={}{typed}", column.name));
    }

    fn rows(&mut self) -> Vec<Vec<Expected>> {
        let keys = [(); 2].map(|()| (self.any_column(), self.dice.one_in(2)));
        let typed = keys.map(|(column, falls)| {
            format!("{}:{}", column.name, if falls { "desc" } else { "asc" })
        });
        let limit = 1 + self.dice.below(STARTS);
        self.arguments.extend([
            format!("--sort={},sp", typed.join(",")),
            format!("--limit={limit}"),
            format!("--columns=sp,{}", keys[0].0.name),
        ]);
        let by_key = |(column, falls): (&Column, bool), a: usize, b: usize| {
            let (a, b) = (column.values[a], column.values[b]);
            let is_last = a.max(b) >= Value::Word;
            if falls && !is_last {
                b.cmp(&a)
            } else {
                a.cmp(&b)
            }
        };
        self.selected.sort_by(|&a, &b| {
            let orders = keys.map(|key| by_key(key, a, b));
            orders.into_iter().fold(Ordering::Equal, Ordering::then)
        });
        let row = |&sp: &usize| vec![whole(sp), Expected::Is(keys[0].0.values[sp])];
        self.selected.iter().take(limit).map(row).collect()
    }
}

impl Expected {
    fn agrees_with(self, found: &Json) -> bool {
        // JSON has a number that is too long for a program as text.
        let number = found.as_f64().or_else(|| found.as_str()?.parse().ok());
        let is_near = |thousandths: f64, slack: f64| {
            let value = thousandths / 1000.0;
            number.is_some_and(|it| (it - value).abs() <= slack + value.abs() * 1e-14)
        };
        match self {
            Self::Near(thousandths, slack) => is_near(thousandths, slack),
            Self::All => found == "All",
            Self::Is(Value::Number(number)) => is_near(number as f64, 0.0),
            Self::Is(Value::Day(month, day)) => {
                let parts = found.as_str().unwrap_or_default().split(['.', '-']);
                match Vec::from_iter(parts.flat_map(str::parse::<u16>))[..] {
                    [2027, m, d] | [d, m, 2027] => [m, d] == [month, day].map(u16::from),
                    _ => false,
                }
            }
            Self::Is(Value::Name(place)) => found == NAMES[place],
            Self::Is(Value::Word) => found == WORD,
            // Among dates, a mark such as NA is text.
            Self::Is(Value::Empty) => !found.to_string().contains(char::is_numeric),
        }
    }
}

#[test]
fn every_answer_is_that_of_a_second_implementation_or_a_refusal() {
    let (folder, mut answered) = (Folder::new(), 0);
    for seed in 0..QUESTIONS {
        let mut dice = Dice(seed);
        let sheet = Sheet::new(&mut dice);
        let text = sheet.text(&mut dice);
        let mut question = Question {
            sheet: &sheet,
            dice,
            arguments: vec![format!("--rows=sp:0-{}", STARTS - 1)],
            selected: (0..STARTS).collect(),
        };
        (0..question.dice.below(3)).for_each(|_| question.add_condition());
        let expected = match question.dice.below(5) {
            0 => Some(question.rows()),
            1 => question.pivot(),
            _ => question.groups(),
        };
        folder.write("own.csv", &text);
        let mut command = folder.tabiya_command("table positions --join own.csv --format json");
        let run = Run::of(command.args(&question.arguments));
        let case = format!(
            "{:?}\n{text}\n{}{}",
            question.arguments, run.stdout, run.stderr
        );
        if matches!(run.code, Some(1 | 2)) {
            assert!(run.stderr.contains("\nhelp: "), "{case}");
            let says_none = ["no selected row", "no group"].map(|it| run.stderr.contains(it));
            let has_rows = expected.is_some_and(|rows| !rows.is_empty());
            assert!(!(says_none.contains(&true) && has_rows), "{case}");
            continue;
        }
        answered += 1;
        let expected = expected.unwrap_or_else(|| panic!("there is no answer to {case}"));
        let found: Vec<serde_json::Map<_, _>> = serde_json::from_str(&run.ok()).unwrap();
        let agrees = |(expected, found): (&Vec<Expected>, &serde_json::Map<_, _>)| {
            let mut cells = expected.iter().zip(found.values());
            expected.len() == found.len() && cells.all(|(cell, found)| cell.agrees_with(found))
        };
        let is_right = expected.len() == found.len() && expected.iter().zip(&found).all(agrees);
        assert!(is_right, "{case}\nexpected: {expected:?}");
    }
    // To refuse everything would be no way to pass.
    assert!(2 * answered > QUESTIONS, "only {answered} were answered");
}
