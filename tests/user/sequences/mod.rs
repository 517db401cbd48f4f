//! Computing and checking A278832, the armies and the mates.

mod records;
mod search;
mod shortest;
mod whole;
