//! What the dialogue adds to the history: the results of games against the computer, and the mistakes in them.

use super::effects::Effect;
use super::state::State;
use crate::game::{Game, Sides};
use crate::record::Origin;
use crate::record::history::{GameResult, HistoryEntry, PlayedGame, ScoredGame};
use crate::record::judge::Review;
use crate::record::tags::Player;

/// No more of one game's mistakes come back than `PM` tells of, so that training stays short.
const MISTAKES_KEPT: usize = 3;

impl<G: Game> State<G> {
    pub fn remember(&mut self, entry: HistoryEntry<G::Position>) {
        self.out.push(Effect::Remember(vec![entry]));
    }

    /// To be called before a turn that goes on with the game.
    pub(super) fn count_turn(&mut self, player: &Player) {
        let seat = self.seat_to_move();
        let Some(contest) = self.games.contest_mut() else {
            return;
        };
        match player {
            Player::Person => contest.count_persons_turn(seat),
            Player::Computer(_) => contest.count_computers_turn(seat, self.opponent.limits.effort),
        }
    }

    /// A game counts once, when it first ends, if the person had one side and the computer the other throughout.
    pub(super) fn remember_result(&mut self) {
        let game = self.game();
        let Some(outcome) = game.cursor().outcome() else {
            return;
        };
        if !game.is_on_main_line() {
            return;
        }
        let is_played = game.origin() != Origin::Loaded && self.activity.exercise().is_none();
        let Some(contest) = self.games.contest_mut().take().filter(|_| is_played) else {
            return;
        };
        let Sides::Only(computer) = self.computer() else {
            return;
        };
        let Some(strength) = contest.strength(computer, self.opponent.limits.effort) else {
            return;
        };
        let result = GameResult::of(outcome, !computer);
        let played = PlayedGame::of(self.game().record(), !computer);
        self.remember(HistoryEntry::Game(ScoredGame { result, strength }, played));
    }

    /// `students` are the sides that the review is for. Only where that is one side is it known to be the person's.
    pub fn remember_mistakes(&mut self, review: &Review<G::Position>, students: Sides) {
        let Sides::Only(person) = students else {
            return;
        };
        let mut entries = Vec::new();
        for turn in review.lessons(students).into_iter().take(MISTAKES_KEPT) {
            let judgement = &review.judgements()[turn];
            // Where every move may lose, there may be nothing to mend.
            if !judgement.is_mistake() {
                continue;
            }
            entries.push(HistoryEntry::Erred(judgement.position));
            if let Some(theme) = judgement.explanation().theme {
                entries.push(HistoryEntry::Overlooked(judgement.position, theme));
            }
        }
        entries.push(HistoryEntry::Reviewed(
            PlayedGame::of(&review.record, person).id(),
        ));
        self.out.push(Effect::Remember(entries));
    }
}
