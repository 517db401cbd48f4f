//! The standings of an event, by its games or by an official list.

use serde::Serialize;

use super::columns::{Column, Layout};
use super::count::Competitor;
use super::crosstable::{self, Cell, Counted, Crosstable, MOST_CELLS};
use super::{Event, official, points};
use crate::base::error::{Error, Result};
use crate::base::filing::Filed;
use crate::base::sorting;
use crate::base::warnings::Warnings;
use crate::pgn::Player;
use crate::settings::{self, System};
use crate::tables::Ranking;
use crate::typeset::table::measure;

/// A page has room for the crosstable of so many with their ranks, so they need no other table.
const MOST_IN_ONE_TABLE: usize = 12;

/// A line in the standings and in the crosstable.
#[derive(Default, Serialize)]
struct Row {
    /// The number by which the cells of opponents refer to this row.
    number: usize,
    /// `None` if it is not ranked.
    rank: Option<usize>,
    player: String,
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    points: String,
    /// What the columns of the standings show.
    values: Vec<String>,
    cells: Vec<Cell>,
    #[serde(skip)]
    who: Option<Player>,
}

#[derive(Default, Serialize)]
pub(in crate::typeset::score) struct Tables {
    is_ranked: bool,
    /// By rank, or else by name.
    standings: Vec<Row>,
    layout: Layout,
    /// What an official list says of its columns.
    legend: Vec<String>,
    /// Whether the official list has points that the games do not show.
    lacks_results: bool,
    /// Whether a round is missing, so that these are not the points after the last one.
    #[serde(skip)]
    pub lacks_rounds: bool,
    /// Whether the crosstable has the ranks, and takes the place of the standings.
    has_one_table: bool,
    /// There is none if it would have no cells or too many.
    crosstable: Option<Crosstable>,
}

