//! Writing a move in standard algebraic notation. cozy-chess's own way takes several times as long as playing it.

use cozy_chess::{BitBoard, Board, Move, Piece};

/// `mv` is not checked: it must be legal.
pub(crate) fn of(board: &Board, mv: Move) -> String {
    let (mut after, mut san) = (board.clone(), String::new());
    after.play_unchecked(mv);
    write(board, mv, &after, &mut san);
    san
}

/// Adds `mv`, which leads from `board` to `after`.
pub(crate) fn write(board: &Board, mv: Move, after: &Board, out: &mut String) {
    let Move {
        from,
        to,
        promotion,
    } = mv;
    let ours = board.colors(board.side_to_move());
    let letter = |piece: Piece| char::from(piece).to_ascii_uppercase();
    if ours.has(to) {
        out.push_str(if to > from { "O-O" } else { "O-O-O" });
    } else {
        let captures = after.occupied().len() < board.occupied().len();
        let (mut names_file, mut names_rank) = (captures, false);
        if let Some(piece) = board.piece_on(from).filter(|&it| it != Piece::Pawn) {
            out.push(letter(piece));
            let others = (ours & board.pieces(piece) & !from.bitboard()).into_iter();
            let rivals =
                BitBoard::from_iter(others.filter(|&from| board.is_legal(Move { from, ..mv })));
            names_rank = !rivals.is_disjoint(from.file().bitboard());
            names_file =
                !rivals.is_empty() && !names_rank || !rivals.is_disjoint(from.rank().bitboard());
        }
        out.extend(names_file.then(|| char::from(from.file())));
        out.extend(names_rank.then(|| char::from(from.rank())));
        out.extend(captures.then_some('x'));
        out.push(to.file().into());
        out.push(to.rank().into());
        if let Some(piece) = promotion {
            out.extend(['=', letter(piece)]);
        }
    }
    if !after.checkers().is_empty() {
        out.push(if after.generate_moves(|_| true) {
            '+'
        } else {
            '#'
        });
    }
}

#[cfg(test)]
mod tests {
    use cozy_chess::util::display_san_move;

    use super::*;

    #[test]
    fn every_move_within_two_plies_is_written_as_the_library_writes_it() {
        for fen in [
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w HAha - 0 1",
            "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
            "7k/8/Q2Q4/8/Q7/2N3N1/8/4K1N1 w - - 0 1",
            "4r1k1/8/8/8/8/1N6/4N3/RR2K3 w B - 0 1",
        ] {
            let (mut boards, mut count) = (vec![(Board::from_fen(fen, true).unwrap(), 2)], 0);
            while let Some((board, plies @ 1..)) = boards.pop() {
                board.generate_moves(|moves| {
                    for mv in moves {
                        assert_eq!(of(&board, mv), display_san_move(&board, mv).to_string());
                        let mut after = board.clone();
                        after.play(mv);
                        boards.extend((plies > 1).then_some((after, plies - 1)));
                        count += 1;
                    }
                    false
                });
            }
            assert!(count > 100, "{fen}");
        }
    }
}
