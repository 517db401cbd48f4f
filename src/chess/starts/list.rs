//! Lists of starts, as in `0-9, lex:1-20, RNBQKBNR`.

use std::collections::HashSet;

use super::{BackRank, pasted};
use crate::base::error::{Error, Result};
use crate::base::names;

/// Reads starts, ranges, `all` and `none`, separated by commas. Each start comes once, in the order
/// in which it was first named.
pub(crate) fn parse_list(list: &str) -> Result<Vec<BackRank>> {
    let mut starts = Vec::new();
    let mut seen = HashSet::new();
    for item in names::split_list(pasted::unquoted(list)) {
        starts.extend(read(item)?.into_iter().filter(|&start| seen.insert(start)));
    }
    Ok(starts)
}

fn read(item: &str) -> Result<Vec<BackRank>> {
    if names::same(item, "all") {
        return Ok(BackRank::all().to_vec());
    }
    if names::same(item, "none") {
        return Ok(Vec::new());
    }
    match item.parse() {
        Ok(start) => Ok(vec![start]),
        Err(error) => match ends(&pasted::tidy(item).to_lowercase()) {
            Some((first, last)) => {
                range(first, last).map_err(|error| error.context(format!("in the range `{item}`")))
            }
            None => Err(Error::new(error)),
        },
    }
}

/// The two sides of the first dash, or `..`, that follows a number.
fn ends(item: &str) -> Option<(&str, &str)> {
    let number = item.find(|c: char| c.is_ascii_digit())?;
    let end = number + item[number..].find(|c: char| !c.is_ascii_digit())?;
    let rest = item[end..].trim_start();
    let last = rest.strip_prefix('-').or(rest.strip_prefix(".."))?;
    (!item.contains('/')).then_some((&item[..end], last.trim()))
}

fn range(first: &str, last: &str) -> Result<Vec<BackRank>> {
    let by_lex = first.starts_with("lex");
    let is_bare = last.starts_with(|c: char| c.is_ascii_digit());
    let last = match (last, by_lex) {
        ("", true) => format!("lex:{}", BackRank::all().len()),
        ("", false) => format!("sp:{}", BackRank::all().len() - 1),
        (_, true) if is_bare => format!("lex:{last}"),
        _ if is_bare || last.starts_with(if by_lex { "lex" } else { "sp" }) => last.to_owned(),
        _ => {
            return Err(Error::new("its ends are not numbers of one kind")
                .hint("write 0-9 for SP numbers, or lex:1-20"));
        }
    };
    let order = match by_lex {
        true => BackRank::all(),
        false => BackRank::by_sp(),
    };
    let starts_before = |end: &str| -> Result<usize> {
        let start: BackRank = end.parse().map_err(Error::new)?;
        Ok(order.iter().take_while(|&&other| other != start).count())
    };
    let indices = starts_before(first)?..=starts_before(&last)?;
    if indices.is_empty() {
        return Err(Error::new("it runs backwards").hint("put the smaller number first"));
    }
    Ok(order[indices].to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sp(list: &str) -> Vec<u16> {
        let starts = parse_list(list).unwrap();
        starts.iter().map(|start| start.sp().get()).collect()
    }

    #[test]
    fn ranges_are_read_as_people_write_them() {
        for list in [
            "3-5",
            "3 – 5",
            "3..5",
            "SP-3-5",
            "sp:3-sp:5",
            "#3-5",
            "'3-5'",
            "3,4-5,4,",
            "\"3\", \"4-5\"",
        ] {
            assert_eq!(sp(list), [3, 4, 5], "{list}");
        }
        assert_eq!(sp("958-, RNBQKBNR, none, 0"), [958, 959, 518, 0]);
        assert_eq!(sp(&format!("{},1", BackRank::ORDINARY.fen())), [518, 1]);
        assert_eq!(parse_list("lex:1-20").unwrap(), BackRank::all()[..20]);
        assert_eq!(parse_list("Lex 959-").unwrap(), BackRank::all()[958..]);
        assert_eq!(parse_list("518,ALL").unwrap().len(), 960);
    }

    #[test]
    fn a_wrong_range_is_explained() {
        for (list, expected) in [
            ("9-0", "`9-0`: it runs backwards"),
            ("1-960", "from 0 to 959"),
            ("lex:0-9", "from 1 to 960"),
            ("0-lex:9", "numbers of one kind"),
            ("0-RNBQKBNR", "numbers of one kind"),
            ("1-2-3", "`2-3` is not"),
            ("-1", "from 0 to 959"),
        ] {
            let message = parse_list(list).unwrap_err().message;
            assert!(message.contains(expected), "{message}");
        }
    }
}