impl Event<'_> {
    /// Without a `list`, the players are ranked if the user names the system of a league, or the games show it.
    pub fn tables(&self, list: Option<&Ranking>, warnings: &Warnings) -> Result<Tables> {
        let (config, system) = (self.config, self.config.system);
        let is_knockout = system == Some(System::Knockout);
        let is_unwanted = config.standings == settings::Standings::None;
        if self.rounds.is_empty() || is_unwanted || is_knockout && list.is_none() {
            return Ok(Tables::default());
        }
        let (games, mut competitors) = self.count();
        let gap = self.gap.filter(|_| list.is_none());
        let is_ranked = list.is_some()
            || system.is_some() && gap.is_none()
            || crosstable::is_all_play_all(&games, competitors.len());
        if let Some(gap) = gap.filter(|_| system.is_some() || config.round.is_some()) {
            let message = format!("round {gap} is in no file, so the tables lack its points");
            let hint = "give `pgn` the files of all rounds so far, or set `standings` to the official list or to none";
            warnings.warn(Error::new(message).hint(hint));
        } else if !is_ranked && !competitors.is_empty() {
            warnings.note(
                "the players are not ranked, as not all have played all equally often; \
                if these are all the games of an event, set `system` to swiss, round-robin, knockout or teams",
            );
        }
        if !is_ranked {
            sorting::by_key(&mut competitors, |Competitor { standing, .. }| {
                (Filed::name(&standing.name), standing.id)
            });
        }
        let (mut tables, columns) = match list {
            Some(list) => self.listed(list, &competitors, warnings)?,
            None => self.counted(&competitors, is_ranked),
        };
        let rows = &mut tables.standings;
        (1..)
            .zip(&mut *rows)
            .for_each(|(number, row)| row.number = number);
        let names = measure::widest(rows.iter().map(|row| measure::text(&row.player)));
        tables.layout = Layout::of(&columns, is_ranked, names, config.page().ems);
        tables.is_ranked = is_ranked;
        tables.lacks_rounds = gap.is_some();
        if !is_knockout && !rows.is_empty() {
            self.add_crosstable(&mut tables, &games, &columns, list.is_some());
            if tables.crosstable.is_none() {
                warnings.note(format_args!(
                    "the crosstable is left out, as it would have over {MOST_CELLS} cells"
                ));
            }
        }
        Ok(tables)
    }

    fn row(&self, competitor: &Competitor) -> Row {
        let Competitor { who, standing, .. } = competitor;
        Row {
            player: self.style.escape(&standing.name),
            games: standing.games,
            wins: standing.wins,
            draws: standing.draws,
            losses: standing.losses,
            points: points(competitor.halves),
            who: Some(who.clone()),
            ..Row::default()
        }
    }

    fn counted(&self, competitors: &[Competitor], is_ranked: bool) -> (Tables, Vec<Column>) {
        let names: &[_] = match self.has_teams() {
            true => &[
                "matches",
                "wins",
                "draws",
                "losses",
                "match_points",
                "game_points",
            ],
            false => &["games", "wins", "draws", "losses", "points"],
        };
        let (ems, teams) = (self.config.page().ems, self.has_teams());
        let column = |(index, &name)| Column::counted(name, index, ems, teams, self.style);
        let row = |it: &Competitor| {
            let row = self.row(it);
            let counts = [row.games, row.wins, row.draws, row.losses].map(|it| it.to_string());
            let values = counts
                .into_iter()
                .chain([row.points.clone(), points(it.game_halves)]);
            Row {
                rank: is_ranked.then_some(it.standing.rank),
                values: values.take(names.len()).collect(),
                ..row
            }
        };
        let tables = Tables {
            standings: competitors.iter().map(row).collect(),
            ..Tables::default()
        };
        (tables, names.iter().enumerate().map(column).collect())
    }

    /// What a player can have scored so far. It is known only if the files have later rounds too, whose list may have been given.
    fn most_points(&self, competitors: &[Competitor]) -> Option<usize> {
        let games = competitors.iter().map(|it| it.standing.games).max();
        games.filter(|_| self.has_later_rounds && self.gap.is_none() && !self.has_teams())
    }

    fn listed(
        &self,
        list: &Ranking,
        competitors: &[Competitor],
        warnings: &Warnings,
    ) -> Result<(Tables, Vec<Column>)> {
        let owners = official::identify(list, competitors)?.into_iter();
        let owners = Vec::from_iter(owners.map(|it| Some(&competitors[it?])));
        let agrees =
            official::check_points(list, &owners, self.most_points(competitors), warnings)?;
        let entries = list.entries.iter().zip(owners);
        let mut rows = Vec::from_iter(entries.map(|(entry, owner)| Row {
            rank: entry.rank,
            player: (self.style).escape(format!("{} {}", entry.title, entry.names[0]).trim()),
            points: self.style.escape(&official::listed_points(list, entry)),
            ..owner.map(|it| self.row(it)).unwrap_or_default()
        }));
        let mut columns = Vec::new();
        for (index, heading) in list.headings.iter().enumerate() {
            let entries = list.entries.iter();
            let (name, cells) = match index == list.points {
                true => (
                    "points",
                    entries
                        .map(|it| official::listed_points(list, it))
                        .collect(),
                ),
                false => ("", entries.map(|it| it.cells[index].clone()).collect()),
            };
            let (column, cells) = Column::listed(name, heading, index, cells, self.style);
            (rows.iter_mut().zip(cells)).for_each(|(row, cell)| row.values.push(cell));
            columns.push(column);
        }
        let tables = Tables {
            standings: rows,
            legend: list.legend.iter().map(|it| self.style.escape(it)).collect(),
            lacks_results: !agrees,
            ..Tables::default()
        };
        Ok((tables, columns))
    }

    fn add_crosstable(
        &self,
        tables: &mut Tables,
        games: &[Counted],
        columns: &[Column],
        is_listed: bool,
    ) {
        let rows = &mut tables.standings;
        let who = Vec::from_iter(rows.iter().map(|row| row.who.as_ref()));
        let is_small = who.len() <= MOST_IN_ONE_TABLE;
        let is_square = crosstable::have_all_met(games, who.len())
            || is_small && self.config.system == Some(System::RoundRobin);
        let Some((mut table, cells)) = Crosstable::new(self, games, &who, is_square) else {
            return;
        };
        (rows.iter_mut().zip(cells)).for_each(|(row, cells)| row.cells = cells);
        let is_total = |it: &&Column| it.name.ends_with("points");
        let totals = Vec::from_iter(columns.iter().filter(is_total).cloned());
        let ems = self.config.page().ems;
        // An official list keeps all its columns, so it shares a table only if they fit.
        let may_share = is_square && is_small;
        let holds_list = may_share && is_listed && table.fit(columns.to_vec(), true, ems);
        tables.has_one_table = holds_list || may_share && !is_listed;
        if !holds_list {
            table.fit(totals, tables.has_one_table && tables.is_ranked, ems);
        }
        tables.crosstable = Some(table);
    }
}
