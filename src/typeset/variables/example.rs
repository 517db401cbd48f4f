//! The start that the booklet uses as its example, and the derivation that builds it.

use serde_json::{Value, json};

use crate::base::error::Result;
use crate::chess::game::Game;
use crate::chess::starts::{BackRank, Derivation};
use crate::pgn::write;
use crate::typeset::PositionFacts;

/// Its four choices all differ, and none is the first.
const EXAMPLE: &str = "sp:269";
/// Plausible moves from there, after which both sides have castled.
const OPENING: &str = "e4 e5 Nb3 Nb6 Bg4 Bg5 O-O-O O-O-O";
const STEPS: [&str; 4] = ["light_bishop", "dark_bishop", "queen", "knights"];

fn start() -> BackRank {
    EXAMPLE.parse().expect("it is a start")
}

pub(crate) fn derivation() -> Value {
    let derivation = Derivation::new();
    let mut variable = json!(derivation);
    variable["example"] = EXAMPLE.into();
    for ((name, step), choice) in STEPS.iter().zip(&derivation.steps).zip(start().choices()) {
        let files = choice.options[choice.digit].chars();
        variable[name] = json!({
            "free": step.free,
            "ways": step.ways,
            "product": step.product,
            "options": choice.options,
            "digit": choice.digit,
            "weight": choice.weight,
            "rank": choice.rank,
            "squares": Vec::from_iter(files.map(|file| format!("{file}1"))),
        });
    }
    variable["rooks_and_king"] = json!(derivation.steps.last());
    variable
}

pub(crate) fn example() -> Result<Value> {
    let mut game = Game::new(start());
    for san in OPENING.split(' ') {
        game.play_san(san).expect("the opening is legal");
    }
    let mut example = json!(PositionFacts::of(start())?);
    let tags = write::seven_tag_roster("?", write::result(&game)) + &write::start_tags(start());
    example["game"] = json!({
        "tags": Vec::from_iter(tags.lines()),
        "moves": write::movetext(&game),
        "result": write::result(&game),
    });
    Ok(example)
}
