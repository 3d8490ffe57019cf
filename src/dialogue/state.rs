//! The parts of a running game's state, what they show together, and the beginning of a game.

use std::sync::Arc;

use super::activity::Activity;
use super::effects::{GameToSave, Outbox};
use super::games::{Games, Worth};
use super::opponent::Opponent;
use super::panel::Panel;
use super::protocol::{Beginning, Exit, Output, Settings};
use super::study::Study;
use super::thinking::{SearchId, Task};
use crate::game::{
    FirstMoves, Game, Obeyed, Picture, Rules, Seat, SetUp, Sides, TimeControl, Turn,
};
use crate::panel::SwitchRegister;
use crate::record::clocks::Clocks;
use crate::record::tags::Player;
use crate::record::{Cursor, NodeId, OpenGame, Record};
use crate::search::Engine;

pub const GAME_OVER_PROMPT: &str = "GAME OVER: ";
pub const HALTED_PROMPT: &str = "HALTED: ";
pub const DEPTH_PROMPT: &str = "DEPTH: ";

pub struct State<G: Game> {
    pub settings: Settings,
    pub mode: Mode<G>,
    pub activity: Activity<G>,
    pub games: Games<G::Position>,
    pub opponent: Opponent<G::Position>,
    /// What the clocks of each new game are set to.
    pub time_control: Option<TimeControl>,
    pub panel: Panel,
    pub study: Study<G>,
    pub out: Outbox<G::Position>,
    pub(super) latest_search: SearchId,
}

/// What the dialogue is waiting for.
pub enum Mode<G: Game> {
    /// A move or a command.
    Prompting,
    Halted,
    AskingDepth,
    Thinking(Task<G>),
    Left(Exit),
}

/// The prompt at a place in a game.
pub fn prompt_at<G: Game>(cursor: &Cursor<G::Position>) -> String {
    if cursor.is_over() {
        return GAME_OVER_PROMPT.to_owned();
    }
    let side = G::INFO.side_name(cursor.position().seat_to_move());
    format!("{:o} {side}: ", cursor.turns_played() + 1)
}

impl<G: Game> State<G> {
    pub fn new(
        engine: Arc<dyn Engine<G::Position>>,
        settings: Settings,
        opening: Beginning<G::Position>,
    ) -> Self {
        let mut state = Self {
            settings,
            mode: Mode::Prompting,
            activity: Activity::Playing,
            games: Games::new(),
            opponent: Opponent::new(engine, &settings),
            time_control: settings.clock,
            panel: Panel::new(G::INFO),
            study: Study::new(),
            out: Outbox::new(),
            latest_search: SearchId::default(),
        };
        state.open(opening);
        state.set_switches(settings.switches);
        if settings.music {
            state.panel.set_music(true);
        }
        state.panel.set_vintage(settings.vintage);
        state
    }

    pub fn game(&self) -> &OpenGame<G::Position> {
        self.games.current()
    }

    /// For a change that would be lost if the game were not kept, such as a tag or a comment.
    pub fn change_game(&mut self) -> &mut OpenGame<G::Position> {
        self.games.note_change(&mut self.out);
        self.games.current_mut()
    }

    pub fn cursor(&self) -> &Cursor<G::Position> {
        self.game().cursor()
    }

    pub fn seat_to_move(&self) -> Seat {
        self.cursor().position().seat_to_move()
    }

    /// The set-up so far, or else the game's position.
    pub fn shown_position(&self) -> G::Position {
        match self.activity.set_up() {
            Some(set_up) => set_up.position(),
            None => *self.cursor().position(),
        }
    }

    /// Whether the prompt asks for a list of squares. A blank line is then an answer, and a command is not.
    pub fn asks_for_list(&self) -> bool {
        self.activity.set_up().is_some() && G::SetUp::ASKS_FOR_LISTS
    }

    /// A set-up that is edited in place is whole at every step, so it is kept as the game that it will become.
    pub fn edited_set_up(&self) -> Option<G::Position> {
        let edited = self.activity.set_up()?.position();
        let before = self.cursor().position();
        let is_changed = edited != *before && edited != before.pass();
        (is_changed && !G::SetUp::ASKS_FOR_LISTS).then_some(edited)
    }

    pub fn computer(&self) -> Sides {
        match self
            .activity
            .exercise()
            .and_then(|exercise| exercise.defender())
        {
            Some(defender) => Sides::Only(defender),
            None => self.opponent.sides(self.games.person()),
        }
    }

    /// Whether the computer has no side yet, but will answer whichever the person moves for in the game being read.
    pub fn is_side_undecided(&self) -> bool {
        self.games.is_only_read() && !self.opponent.has_chosen_sides()
    }

    pub fn give(&mut self, sides: Sides) {
        self.opponent.give(sides);
        self.activity.follow_choice_of_sides();
        self.games.end_exercise();
    }

    /// As a record names it.
    pub fn computer_as_player(&self) -> Player {
        self.opponent.as_player(self.game().clocks.is_some())
    }

    /// In one's own game, names each side that has yet to move after whoever has it now.
    pub fn with_players(&self, mut game: GameToSave<G::Position>) -> GameToSave<G::Position> {
        for seat in [Seat::First, Seat::Second] {
            let player = if self.computer().includes(seat) {
                self.computer_as_player()
            } else {
                Player::Person
            };
            if game.is_own && game.record.tags.player(seat).is_none() {
                game.record.tags.credit(seat, &player);
            }
        }
        game
    }

