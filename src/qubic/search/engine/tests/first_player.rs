//! The proof that the computer wins when it goes first: the real chooser against every reply.
//!
//! The reference rules judge each game, down to the four in a row. Two short cuts keep it quick. A position is not
//! played out again when an image of it has been. And a three is answered only by its blocks, since any other
//! reply lets the chooser complete the line, as `a_win_is_taken_and_a_three_is_blocked` shows.

use std::collections::{HashMap, HashSet};

use super::at_depth;
use crate::game::Rules;
use crate::qubic::reference::{Cube, cells};
use crate::qubic::search::engine::STANDARD_DEPTH;
use crate::qubic::search::engine::fixed_depth::{CERTAIN_WIN, PROVED_WIN};
use crate::qubic::search::strategy::EMBEDDED;
use crate::qubic::{Cell, Engine, Position, Side, Strategy};
use crate::search::{Engine as _, Length, Proved};
use crate::search::{Probe, Seed};

struct Examiner {
    engine: Engine,
    probe: Probe,
    game: Vec<Position>,
    /// The computer's moves to the end, by the canonical position where the opponent was free to choose.
    examined: HashMap<Cube, i32>,
    /// Where the chooser used an entry of the strategy.
    stored: HashSet<Cube>,
}

impl Examiner {
    /// The computer is O, and goes first after X's forfeit.
    fn new(strategy: Strategy) -> Self {
        let game = vec![Position::EMPTY, Position::EMPTY.pass()];
        Self {
            engine: Engine::new(strategy),
            probe: Probe::default(),
            game,
            examined: HashMap::new(),
            stored: HashSet::new(),
        }
    }

    /// The most moves that the computer needs, or the position where its win is not certain.
    fn computers_turn(&mut self, cube: Cube) -> Result<i32, Position> {
        let position = *self.game.last().unwrap();
        let analysis = self
            .engine
            .search(&self.game, at_depth(STANDARD_DEPTH, 0), &self.probe)
            .ok_or(position)?;
        // A win that the chooser has to search for would make a gap in the strategy look harmless.
        if analysis.value().score <= PROVED_WIN {
            return Err(position);
        }
        if matches!(
            analysis.value().proved,
            Some(Proved::Decided(Length::AtMost(_)))
        ) && cube.blocks() == 0
        {
            self.stored.insert(cube.canonical());
        }
        let moved = cube.play(analysis.best_move().index());
        let needed = 1 + if moved.is_lost() {
            0
        } else {
            self.after(analysis.best_move(), |this| this.opponents_turn(moved))?
        };
        if needed <= CERTAIN_WIN - analysis.value().score {
            Ok(needed)
        } else {
            Err(position)
        }
    }

    fn opponents_turn(&mut self, cube: Cube) -> Result<i32, Position> {
        if cube.wins() != 0 || cube.empty() == 0 {
            return Err(*self.game.last().unwrap());
        }
        if cube.blocks() != 0 {
            return self.try_replies(cube, cube.blocks());
        }
        let canonical = cube.canonical();
        if !self.examined.contains_key(&canonical) {
            let needed = self.try_replies(cube, cube.empty())?;
            self.examined.insert(canonical, needed);
        }
        Ok(self.examined[&canonical])
    }

    fn try_replies(&mut self, cube: Cube, replies: u64) -> Result<i32, Position> {
        cells(replies).try_fold(0, |longest, reply| {
            Ok(longest.max(self.after(Cell::from_index(reply), |this| {
                this.computers_turn(cube.play(reply))
            })?))
        })
    }

    fn after<T>(&mut self, cell: Cell, examine: impl FnOnce(&mut Self) -> T) -> T {
        self.game.push(self.game.last().unwrap().play(cell));
        let result = examine(self);
        self.game.pop();
        result
    }
}

#[test]
fn going_first_the_computer_beats_every_reply_and_needs_every_entry() {
    let mut examiner = Examiner::new(Strategy::embedded());
    if let Err(position) = examiner.computers_turn(Cube::default()) {
        panic!("the win is not certain in {position}");
    }
    assert_eq!(examiner.stored.len(), EMBEDDED.lines().count() - 1);
}

#[test]
fn the_proof_fails_where_an_entry_is_missing() {
    let lines: Vec<&str> = EMBEDDED.lines().collect();
    // Entries come in the order of their boards, so these lie early in the proof.
    for missing in [1, 2] {
        let text = [&lines[..missing], &lines[missing + 1..]]
            .concat()
            .join("\n");
        let failed = Examiner::new(text.parse().unwrap())
            .computers_turn(Cube::default())
            .unwrap_err();
        let position = lines[missing].split(' ').next().unwrap().parse().unwrap();
        assert_eq!(
            Cube::of(&failed).canonical(),
            Cube::of(&position).canonical()
        );
    }
}

#[test]
fn the_win_stays_certain_on_either_side_with_any_seed_and_through_forfeits() {
    let engine = Engine::new(Strategy::embedded());
    let probe = Probe::default();
    let mut openings = HashSet::new();
    for seed in 0..2000 {
        let computer = if seed % 2 == 0 { Side::X } else { Side::O };
        let mut game = vec![Position::EMPTY.with_side_to_move(computer)];
        while let Some(&position) = game.last().filter(|position| position.outcome().is_none()) {
            let lot = |count| Seed(seed).pick(game.len() as u64, count);
            let cube = Cube::of(&position);
            let replies = Vec::from_iter(cells(if cube.blocks() == 0 {
                cube.empty()
            } else {
                cube.blocks()
            }));
            game.push(if position.side_to_move() == computer {
                let analysis = engine
                    .search(
                        &game,
                        at_depth(STANDARD_DEPTH + seed as u32 % 3, seed),
                        &probe,
                    )
                    .unwrap();
                assert!(analysis.value().score > PROVED_WIN, "{game:?}");
                position.play(analysis.best_move())
            } else if cube.blocks() == 0 && lot(3) == 0 {
                position.pass()
            } else {
                position.play(Cell::from_index(replies[lot(replies.len())]))
            });
        }
        assert_eq!(game.last().unwrap().winning_line().unwrap().0, computer);
        openings.insert(game[1].empty_cells());
    }
    assert_eq!(openings.len(), 16);
}
