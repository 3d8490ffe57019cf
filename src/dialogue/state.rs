//! The parts of a running game's state, and the steps of play that involve several of them.

use std::sync::Arc;

use super::games::Games;
use super::opponent::Opponent;
use super::panel::Panel;
use super::protocol::{Answer, Boards, Exit, Opening, Outbox, Output, Search, Settings};
use super::study::Study;
use super::wording;
use crate::game::{
    Ending, Game, MoveOf, Obeyed, Outcome, Picture, Reply, Rules, Seat, SetUp, Sides, Turn,
};
use crate::panel::SwitchRegister;
use crate::record::Cursor;
use crate::record::tags::Player;
use crate::search::{AdviceBudget, Analysis, Effort, Engine, Length, Line, Probe, Proved, Value};

pub struct State<G: Game> {
    pub settings: Settings,
    pub mode: Mode<G>,
    pub games: Games<G>,
    pub opponent: Opponent<G::Position>,
    pub panel: Panel,
    pub study: Study<G::Position>,
    pub out: Outbox<G::Position>,
}

/// What the dialogue is waiting for.
pub enum Mode<G: Game> {
    /// A move or a command.
    Playing,
    Halted,
    AskingDepth,
    Thinking(Task<G>),
    Left(Exit),
}

/// A search for the front end to run, and what to do with its answer.
pub struct Task<G: Game> {
    pub search: Search,
    pub purpose: Purpose,
    then: Box<Then<G>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The computer's own move, which BREAK lets it finish.
    Move,
    /// Its view of the position, for a hint, a draw offer or `EV`.
    Opinion,
    /// The coach's work, which is not traced, and which CTRL-X stops in either game without changing the sides.
    Study,
}

/// Says whether there was an answer to act on.
type Then<G> = dyn FnOnce(&mut State<G>, Answer) -> bool;

impl<G: Game> State<G> {
    pub fn new(
        engine: Arc<dyn Engine<G::Position>>,
        settings: Settings,
        opening: Opening<G::Position>,
    ) -> Self {
        let mut state = Self {
            settings,
            mode: Mode::Playing,
            games: Games::new(),
            opponent: Opponent::new(engine, &settings),
            panel: Panel::new(G::INFO, settings.music),
            study: Study::new(),
            out: Outbox::new(),
        };
        state.open(opening);
        state.set_switches(state.panel.first_switches(&settings));
        state
    }

    pub fn computer(&self) -> Sides {
        let defender = self
            .study
            .of_game
            .problem
            .as_ref()
            .map(|problem| Sides::Only(!problem.solver));
        defender.unwrap_or_else(|| self.opponent.sides(self.games.person()))
    }

    /// A game from a file is being read, and the computer will answer for whichever side the person does not move.
    pub fn is_reading(&self) -> bool {
        self.games.cursor().is_browsing() && !self.opponent.has_chosen_sides()
    }

    /// Choosing sides ends a problem.
    pub fn give(&mut self, sides: Sides) {
        self.opponent.give(sides);
        self.study.of_game.problem = None;
        self.games.end_problem();
    }

    /// To be called when the game or the place in it may have changed.
    pub fn follow_cursor(&mut self) {
        self.study
            .follow(self.games.serial(), self.games.cursor().node());
    }

    /// Says what the person is to find. At a terminal with no scope, the board must be printed for them to see it.
    pub fn show_exercise(&mut self, task: String) {
        self.out.type_line(task);
        if self.settings.at_terminal && !self.settings.has_scope {
            let _ = self.print_board();
        }
    }

    pub fn seat_to_move(&self) -> Seat {
        self.games.cursor().position().seat_to_move()
    }

