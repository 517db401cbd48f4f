//! Random values, and the many ways in which a file may write them.

/// A seeded source of choices (SplitMix64).
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % end as u64) as usize
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// Declared in the order in which a column has them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    /// In thousandths.
    Number(i128),
    /// A month of 2027, and its day.
    Day(u8, u8),
    /// Its place in [`NAMES`].
    Name(usize),
    /// A mate among evaluations.
    Word,
    Empty,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Type {
    Numbers,
    Dates,
    Names,
}

/// As an index has them.
pub const NAMES: [&str; 6] = ["Ávila", "Bauer", "de Wit", "NA", "O'Neil", "Zeller"];
pub const WORD: &str = "#3";
const MISSING: [&str; 10] = ["", "", "NA", "NaN", "n/a", "?", "-", "–", "#N/A", "null"];
/// With the names that they get.
const HEADINGS: [(&str, &str); 8] = [
    ("Eval (pawns)", "eval_pawns"),
    ("Größe", "größe"),
    ("count", "count"),
    ("2027", "2027"),
    ("a:b", "a_b"),
    ("Score %", "score"),
    ("x>y, \"z\"", "x_y_z"),
    (" Twin ", "twin"),
];
/// The query sees the starts below this SP number.
pub const STARTS: usize = 14;

pub struct Column {
    pub name: &'static str,
    heading: &'static str,
    pub holds: Type,
    /// Times a hundred million, or whole, or with fractions.
    scale: i128,
    /// By SP.
    pub values: Vec<Value>,
}

pub struct Sheet {
    pub columns: Vec<Column>,
    has_comma: bool,
    groups_digits: bool,
    delimiter: u8,
}

impl Column {
    pub fn any_value(&self, dice: &mut Dice) -> Value {
        match self.holds {
            Type::Numbers => {
                let digits = dice.pick(&[0, 5, 125, 220, 1000, 1125, 2000, 15_320, 1_234_567]);
                Value::Number(digits * self.scale * dice.pick(&[1, 1, -1]))
            }
            Type::Dates => Value::Day(dice.pick(&[3, 10]), dice.pick(&[5, 11, 28])),
            Type::Names => Value::Name(dice.below(NAMES.len())),
        }
    }
}

impl Sheet {
    pub fn new(dice: &mut Dice) -> Self {
        let first = dice.below(HEADINGS.len());
        let types = [Type::Numbers, Type::Numbers, Type::Dates, Type::Names];
        let column = |(place, holds): (usize, Type)| {
            let (heading, name) = HEADINGS[(first + place) % HEADINGS.len()];
            let mut column = Column {
                name,
                heading,
                holds,
                scale: dice.pick(&[1, 1, 1000, 1000, 100_000_000_000_000]),
                values: Vec::new(),
            };
            let has_word = holds == Type::Numbers && dice.one_in(6);
            for sp in 0..STARTS {
                column.values.push(match sp {
                    1 if has_word => Value::Word,
                    2.. if dice.one_in(3) => Value::Empty,
                    _ => column.any_value(dice),
                });
            }
            column
        };
        let columns = types.into_iter().enumerate().map(column).collect();
        let (has_comma, groups_digits) = (dice.one_in(2), dice.one_in(3));
        // With the other delimiter, a lone 1,234 is documented to mean the other number.
        let usual = if has_comma { b';' } else { b',' };
        Self {
            columns,
            has_comma,
            groups_digits,
            delimiter: dice.pick(&[usual, b'\t']),
        }
    }

    /// In the marks of this file, in a cell or in a condition.
    pub fn spell(&self, value: Value, dice: &mut Dice) -> String {
        match value {
            Value::Number(thousandths) => self.number(thousandths, dice),
            Value::Day(month, day) => dice.pick(&[
                format!("2027-{month:02}-{day:02}"),
                format!("2027.{month:02}.{day:02}"),
                format!("{day}.{month}.2027"),
            ]),
            Value::Name(place) => NAMES[place].into(),
            Value::Word => WORD.into(),
            Value::Empty => dice.pick(&MISSING).into(),
        }
    }

    fn number(&self, thousandths: i128, dice: &mut Dice) -> String {
        let (mark, between) = if self.has_comma {
            (",", ".")
        } else {
            (".", ",")
        };
        let (sign, size) = (if thousandths < 0 { "-" } else { "" }, thousandths.abs());
        let decimal = |whole: &str, fraction: &str| match fraction.trim_end_matches('0') {
            "" => format!("{sign}{whole}"),
            fraction => format!("{sign}{whole}{mark}{fraction}"),
        };
        if size > 0 && dice.one_in(4) {
            let digits = size.to_string();
            let power = digits.len() as i32 - 4;
            let exponent = dice.pick(&[format!("e{power}"), format!("E{power:+03}")]);
            return decimal(&digits[..1], &digits[1..]) + &exponent;
        }
        let mut whole = (size / 1000).to_string();
        let breaks = (1..whole.len()).rev().skip(2).step_by(3);
        for at in breaks.filter(|_| self.groups_digits) {
            whole.insert_str(at, between);
        }
        decimal(&whole, &format!("{:03}", size % 1000))
    }

    pub fn text(&self, dice: &mut Dice) -> String {
        let mut file = csv::WriterBuilder::new();
        let mut file = file.delimiter(self.delimiter).from_writer(Vec::new());
        let headings = self.columns.iter().map(|column| column.heading);
        file.write_record(["SP"].into_iter().chain(headings))
            .unwrap();
        for sp in 0..STARTS {
            let cell = |column: &Column| match (column.holds, column.values[sp]) {
                (Type::Names, Value::Empty) => String::new(),
                (_, value) => self.spell(value, dice),
            };
            let cells = self.columns.iter().map(cell);
            file.write_record([sp.to_string()].into_iter().chain(cells))
                .unwrap();
        }
        String::from_utf8(file.into_inner().unwrap()).unwrap()
    }
}
