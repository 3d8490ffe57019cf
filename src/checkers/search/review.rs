//! The tournament engine as an adviser, for reviewing a game.
//!
//! In play the search takes any repetition for a draw, which would make a blunder of every shuffle in a won ending. So
//! here it is shown each position without the game before it, and its values are those of the tables. The rules' own
//! draws count where the game ends on one.

use super::tournament::score::TABLE_WIN;
use super::tournament::{Budget, Engine};
use crate::checkers::{Move, Position, draw_by_rule, endgame, since_progress};
use crate::game::{Ending, Outcome, Rules, Seat};
use crate::record::review::{Adviser, capped};
use crate::search::{Length, Line, Probe, Proved, Value};

/// A search that rates the game's own move this far above what it led to has missed something.
const SURPRISE: i32 = 20;
/// A surprised search is run again with this many times the work, or this many more plies.
const MORE_WORK: u32 = 4;
const MORE_PLIES: u32 = 3;

/// Each game needs a new one, so that its review does not depend on the games before it.
pub struct Reviewer {
    pub engine: Engine,
    /// For each position.
    pub budget: Budget,
}

impl Reviewer {
    /// The budget for each position, unless another is asked for.
    pub const NODES: u64 = 150_000;

    fn search(&mut self, position: Position, budget: Budget) -> Line<Move> {
        let Some(analysis) =
            self.engine
                .search(&[position], budget.scoring_forced_move(), &Probe::default())
        else {
            // With no legal move, the side to move has lost.
            return Line::at_end(Outcome::Win(Seat::Second), Seat::First);
        };
        let line = analysis.best_line().clone();
        // Where a table has no distances, a short search may settle for a repetition.
        let value = match self.engine.tables().probe(&position) {
            _ if line.value.is_decided() => line.value,
            Some(endgame::Value::Win(_)) => Value::decided(TABLE_WIN, Length::Unknown),
            Some(endgame::Value::Loss(_)) => Value::decided(-TABLE_WIN, Length::Unknown),
            _ => line.value,
        };
        Line { value, ..line }
    }

    fn advise_at_end(&mut self, game: &[Position]) -> Line<Move> {
        let advice = self.search(game[game.len() - 1], self.budget);
        let is_drawn = match draw_by_rule(game) {
            // Only the length of a win can tell which of forty idle moves was one too many.
            Some(Ending::FortyMoves) => matches!(
                advice.value.proved,
                Some(Proved::Decided(Length::Exactly(_)))
            ),
            other => other.is_some(),
        };
        if is_drawn {
            Line::at_end(Outcome::Draw, Seat::First)
        } else {
            advice
        }
    }

    fn advise_against(&mut self, position: Position, played: &Line<Move>) -> Line<Move> {
        let advice = self.search(position, self.budget);
        if advice.moves.first() != played.moves.first()
            || capped(advice.value) - capped(played.value) < SURPRISE
        {
            return advice;
        }
        let Budget {
            depth, nodes, time, ..
        } = self.budget;
        let larger = Budget {
            depth: depth.map(|depth| depth + MORE_PLIES),
            nodes: nodes.map(|nodes| nodes * u64::from(MORE_WORK)),
            time: time.map(|time| time * MORE_WORK),
            ..self.budget
        };
        self.search(position, larger)
    }

    /// Whether the other side could claim a draw before this line, carried on by the tables, made any progress.
    fn allows_claim(&mut self, game: &[Position], line: &[Move]) -> bool {
        let mut game = since_progress(game).to_vec();
        let mut line = line.iter().copied();
        let mut position = game[game.len() - 1];
        let mover = position.seat_to_move();
        while let Some(next) = line.next().or_else(|| self.move_by_distance(position)) {
            position = position.play(next);
            game.push(position);
            if since_progress(&game).len() == 1 {
                return false;
            }
            let draws =
                |reply| draw_by_rule(&[&game[..], &[position.play(reply)]].concat()).is_some();
            let can_reply = position.seat_to_move() != mover;
            if draw_by_rule(&game).is_some()
                || (can_reply && position.legal_moves().into_iter().any(draws))
            {
                return true;
            }
        }
        false
    }

    fn move_by_distance(&mut self, position: Position) -> Option<Move> {
        use endgame::Value::{Loss, Win};
        let has_distance = matches!(
            self.engine.tables().probe(&position),
            Some(Win(Some(_)) | Loss(Some(_)))
        );
        has_distance.then(|| self.search(position, self.budget).moves.first().copied())?
    }
}