    /// The value of a line from the position stood on, and `BOOK` if its first move is in the opening book.
    pub fn value_of_advice(&self, line: &Line<MoveOf<G>>) -> String {
        let value = wording::value(G::INFO, line.value, self.seat_to_move());
        let is_book = |&first: &MoveOf<G>| {
            self.opponent
                .engine
                .is_book_move(self.games.cursor().position(), first)
        };
        if line.moves.first().is_some_and(is_book) {
            value + " BOOK"
        } else {
            value
        }
    }

    /// The prompt that is pending, or that the computer's move will follow.
    pub fn prompt(&self) -> String {
        let cursor = self.games.cursor();
        match (&self.mode, self.games.set_up()) {
            (Mode::Halted, _) => "HALTED: ".to_owned(),
            (Mode::AskingDepth, _) => "DEPTH: ".to_owned(),
            (_, Some(set_up)) => set_up.prompt().to_owned(),
            _ if cursor.is_over() => "GAME OVER: ".to_owned(),
            _ => format!(
                "{:o} {}: ",
                cursor.turns_played() + 1,
                G::INFO.side_name(self.seat_to_move())
            ),
        }
    }

    pub fn picture(&self) -> Picture {
        let cursor = self.games.cursor();
        match (self.panel.frozen_picture(), self.games.set_up()) {
            (Some(frozen), _) => frozen.clone(),
            (None, Some(set_up)) => G::picture(&set_up.position(), std::iter::empty(), &[]),
            (None, None) => G::picture(cursor.position(), cursor.turns().rev(), &self.panel.held),
        }
    }

    pub fn set_switches(&mut self, switches: SwitchRegister) {
        self.panel.set_switches(switches, self.picture());
    }

    pub fn print_board(&mut self) -> Obeyed {
        for line in G::board(&self.games.shown_position(), self.settings.upper_case) {
            self.out.emit(Output::BoardLine(line));
        }
        Ok(())
    }

    pub fn leave(&mut self, exit: Exit) -> Obeyed {
        self.mode = Mode::Left(exit);
        Ok(())
    }
}

