//! Computing and checking A278832.

mod records;
mod search;
mod whole;
