//! The games of one run: the one in progress, the one that `OL` brings back, and any position being set up.

use super::protocol::{GameId, Opening};
use crate::game::{
    Ending, FirstMoves, Game, MoveOf, Obeyed, Refusal, Reply, Rules, Seat, SetUp, Sides, Turn,
};
use crate::record::tags::Tags;
use crate::record::{Cursor, NodeId, Record};

pub struct Games<G: Game> {
    current: OpenGame<G::Position>,
    abandoned: Option<OpenGame<G::Position>>,
    begun: usize,
    /// The game in progress is untouched until this is finished.
    set_up: Option<G::SetUp>,
}

struct OpenGame<P: Rules> {
    /// Counts the games of the run.
    serial: usize,
    cursor: Cursor<P>,
    /// The person's side, until sides are chosen.
    person: Seat,
    /// Something was played or set up. A game that was only opened or read is not saved for `--resume`.
    is_worth_keeping: bool,
    /// A problem can be set again, so it displaces no real game, either for `OL` or for `--resume`.
    is_problem: bool,
}

impl<P: Rules> OpenGame<P> {
    fn new(serial: usize, cursor: Cursor<P>) -> Self {
        Self {
            serial,
            person: cursor.position().seat_to_move(),
            cursor,
            is_worth_keeping: false,
            is_problem: false,
        }
    }

    fn id(&self) -> GameId {
        GameId {
            serial: self.serial,
            line: self.cursor.line_number(),
        }
    }
}

impl<G: Game> Games<G> {
    pub fn new() -> Self {
        let current = OpenGame::new(0, Cursor::new(Record::new(G::Position::start())));
        Self {
            current,
            abandoned: None,
            begun: 0,
            set_up: None,
        }
    }

    pub fn cursor(&self) -> &Cursor<G::Position> {
        &self.current.cursor
    }

    /// For moving about in the game. Turns are made by [`Self::play`].
    pub fn cursor_mut(&mut self) -> &mut Cursor<G::Position> {
        &mut self.current.cursor
    }

    pub fn id(&self) -> GameId {
        self.current.id()
    }

    /// Tells this game from the others of the run.
    pub fn serial(&self) -> usize {
        self.current.serial
    }

    /// Whether this is the game in progress or the abandoned one, or a line of either.
    pub fn holds(&self, game: GameId) -> bool {
        // The next serial is that of a set-up.
        game.serial > self.begun
            || self
                .abandoned
                .iter()
                .chain([&self.current])
                .any(|open| open.serial == game.serial)
    }

    pub fn is_worth_keeping(&self) -> bool {
        self.current.is_worth_keeping && !self.current.is_problem
    }

    /// The tags of the line stood on. Setting one is work that could be lost.
    pub fn tags_mut(&mut self) -> &mut Tags {
        self.current.is_worth_keeping = true;
        self.current.cursor.tags_mut()
    }

    /// Whether this game was played here, and not just read in a file.
    pub fn is_own(&self, game: GameId) -> bool {
        let mut open = self.abandoned.iter().chain([&self.current]);
        open.find(|open| open.id() == game)
            .is_none_or(|open| open.cursor.is_own_line())
    }

    /// The game in progress as `SA` would save it, or the one before if this has not begun. Then any edited set-up.
    pub fn last_played(&self) -> Vec<(GameId, Record<G::Position>)> {
        let game = self
            .abandoned
            .as_ref()
            .filter(|_| self.cursor().is_blank())
            .unwrap_or(&self.current);
        let edited = self
            .edited_set_up()
            .map(|(id, position)| (id, Record::new(position)));
        let played = (edited.is_none() || !game.cursor.is_blank())
            .then(|| (game.id(), game.cursor.to_record()));
        played.into_iter().chain(edited).collect()
    }

    /// A set-up that is edited in place is whole at every step, so it is kept as the game that it will become.
    pub fn edited_set_up(&self) -> Option<(GameId, G::Position)> {
        let edited = self.set_up.as_ref()?.position();
        let before = self.cursor().position();
        let is_changed = !G::SetUp::ASKS_FOR_LISTS && edited != *before && edited != before.pass();
        is_changed.then_some((
            GameId {
                serial: self.begun + 1,
                line: 0,
            },
            edited,
        ))
    }

    /// Whoever is reading a game has the side to move, so that the computer never spoils a problem.
    pub fn person(&self) -> Seat {
        if self.cursor().is_browsing() {
            self.cursor().position().seat_to_move()
        } else {
            self.current.person
        }
    }

