//! The games of one run: the one in progress, the one that `OL` brings back, and the one that `--save` keeps.

use std::collections::VecDeque;

use super::contest::Contest;
use super::effects::{Effect, GameToSave, Outbox};
use super::protocol::GameId;
use crate::game::{Rules, Seat};
use crate::record::{OpenGame, Origin};

/// Each `CUT` keeps a copy of the game, so only this many can be undone in a row.
const MOST_CUTS: usize = 100;

pub struct Games<P: Rules> {
    current: Held<P>,
    old: Option<Held<P>>,
    /// Where that is a copy from before a `CUT`: the copies that `OL` comes to after it.
    more_copies: VecDeque<Held<P>>,
    /// The game that was changed last, once it is neither of those.
    shelved: Option<Held<P>>,
    changed_last: Option<GameId>,
    next_id: GameId,
}

#[derive(Clone)]
struct Held<P: Rules> {
    id: GameId,
    game: OpenGame<P>,
    /// The person's side, until sides are chosen. Whoever is only reading a game has none.
    person: Option<Seat>,
    worth: Worth,
    /// None once the game has ended, since it counts only once.
    contest: Option<Contest>,
}

/// What would be lost with a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Worth {
    /// It can be set again, so it displaces no other game, even for `OL`.
    Exercise,
    /// It is as it was opened.
    Opened,
    /// A move was made in it, or something was typed into it.
    Changed,
}

impl<P: Rules> Held<P> {
    fn to_save(&self) -> GameToSave<P> {
        GameToSave {
            id: self.id,
            record: self.game.to_record(),
            is_own: self.game.origin() != Origin::Loaded,
        }
    }
}

impl<P: Rules> Games<P> {
    pub fn new() -> Self {
        let current = Held {
            id: GameId(0),
            game: OpenGame::starting_at(P::start()),
            person: None,
            worth: Worth::Opened,
            contest: None,
        };
        Self {
            current,
            old: None,
            more_copies: VecDeque::new(),
            shelved: None,
            changed_last: None,
            next_id: GameId(1),
        }
    }

    pub fn current(&self) -> &OpenGame<P> {
        &self.current.game
    }

    /// Whoever changes what would be saved also calls [`Self::note_change`].
    pub fn current_mut(&mut self) -> &mut OpenGame<P> {
        &mut self.current.game
    }

    pub fn contest_mut(&mut self) -> &mut Option<Contest> {
        &mut self.current.contest
    }

    pub fn old(&self) -> Option<&OpenGame<P>> {
        self.old.as_ref().map(|old| &old.game)
    }

    pub fn id(&self) -> GameId {
        self.current.id
    }

    /// Whether no game has begun but the one that the run opened with.
    pub fn is_first(&self) -> bool {
        self.next_id == GameId(2)
    }

    /// The id that the next game to begin will have.
    pub fn next_id(&self) -> GameId {
        self.next_id
    }

    /// Whether the person has only read the game in progress, and has made no move since.
    pub fn is_only_read(&self) -> bool {
        self.current.person.is_none()
    }

    /// Whoever is reading a game has the side to move, so that the computer never spoils a problem.
    pub fn person(&self) -> Seat {
        let to_move = self.current().cursor().position().seat_to_move();
        self.current.person.unwrap_or(to_move)
    }

    pub fn set_person(&mut self, person: Option<Seat>) {
        self.current.person = person;
    }

    /// Makes the game in progress the one that `--save` and `--resume` keep, unless it is an exercise.
    pub fn note_change(&mut self, out: &mut Outbox<P>) {
        if self.current.worth == Worth::Exercise {
            return;
        }
        self.current.worth = Worth::Changed;
        self.changed_last = Some(self.current.id);
        if let Some(shelved) = self.shelved.take() {
            out.push(Effect::Close(shelved.to_save()));
        }
    }

    /// Makes an exercise's game an ordinary one.
    pub fn end_exercise(&mut self) {
        if self.current.worth == Worth::Exercise {
            self.current.worth = Worth::Opened;
        }
    }

    /// Abandons the game in progress for another.
    pub fn begin(
        &mut self,
        game: OpenGame<P>,
        person: Option<Seat>,
        worth: Worth,
        out: &mut Outbox<P>,
    ) {
        let id = self.next_id;
        self.next_id.0 += 1;
        let is_open = game.record().outcome().is_none();
        let left = std::mem::replace(
            &mut self.current,
            Held {
                id,
                game,
                person,
                worth,
                contest: is_open.then(Contest::default),
            },
        );
        let would_displace_a_game = left.worth == Worth::Exercise && self.old.is_some();
        let out_of_reach = if left.game.is_blank() || would_displace_a_game {
            Some(left)
        } else {
            self.more_copies.clear();
            self.old.replace(left)
        };
        if let Some(held) = out_of_reach {
            self.let_go(held, out);
        }
        if worth == Worth::Changed {
            self.note_change(out);
        }
    }

    /// Lets `OL` bring the game in progress back as it is now. The copy has the same id, and so the same saves.
    pub fn keep_copy_as_old(&mut self, out: &mut Outbox<P>) {
        self.note_change(out);
        let Some(held) = self.old.replace(self.current.clone()) else {
            return;
        };
        if held.id == self.current.id {
            self.more_copies.push_front(held);
            self.more_copies.truncate(MOST_CUTS - 1);
        } else {
            self.more_copies.clear();
            self.let_go(held, out);
        }
    }

    /// For a game that `OL` no longer reaches.
    fn let_go(&mut self, held: Held<P>, out: &mut Outbox<P>) {
        if self.all().any(|copy| copy.id == held.id) {
            return;
        }
        if Some(held.id) == self.changed_last {
            self.shelved = Some(held);
        } else if held.worth == Worth::Changed {
            out.push(Effect::Close(held.to_save()));
        }
    }

    /// Says whether there was an old game.
    pub fn swap_with_old(&mut self, out: &mut Outbox<P>) -> bool {
        let Some(old) = &mut self.old else {
            return false;
        };
        std::mem::swap(&mut self.current, old);
        if old.id == self.current.id
            && let Some(next) = self.more_copies.pop_front()
        {
            self.more_copies.push_back(std::mem::replace(old, next));
        }
        self.end_exercise();
        if self.current.worth == Worth::Changed {
            self.note_change(out);
        }
        true
    }

    /// Whether the game in progress is the one that `--resume` is to bring back.
    pub fn is_changed_last(&self) -> bool {
        self.changed_last == Some(self.current.id)
    }

    pub fn current_to_save(&self) -> GameToSave<P> {
        self.current.to_save()
    }

    /// The game that was changed last, or else what was opened. None if that is only an empty board.
    pub fn last_to_save(&self) -> Option<GameToSave<P>> {
        let changed = self.all().find(|held| Some(held.id) == self.changed_last);
        let opened = self
            .all()
            .find(|held| held.worth == Worth::Opened && !held.game.is_blank());
        let exercise = self.all().find(|held| held.worth == Worth::Exercise);
        changed.or(opened).or(exercise).map(Held::to_save)
    }

    /// Each game that was changed, and has not been closed.
    pub fn changed_games(&self) -> Vec<GameToSave<P>> {
        let changed = self.all().filter(|held| held.worth == Worth::Changed);
        let mut games: Vec<_> = changed.map(Held::to_save).collect();
        games.dedup_by_key(|game| game.id);
        games
    }

    fn all(&self) -> impl Iterator<Item = &Held<P>> {
        [&self.current]
            .into_iter()
            .chain(&self.old)
            .chain(&self.shelved)
    }
}