impl Adviser<Position> for Reviewer {
    fn advise(&mut self, game: &[Position], played: Option<&Line<Move>>) -> Line<Move> {
        let Some(played) = played else {
            return self.advise_at_end(game);
        };
        let position = game[game.len() - 1];
        if position.legal_moves().len() == 1 {
            return played.clone();
        }
        let advice = self.advise_against(position, played);
        // If the better move comes too late as well, the win went earlier.
        let is_too_late = played.value == Value::DRAWN
            && advice.value.score > 0
            && self.allows_claim(game, &advice.moves);
        if is_too_late { played.clone() } else { advice }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::checkers::QUIET_PLY_LIMIT;
    use crate::checkers::endgame::Tables;
    use crate::checkers::search::tournament::Weights;
    use crate::game::Turn;
    use crate::record::pdn::testing::read_one;
    use crate::record::review::Review;
    use crate::record::{NodeId, Record};
    use crate::testing::seeded;

    const TWO_KINGS_TO_ONE: &str = "B:WK29:BK18,K23";

    fn review(record: Record<Position>) -> Review<Position> {
        let mut engine = Engine::new(Weights::embedded());
        engine.use_tables(Tables::built_in());
        Review::of(
            record,
            &mut Reviewer {
                engine,
                budget: Budget::depth(4),
            },
            |_| true,
        )
        .unwrap()
    }

    fn record_of(game: &[Position]) -> Record<Position> {
        let mut record = Record::new(game[0]);
        let mut node = NodeId::ROOT;
        for pair in game.windows(2) {
            let played = pair[0]
                .legal_moves()
                .into_iter()
                .find(|&legal| pair[0].play(legal) == pair[1]);
            node = record.tree.add(node, Turn::Move(played.unwrap()));
        }
        record
    }

    fn verdicts(review: &Review<Position>) -> Vec<(Seat, &'static str)> {
        let marked = |turn: crate::record::review::Judgement<Position>| {
            Some((turn.position.seat_to_move(), turn.verdict()?.words))
        };
        review.judgements().filter_map(marked).collect()
    }

    /// 1 for a win, 0 for a draw and -1 for a loss.
    fn by_tables(position: &Position) -> i32 {
        match Tables::built_in().probe(position).unwrap() {
            endgame::Value::Win(_) => 1,
            endgame::Value::Draw => 0,
            endgame::Value::Loss(_) => -1,
        }
    }

    #[test]
    fn a_third_occurrence_lets_a_win_slip_only_if_the_game_ends_there() {
        let shuffle = "23-27 29-25 27-23 25-29 ";
        let judged = |moves: String| {
            verdicts(&review(
                read_one(&format!("[FEN \"{TWO_KINGS_TO_ONE}\"] {moves}")).unwrap(),
            ))
        };
        assert_eq!(judged(shuffle.to_owned()), []);
        assert_eq!(
            judged(shuffle.repeat(2)),
            [(Seat::First, "lets a forced win slip")]
        );
        assert_eq!(judged(shuffle.repeat(2) + "23-26"), []);
    }

    #[test]
    fn forty_idle_moves_blame_one_whose_better_move_was_still_in_time() {
        let mut game: Vec<Position> = vec![TWO_KINGS_TO_ONE.parse().unwrap()];
        while game.len() <= QUIET_PLY_LIMIT {
            let last = game[game.len() - 1];
            let idle = |next: &Position| !next.has_jump() && by_tables(next) == -by_tables(&last);
            let slowest = |next: &Position| {
                (
                    game.iter().filter(|seen| *seen == next).count(),
                    next.pass().has_jump(),
                )
            };
            let next = last
                .legal_moves()
                .into_iter()
                .map(|legal| last.play(legal))
                .filter(idle)
                .min_by_key(slowest);
            game.push(next.unwrap());
        }
        assert_eq!(draw_by_rule(&game), Some(Ending::FortyMoves));
        let review = review(record_of(&game));
        assert_eq!(verdicts(&review), [(Seat::First, "lets a forced win slip")]);
        let blamed = review.turning_point().unwrap();
        let Some(endgame::Value::Win(Some(plies))) = Tables::built_in().probe(&blamed.position)
        else {
            panic!()
        };
        // The win ends with the jump, which is progress.
        assert!(
            blamed.turns_before + usize::from(plies) <= QUIET_PLY_LIMIT,
            "{}",
            blamed.turns_before
        );
    }

    proptest! {
            #![proptest_config(seeded(40))]

            /// Half of the moves go back to an earlier position if they can, so the games are full of repetitions.
            #[test]
            fn no_verdict_contradicts_the_tables(
                start in select(&[TWO_KINGS_TO_ONE, "W:WK27,K23:BK28,12", "B:WK1,K5:BK28,K32", "W:WK15:BK1,K3,K4"][..]),
                choices in vec((any::<Index>(), any::<bool>()), 1..100),
            ) {
                let mut game: Vec<Position> = vec![start.parse().unwrap()];
                for (choice, repeats) in choices {
                    let last = game[game.len() - 1];
                    let mut next: Vec<Position> = last.legal_moves().into_iter().map(|legal| last.play(legal)).collect();
                    if repeats && next.iter().any(|position| game.contains(position)) {
                        next.retain(|position| game.contains(position));
                    }
                    game.extend((!next.is_empty()).then(|| *choice.get(&next)));
                }
                while draw_by_rule(&game).is_some() {
                    game.pop();
                }
                for (turn, after) in review(record_of(&game)).judgements().zip(&game[1..]) {
    let before = by_tables(&turn.position);
    let after = -by_tables(after);
                    prop_assert_eq!((turn.verdict().is_some(), turn.value.score.signum()), (after < before, after));
                    prop_assert_eq!(-by_tables(&turn.position.play(turn.advice.moves[0])), before);
                }
            }
        }
}