    pub fn begin_problem(&mut self, start: G::Position, solver: Seat) {
        self.begin(Cursor::new(Record::new(start)));
        self.current.person = solver;
        self.current.is_problem = true;
    }

    /// Makes a problem an ordinary game.
    pub fn end_problem(&mut self) {
        self.current.is_problem = false;
    }

    pub fn play(&mut self, turn: Turn<MoveOf<G>>) {
        self.before_a_turn();
        self.current.cursor.play(turn);
    }

    pub fn end(&mut self, ending: Ending) {
        self.before_a_turn();
        self.current.cursor.end(ending);
    }

    fn before_a_turn(&mut self) {
        self.current.person = self.person();
        self.current.is_worth_keeping = true;
    }

    /// Begins the game that the run opens with, or a ballot.
    pub fn open(&mut self, opening: Opening<G::Position>) {
        let is_resumed = matches!(opening, Opening::Resumed(..));
        let is_ballot = matches!(opening, Opening::Moves(_));
        self.begin(match opening {
            Opening::Position(position) => Cursor::new(Record::new(position)),
            Opening::Moves(FirstMoves {
                moves,
                tag: (name, value),
                ..
            }) => {
                let mut record = Record::new(G::Position::start());
                record.tags.set(name, &value);
                moves.into_iter().fold(NodeId::ROOT, |node, chosen| {
                    record.tree.add(node, Turn::Move(chosen))
                });
                Cursor::new(record)
            }
            Opening::Loaded(record) => Cursor::loaded(record),
            Opening::Resumed(record, place) => Cursor::resumed(record, place),
        });
        self.current.is_worth_keeping = is_resumed;
        if is_ballot {
            self.current.person = self.cursor().positions()[0].seat_to_move();
        }
    }

    /// Abandons the game in progress for another. The person has the side to move.
    pub fn begin(&mut self, cursor: Cursor<G::Position>) {
        // An edited set-up too can be brought back.
        let edited = self.edited_set_up();
        self.set_up = None;
        if let Some((_, edited)) = edited {
            self.begin_at(edited);
        }
        self.begun += 1;
        let left = std::mem::replace(&mut self.current, OpenGame::new(self.begun, cursor));
        let would_displace_a_game = left.is_problem && self.abandoned.is_some();
        if !left.cursor.is_blank() && !would_displace_a_game {
            self.abandoned = Some(left);
        }
    }

    /// From a position that was set up by hand, which is work that could be lost.
    pub fn begin_at(&mut self, position: G::Position) {
        self.begin(Cursor::new(Record::new(position)));
        self.current.is_worth_keeping = !self.cursor().is_blank();
    }

    /// Whether a game was left for a new one in which the person has yet to move.
    pub fn has_just_abandoned(&self, computer: Sides) -> bool {
        let cursor = self.cursor();
        let computer_opened = computer == Sides::Only(Seat::First) && cursor.turns_in_line() == 1;
        (cursor.is_blank() || computer_opened)
            && self
                .abandoned
                .as_ref()
                .is_some_and(|old| !old.cursor.is_blank())
    }

    pub fn swap_with_abandoned(&mut self) -> Obeyed {
        let abandoned = self
            .abandoned
            .as_mut()
            .ok_or_else(|| Reply::What.because("no game has been abandoned"))?;
        std::mem::swap(&mut self.current, abandoned);
        self.end_problem();
        Ok(())
    }

    pub fn set_up(&self) -> Option<&G::SetUp> {
        self.set_up.as_ref()
    }

    pub fn asks_for_list(&self) -> bool {
        self.set_up.is_some() && G::SetUp::ASKS_FOR_LISTS
    }

    pub fn begin_set_up(&mut self, set_up: G::SetUp) {
        self.set_up = Some(set_up);
    }

    /// Gives the set-up one answer, and says whether it was the last.
    pub fn answer_set_up(&mut self, text: &str) -> Result<bool, Refusal> {
        self.set_up
            .as_mut()
            .map_or(Ok(false), |set_up| set_up.enter(text))
    }

    /// Begins a game from the set-up, and says whether there was one.
    pub fn finish_set_up(&mut self) -> bool {
        self.set_up
            .take()
            .map(|set_up| self.begin_at(set_up.position()))
            .is_some()
    }

    /// Says whether there was one.
    pub fn drop_set_up(&mut self) -> bool {
        self.set_up.take().is_some()
    }

    /// The set-up so far, or else the game's position.
    pub fn shown_position(&self) -> G::Position {
        self.set_up
            .as_ref()
            .map_or(*self.cursor().position(), SetUp::position)
    }
}
