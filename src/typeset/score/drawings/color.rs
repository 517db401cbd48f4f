//! The four colours of a diagram's marks, and which of them stands for any other.

/// The first stands for those that are like none of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Color {
    Green,
    Red,
    Yellow,
    Blue,
}

impl Color {
    pub const ALL: [Self; 4] = [Self::Green, Self::Red, Self::Yellow, Self::Blue];

    pub fn name(self) -> &'static str {
        ["green", "red", "yellow", "blue"][self as usize]
    }

    pub fn of_letter(letter: &str) -> Self {
        let mut all = Self::ALL.into_iter();
        all.find(|it| it.name().starts_with(letter))
            .unwrap_or(Self::Green)
    }

    /// For a name such as `darkblue`, for `#c93430`, or for `rgba(255, 170, 0, 0.8)`.
    pub fn nearest(color: &str) -> Self {
        if let Some(channels) = channels(color) {
            return Self::of_hue(channels);
        }
        let names = Self::ALL.map(|it| (it.name(), it)).into_iter();
        let names = names.chain([("orange", Self::Yellow), ("cyan", Self::Blue)]);
        // The last word says the colour, as in `yellowgreen`.
        let found = names.filter_map(|(name, it)| Some((color.rfind(name)?, it)));
        found.max_by_key(|it| it.0).map_or(Self::Green, |it| it.1)
    }

    fn of_hue([red, green, blue]: [i32; 3]) -> Self {
        let least = red.min(green).min(blue);
        let [red, green, blue] = [red, green, blue].map(|channel| channel - least);
        match () {
            _ if blue > 0 && blue >= red.max(green) => Self::Blue,
            _ if red > 2 * green => Self::Red,
            _ if red > 0 && red >= green => Self::Yellow,
            _ => Self::Green,
        }
    }
}

/// Red, green and blue.
fn channels(color: &str) -> Option<[i32; 3]> {
    let channels: Vec<u8> = match color.strip_prefix('#') {
        Some(digits) => {
            let width = if digits.len() < 6 { 1 } else { 2 };
            let channel =
                |at: usize| u8::from_str_radix(digits.get(at * width..(at + 1) * width)?, 16).ok();
            (0..3).map(channel).collect::<Option<_>>()?
        }
        None => {
            let numbers = color.split_once('(')?.1.split([',', ')']).take(3);
            numbers
                .map(|it| it.trim().parse::<u8>().ok())
                .collect::<Option<_>>()?
        }
    };
    Some(<[u8; 3]>::try_from(channels).ok()?.map(i32::from))
}
