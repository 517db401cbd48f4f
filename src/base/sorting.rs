//! Sorting that is compiled once.
//!
//! The sorts of the standard library are compiled anew for each place that calls them, and forty such
//! copies add several seconds to the first `make pdf`. Call them only where a benchmark needs it.

use std::cmp::Ordering;

/// A stable sort that computes each key once.
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys = Vec::from_iter(items.iter().map(key));
    for (one, other) in swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b])) {
        items.swap(one, other);
    }
}

/// The swaps that sort `count` items, which `compare` knows by their first places.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that stood before this place has been swapped away, so follow it.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources.into_iter().enumerate().collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_short_list_is_sorted_as_by_the_standard_library() {
        for digits in 0..4usize.pow(6) {
            let mut ours = Vec::from_iter((0..6).map(|place| (digits >> (2 * place) & 3, place)));
            let mut expected = ours.clone();
            expected.sort_by_key(|item| item.0);
            super::by_key(&mut ours, |item| item.0);
            assert_eq!(ours, expected);
        }
    }
}
