//! The sheets and cards of an event, and the reference with a sheet for every start.

use crate::measure::{in_turns, row, target};
use crate::{Floor, TURNS, cold_build, repeated, row_in_floors};

pub fn sheets() {
    let event = "--set seed=bench --set rounds=9 --set tables=40";
    let build = |document| cold_build(&format!("--set document={document} {event}"));
    let floor = Floor::new();
    let [floor, sheets, cards] = in_turns(
        TURNS,
        [&|| floor.pass(), &|| build("sheets"), &|| build("cards")],
    );
    row("The floor", &floor, "");
    row_in_floors("Cold build, 9 sheets", &sheets, &floor, 1.8);
    row_in_floors("Cold build, 360 cards", &cards, &floor, 2.1);

    let all = repeated(|_| cold_build("--set document=sheets"));
    let (floors, megabytes) = (all.seconds / floor.seconds, all.megabytes);
    let verdict = target("40 floors and 500 MB", floors < 40.0 && megabytes < 500.0);
    let note = format!("{floors:.1} floors, {megabytes:.0} MB; {verdict}");
    row("Cold build, 960 sheets", &all, &note);
}