/// Beginning a game.
impl<G: Game> State<G> {
    fn open(&mut self, opening: Opening<G::Position>) {
        let is_bare_position = matches!(opening, Opening::Position(_));
        let announcement = if let Opening::Moves(first) = &opening {
            Some(first.announcement.clone())
        } else {
            None
        };
        self.games.open(opening);
        self.follow_cursor();
        self.wait_if_stepped_back();
        self.type_title();
        match announcement {
            Some(line) if self.settings.at_terminal => self.out.type_line(line),
            // Scripts rely on the paper of `--ballot`.
            Some(line) => self.out.remark(line),
            None => {}
        }
        if is_bare_position {
            self.type_result()
        } else {
            self.tell_comments()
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

    pub fn who_plays(&self) -> String {
        let name = |seat| G::INFO.side_name(seat);
        match self.computer() {
            Sides::Neither => "YOU PLAY BOTH SIDES.".to_owned(),
            Sides::Only(seat) => format!("YOU ARE {}, I AM {}.", name(!seat), name(seat)),
            Sides::Both => "I PLAY BOTH SIDES.".to_owned(),
        }
    }

    pub fn begin(&mut self, cursor: Cursor<G::Position>) {
        self.games.begin(cursor);
        self.wait_if_stepped_back();
    }

    /// In the middle of a line the computer makes no move, since the person may want to step on with `GO`.
    pub fn wait_if_stepped_back(&mut self) {
        let cursor = self.games.cursor();
        self.opponent.is_waiting = cursor.turns_played() < cursor.turns_in_line();
    }

    pub fn restart(&mut self) -> Obeyed {
        self.mode = Mode::Playing;
        self.opponent = Opponent::new(self.opponent.engine.clone(), &self.settings);
        self.open(Opening::Position(G::Position::start()));
        Ok(())
    }
}

/// Making turns, and ending the game.
impl<G: Game> State<G> {
    /// Sets the computer thinking if it is its turn.
    pub fn proceed(&mut self) {
        let is_held_up =
            self.games.set_up().is_some() || self.panel.is_frozen() || self.opponent.is_waiting;
        if !matches!(self.mode, Mode::Playing)
            || is_held_up
            || !self.computer().includes(self.seat_to_move())
        {
            return;
        }
        self.claim_draw();
        if self.games.cursor().is_over() {
            return;
        }
        let play = |state: &mut Self, analysis: Analysis<MoveOf<G>>| {
            // If the freeze switch went up just as the search ended, the search is made again when play goes on.
            if !state.panel.is_frozen() {
                state
                    .out
                    .type_line(format!("{}{}", state.prompt(), analysis.best_move()));
                state.play_as(
                    &state.opponent.as_player(),
                    Turn::Move(analysis.best_move()),
                );
            }
        };
        self.search(Purpose::Move, play);
    }

    /// Makes the person's turn.
    pub fn play(&mut self, turn: Turn<MoveOf<G>>) {
        self.play_as(&Player::Person, turn);
    }

    pub fn play_as(&mut self, player: &Player, turn: Turn<MoveOf<G>>) {
        let seat = self.seat_to_move();
        let finished_lines = self.games.cursor().finished_lines();
        self.games.play(turn);
        // Making a finished game's own move again does not change who played it.
        if self.games.cursor().line_number() >= finished_lines {
            self.games.tags_mut().credit(seat, player);
        }
        self.opponent.is_waiting = false;
        let computer_replies = match self.computer() {
            Sides::Both => self.seat_to_move() == Seat::Second,
            sides => sides.includes(self.seat_to_move()),
        };
        let prints_board = match self.settings.boards {
            Boards::Never => false,
            Boards::EachRound => !computer_replies || self.games.cursor().is_over(),
            Boards::EachMove => true,
        };
        if prints_board && turn != Turn::Pass {
            let _ = self.print_board();
        }
        self.type_result();
        self.claim_draw();
    }

    /// What to suggest to a person whom the computer has just beaten.
    pub fn after_a_loss(&self) -> Option<String> {
        let Some(Outcome::Win(winner)) = self.games.cursor().outcome() else {
            return None;
        };
        let is_loss = self.computer() == Sides::Only(winner) && !self.games.cursor().is_browsing();
        let lesson = if self.study.of_game.post_mortem.is_some() {
            "AG tries again"
        } else {
            "PM shows why"
        };
        is_loss.then(|| format!("{lesson}. {}. NE plays again", G::INFO.easier))
    }

    fn claim_draw(&mut self) {
        if self.computer() != Sides::Neither
            && !self.games.cursor().is_over()
            && let Some(claim) = G::claim(self.games.cursor().positions())
        {
            self.end(claim);
        }
    }

    pub fn end(&mut self, ending: Ending) {
        self.games.end(ending);
        self.type_result();
    }

    pub fn type_result(&mut self) {
        if let Some(result) = self.result() {
            self.out.type_line(result);
        }
        // The console's status line says this for as long as the game is over.
        if let Some(advice) = self
            .after_a_loss()
            .filter(|_| self.settings.at_terminal && !self.settings.has_scope)
        {
            self.out.remark(advice);
        }
    }

    pub fn result(&self) -> Option<String> {
        Some(match self.games.cursor().ending() {
            None => return G::result_line(self.games.cursor().position()),
            Some(Ending::Resignation) => {
                format!("{} WINS", G::INFO.side_name(!self.seat_to_move()))
            }
            Some(Ending::Agreement) => "DRAW AGREED".to_owned(),
            Some(Ending::Repetition) => "DRAW BY REPETITION".to_owned(),
            Some(Ending::FortyMoves) => "DRAW BY 40-MOVE RULE".to_owned(),
        })
    }

    pub fn check_not_over(&self) -> Obeyed {
        if self.games.cursor().is_over() {
            return Err(
                Reply::What.because("the game is over; NE starts a new one and TB takes back")
            );
        }
        Ok(())
    }

    /// Shows what was written about the position reached.
    pub fn tell_comments(&mut self) {
        let cursor = self.games.cursor();
        let comments: Vec<&str> = cursor.tree()[cursor.node()].comments().collect();
        if !comments.is_empty() {
            self.out.remark(comments.join(" "));
        }
    }
}

/// Thinking.
impl<G: Game> State<G> {
    /// Has the front end run `work`, on any thread, and then calls `then`. The work gives nothing if it is stopped.
    pub fn think<T: Send + 'static>(
        &mut self,
        work: impl Fn(&dyn Engine<G::Position>, &Probe) -> Option<T> + Send + Sync + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let engine = self.opponent.engine.clone();
        let search = Search(Arc::new(move |probe| {
            Answer(Box::new(work(&*engine, probe)))
        }));
        let then = Box::new(|state: &mut Self, answer: Answer| {
            answer
                .0
                .downcast::<Option<T>>()
                .ok()
                .and_then(|found| *found)
                .map(|found| then(state, found))
                .is_some()
        });
        self.mode = Mode::Thinking(Task {
            search,
            purpose: Purpose::Study,
            then,
        });
    }

    /// Searches the position reached, as hard as the opponent does. That is at full strength in a problem, and for
    /// an opinion at a level, whose errors belong only in its own moves.
    pub fn search(
        &mut self,
        purpose: Purpose,
        then: impl FnOnce(&mut Self, Analysis<MoveOf<G>>) + 'static,
    ) {
        let positions = self.games.cursor().positions().to_vec();
        let limits = self.opponent.limits;
        let would_err = matches!(limits.effort, Effort::Level(_)) && purpose != Purpose::Move;
        if would_err || self.study.open_problem().is_some() {
            self.think(
                move |engine, probe| engine.advise(&positions, 1, AdviceBudget::Brief, probe),
                then,
            );
        } else {
            self.think(
                move |engine, probe| engine.search(&positions, limits, probe),
                then,
            );
        }
        self.set_purpose(purpose);
    }

    pub fn purpose(&self) -> Option<Purpose> {
        if let Mode::Thinking(task) = &self.mode {
            Some(task.purpose)
        } else {
            None
        }
    }

    pub fn set_purpose(&mut self, purpose: Purpose) {
        if let Mode::Thinking(task) = &mut self.mode {
            task.purpose = purpose;
        }
    }

    pub fn take_answer(&mut self, answer: Answer) {
        match std::mem::replace(&mut self.mode, Mode::Playing) {
            Mode::Thinking(task) => {
                for warning in self.opponent.engine.take_warnings() {
                    self.out.remark(warning);
                }
                if !(task.then)(self, answer) {
                    self.stop_thinking(task.purpose);
                }
            }
            other => self.mode = other,
        }
    }

    pub fn stop_thinking(&mut self, purpose: Purpose) {
        self.mode = Mode::Playing;
        if purpose == Purpose::Study {
            return self.out.remark("stopped");
        }
        self.give(Sides::Neither);
        self.out
            .remark("stopped: the computer now plays neither side");
    }

    /// Says who can force a win in the position shown, if `value` proves it.
    pub fn tell_proof(&mut self, value: Value) {
        let Some(winner) = value.winner(self.games.shown_position().seat_to_move()) else {
            return;
        };
        let moves = |plies: u32| {
            format!(
                "{} move{}",
                plies.div_ceil(2),
                if plies > 2 { "s" } else { "" }
            )
        };
        let length = match value.proved {
            Some(Proved::Decided(Length::Exactly(plies))) => format!(" in {}", moves(plies)),
            Some(Proved::Decided(Length::AtMost(plies))) => format!(" in at most {}", moves(plies)),
            _ => String::new(),
        };
        self.out.remark(format!(
            "{} can force a win{length}",
            G::INFO.side_name(winner)
        ));
    }
}