    /// The prompt that is pending, or that the computer's move will follow.
    pub fn prompt(&self) -> String {
        match (&self.mode, self.activity.set_up()) {
            (Mode::Halted, _) => HALTED_PROMPT.to_owned(),
            (Mode::AskingDepth, _) => DEPTH_PROMPT.to_owned(),
            (_, Some(set_up)) => set_up.prompt().to_owned(),
            (_, None) => prompt_at::<G>(self.cursor()),
        }
    }

    pub fn picture(&self) -> Picture {
        if let Some(frozen) = self.panel.frozen_picture() {
            return frozen.clone();
        }
        match self.activity.set_up() {
            Some(set_up) => G::picture(&set_up.position(), std::iter::empty(), &[]),
            None => G::picture(
                self.cursor().position(),
                self.game().turns_so_far().rev(),
                &self.panel.held,
            ),
        }
    }

    pub fn set_switches(&mut self, switches: SwitchRegister) {
        self.panel.set_switches(switches, self.picture());
    }

    pub fn print_board(&mut self) {
        for line in G::board(&self.shown_position(), self.settings.upper_case) {
            self.out.emit(Output::BoardLine(line));
        }
    }

    /// Shows what was written about the position reached.
    pub fn tell_comments(&mut self) {
        let node = &self.game().tree()[self.cursor().node()];
        let comments = node.comments().collect::<Vec<_>>().join(" ");
        if !comments.is_empty() {
            self.out.remark(comments);
        }
    }

    /// To be called when the game or the place in it may have changed.
    pub fn follow_cursor(&mut self) {
        self.study.follow(self.games.id(), self.cursor().node());
    }

    pub fn leave(&mut self, exit: Exit) -> Obeyed {
        self.mode = Mode::Left(exit);
        Ok(())
    }
}

/// Beginning a game.
impl<G: Game> State<G> {
    /// Abandons the game in progress for another. `person` is as [`Games::set_person`] takes it.
    pub fn begin(&mut self, game: OpenGame<G::Position>, person: Option<Seat>, worth: Worth) {
        // An edited set-up too can be brought back.
        if let Some(edited) = self.edited_set_up() {
            let set_up = OpenGame::starting_at(edited);
            self.games.begin(
                set_up,
                Some(edited.seat_to_move()),
                Worth::Changed,
                &mut self.out,
            );
        }
        self.games.begin(game, person, worth, &mut self.out);
        // A resumed game has its own clocks, unless others were asked for.
        let own_control = self.game().clocks.as_ref().map(Clocks::control);
        if own_control != self.time_control {
            self.set_clocks(self.time_control);
        }
        self.take_up_game();
    }

    /// The person has the side to move.
    pub fn begin_at(&mut self, position: G::Position, worth: Worth) {
        self.begin(
            OpenGame::starting_at(position),
            Some(position.seat_to_move()),
            worth,
        );
    }

    /// From a position that was set up by hand, which is work that could be lost.
    pub fn begin_from_set_up(&mut self, position: G::Position) {
        let is_usual = position == G::Position::start();
        self.begin_at(
            position,
            if is_usual {
                Worth::Opened
            } else {
                Worth::Changed
            },
        );
        self.type_result();
    }

    pub fn begin_loaded(&mut self, record: Record<G::Position>) {
        self.begin(OpenGame::loaded(record), None, Worth::Opened);
    }

    pub fn begin_after(&mut self, first_moves: &FirstMoves<G::Position>) {
        let mut record = Record::new(first_moves.start);
        let (name, value) = &first_moves.tag;
        record.tags.set(name, value);
        let mut node = NodeId::ROOT;
        for &chosen in &first_moves.moves {
            node = record.tree.add(node, Turn::Move(chosen));
        }
        let person = record.start().seat_to_move();
        self.begin(OpenGame::new(record), Some(person), Worth::Opened);
    }

    /// To be called when another game has become the one in progress. In the middle of a line, it is being read.
    pub fn take_up_game(&mut self) {
        self.activity = match self.cursor().next_node() {
            Some(_) => Activity::READING,
            None => Activity::Playing,
        };
        self.follow_cursor();
    }

    pub fn restart(&mut self) -> Obeyed {
        self.mode = Mode::Prompting;
        self.time_control = self.settings.clock;
        self.opponent = Opponent::new(Arc::clone(&self.opponent.engine), &self.settings);
        self.open(Beginning::Position(G::Position::start()));
        Ok(())
    }

    pub fn who_plays(&self) -> String {
        let name = |seat| G::INFO.side_name(seat);
        match self.computer() {
            Sides::Neither => "YOU PLAY BOTH SIDES.".to_owned(),
            Sides::Only(seat) => format!("YOU ARE {}, I AM {}.", name(!seat), name(seat)),
            Sides::Both => "I PLAY BOTH SIDES.".to_owned(),
        }
    }

    fn open(&mut self, opening: Beginning<G::Position>) {
        match opening {
            Beginning::Position(position) => {
                self.begin_at(position, Worth::Opened);
                self.type_title();
                self.type_result();
            }
            Beginning::Moves(first_moves) => {
                self.begin_after(&first_moves);
                self.type_title();
                self.out.type_line(&first_moves.announcement);
            }
            Beginning::Loaded(record) => {
                self.begin_loaded(record);
                self.type_title();
                self.tell_comments();
            }
            Beginning::Resumed(record, place) => {
                self.begin(OpenGame::resumed(record, &place), None, Worth::Changed);
                self.type_title();
                self.tell_comments();
            }
        }
    }

    fn type_title(&mut self) {
        self.out.type_line(G::INFO.title);
        if self.settings.at_terminal {
            self.out
                .type_line(format!("{} {}.", self.who_plays(), G::INFO.how_to_move));
            self.out.type_line("HE HELPS. QU QUITS.");
        }
    }
}
