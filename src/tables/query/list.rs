//! Reading an option whose value is a list with commas.

use crate::base::error::{Error, Result};
use crate::base::names;

/// Reads each item of `list`, which may not be empty. An option that is not given has no items.
pub(super) fn parse<T>(
    list: Option<&str>,
    example: &str,
    item: impl Fn(&str) -> Result<T>,
) -> Result<Vec<T>> {
    let items: Vec<T> = Result::from_iter(list.into_iter().flat_map(names::split_list).map(item))?;
    if list.is_some() && items.is_empty() {
        return Err(Error::usage("the list is empty").hint(format!("write it like {example}")));
    }
    Ok(items)
}
