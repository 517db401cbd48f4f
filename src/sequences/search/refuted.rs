//! Remembers the positions from which a search has failed, so that it need not search them again.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::sync::{Mutex, MutexGuard};

use cozy_chess::{Board, Color, File, Piece};

/// The set is split into this many parts with a lock each, so that threads seldom wait.
const SHARDS: usize = 256;

/// Fills a hash table of 2^15 slots, so that all shards together stay under 500 MiB.
const SHARD_CAPACITY: usize = 28_000;

/// A position in full, and the plies left. The hash only says where to look: a hit needs equality
/// of every field, so a collision costs time and never proves anything.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Key {
    /// The squares of Black's men, then one bitboard for each bit of a 3-bit code for a man's kind.
    men: [u64; 4],
    /// Castling rights, the en passant file and the side to move, four bits each.
    rights: u32,
    plies: u32,
    hash: u64,
}

impl Key {
    pub fn new(board: &Board, plies: usize) -> Self {
        let [pawns, knights, bishops, rooks, queens, kings] = Piece::ALL.map(|p| board.pieces(p).0);
        let [white, black] = Color::ALL.map(|color| board.castle_rights(color));
        let files = [
            white.short,
            white.long,
            black.short,
            black.long,
            board.en_passant(),
        ];
        let pack = |bits: u32, file: Option<File>| bits << 4 | file.map_or(0, |f| f as u32 + 1);
        Self {
            men: [
                board.colors(Color::Black).0,
                pawns | bishops | queens,
                knights | bishops | kings,
                rooks | queens | kings,
            ],
            rights: files.into_iter().fold(board.side_to_move() as u32, pack),
            plies: plies as u32,
            hash: board.hash() ^ (plies as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        }
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

/// Passes on a Zobrist hash, which needs no more mixing.
#[derive(Default)]
struct Prehashed(u64);

impl Hasher for Prehashed {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = self.0.rotate_left(8) ^ u64::from(byte);
        }
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Shard = HashSet<Key, BuildHasherDefault<Prehashed>>;

/// The keys from which the goal of one search is known to be out of reach.
pub struct Refuted(Vec<Mutex<Shard>>);

impl Refuted {
    pub fn new() -> Self {
        Self((0..SHARDS).map(|_| Mutex::default()).collect())
    }

    fn shard(&self, key: &Key) -> MutexGuard<'_, Shard> {
        // The middle bits choose the shard, because its hash table uses the lowest and the highest.
        let shard = &self.0[(key.hash >> 32) as usize % SHARDS];
        shard.lock().expect("no holder of the lock panics")
    }

    pub fn contains(&self, key: &Key) -> bool {
        self.shard(key).contains(key)
    }

    pub fn insert(&self, key: Key) {
        let mut shard = self.shard(&key);
        if shard.len() >= SHARD_CAPACITY {
            shard.clear();
        }
        shard.insert(key);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_with_one_hash_are_still_told_apart() {
        let mut fens: Vec<String> = ["w KQkq -", "b KQkq -", "w KQkq d6"]
            .into_iter()
            .chain(["w Qkq -", "w Kkq -", "w KQq -", "w KQk -"])
            .map(|rights| format!("r3k2r/8/8/3pP3/8/8/8/R3K2R {rights} 0 1"))
            .collect();
        for man in "1PNBRQpnbrq".chars() {
            fens.push(format!("4k3/8/8/{man}7/8/8/8/4K3 w - - 0 1"));
        }
        let refuted = Refuted::new();
        for (fen, plies) in fens.iter().flat_map(|fen| [(fen, 3), (fen, 5)]) {
            let key = Key::new(&fen.parse().unwrap(), plies);
            let colliding = Key { hash: 0, ..key };
            assert!(!refuted.contains(&colliding), "{fen}");
            refuted.insert(colliding);
            assert!(refuted.contains(&colliding), "{fen}");
        }
    }
}
