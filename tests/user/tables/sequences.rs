//! Lines of terms and b-files, for the OEIS.

use crate::support::*;

fn table(arguments: &str) -> Run {
    let folder = Folder::with(&[(
        "j.csv",
        "n,big,half\n0,123456789012345678901234567890,1\n1,-2.0,0.5\n",
    )]);
    folder.tabiya(&format!("table {arguments}"))
}

#[test]
fn terms_are_the_published_data_line() {
    let published = published_a380577();
    let run = table(&format!(
        "a380577 --limit {} --format terms",
        published.len()
    ));
    assert_eq!(run.quiet(), published.join(", ") + "\n");
    let listed = table("a380577 --where value=0 --columns n --format terms");
    assert_eq!(listed.quiet(), "101, 102\n");
    let joined = table("a380577 --join j.csv --columns big --format terms");
    assert_eq!(joined.quiet(), "123456789012345678901234567890, -2\n");
}

#[test]
fn a_bfile_of_another_column_has_the_tables_n_and_says_which_column_it_is() {
    // The ways to pay n with coins of 1, 3, 3, 5 and 9.
    let mut ways = [0; 104];
    ways[0] = 1;
    for coin in [1, 3, 3, 5, 9] {
        (coin..ways.len()).for_each(|n| ways[n] += ways[n - coin]);
    }
    let bfile = table("a380577 --columns unrestricted --format bfile").quiet();
    assert!(bfile.starts_with("# The column unrestricted of the table a380577, by n\n"));
    let expected = ways
        .iter()
        .enumerate()
        .map(|(n, ways)| format!("{n} {ways}"));
    assert!(
        bfile
            .lines()
            .filter(|line| !line.starts_with('#'))
            .eq(expected)
    );
    for (arguments, ending) in [
        (
            "positions --group-by undefended --columns count",
            "\n0 360\n1 452\n2 144\n3 4\n",
        ),
        (
            "positions --rows sp:0-1 --columns sp,first_moves",
            "\n0 20\n1 20\n",
        ),
        ("a380577 --where value=0 --columns n", "from 1\n# Source"),
    ] {
        assert_contains(
            &table(&format!("{arguments} --format bfile")).ok(),
            &[ending],
        );
    }
}

#[test]
fn what_is_no_sequence_is_refused() {
    for (arguments, expected) in [
        ("a380577 --where value>100 --format bfile", "skips 0"),
        (
            "a380577 --where value!=3 --format terms",
            "--columns value --format terms",
        ),
        (
            "a380577 --join j.csv --columns half --format terms",
            "row 2 of `half` has `0.5`",
        ),
        (
            "positions --columns back_rank --format terms",
            "whole numbers",
        ),
        (
            "positions --group-by king_file --format bfile",
            "`king_file` does not hold whole numbers",
        ),
    ] {
        table(arguments).fails(2, &[expected]);
    }
}
