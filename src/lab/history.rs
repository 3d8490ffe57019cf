//! A long history of checkers, for timing the start of the program with it.

use time::Duration;

use super::rng::Rng;
use crate::checkers::Position;
use crate::game::{Rules, Seat, Theme, Turn};
use crate::record::Recorded;
use crate::record::history::{
    GameResult, Grade, HEADER, HistoryEntry, PlayedGame, Practice, ScoredGame,
};
use crate::search::Effort;
use crate::store::roster;

const DAYS: i64 = 3_653;
const GAMES_A_DAY: usize = 2;
const PLIES: usize = 60;
const MISTAKES_A_GAME: usize = 3;
const TRIES_A_DAY: usize = 20;
/// A try is at one of this many latest mistakes, and misses once in so many.
const RECENT: usize = 300;
const MISS_ODDS: usize = 8;

/// Ten years of games and training, every day up to today. The games are of random moves.
pub fn ten_years() -> String {
    let mut rng = Rng::new(0, 0);
    let mut text = format!("{HEADER}\n");
    let mut mistakes = Vec::new();
    for days_ago in (0..DAYS).rev() {
        let mut entries = Vec::new();
        for _ in 0..GAMES_A_DAY {
            let (game, positions) = random_game(&mut rng);
            let scored = ScoredGame {
                result: GameResult::ALL[rng.below(GameResult::ALL.len())],
                strength: Effort::Level(5),
            };
            let id = game.id();
            entries.extend([HistoryEntry::Game(scored, game), HistoryEntry::Reviewed(id)]);
            for _ in 0..MISTAKES_A_GAME {
                let position = positions[rng.below(positions.len())];
                mistakes.push(position);
                entries.push(HistoryEntry::Erred(position));
                entries.push(HistoryEntry::Overlooked(position, Theme::Piece));
            }
        }
        let recent = &mistakes[mistakes.len().saturating_sub(RECENT)..];
        for _ in 0..TRIES_A_DAY {
            let practice = Practice::Mistake(recent[rng.below(recent.len())]);
            let is_missed = rng.one_in(MISS_ODDS);
            let grade = if is_missed {
                Grade::Missed
            } else {
                Grade::Known
            };
            entries.push(HistoryEntry::Tried(practice, grade));
        }
        let day = roster::local_date() - Duration::days(days_ago);
        for entry in entries {
            text += &entry.line(day, Position::EXTENSION);
        }
    }
    text
}

/// With the position before each turn.
fn random_game(rng: &mut Rng) -> (PlayedGame<Position>, Vec<Position>) {
    let mut game = PlayedGame {
        person: Seat::First,
        start: Position::start(),
        turns: Vec::new(),
    };
    let mut positions = Vec::new();
    let mut position = game.start;
    while game.turns.len() < PLIES && position.outcome().is_none() {
        let moves = position.legal_moves();
        let chosen = moves[rng.below(moves.len())];
        positions.push(position);
        game.turns.push(Turn::Move(chosen));
        position = position.play(chosen);
    }
    (game, positions)
}
