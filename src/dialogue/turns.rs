//! The taking of turns: the person's, the computer's, and the end of a game.

use super::protocol::Boards;
use super::state::{Mode, State};
use super::thinking::Purpose;
use crate::game::{Ending, Game, MoveOf, Obeyed, Outcome, Reply, Seat, Sides, Turn};
use crate::record::tags::Player;

pub const DRAW_AGREED: &str = "DRAW AGREED";

impl<G: Game> State<G> {
    /// Sets the computer thinking if it is its turn.
    pub fn proceed(&mut self) {
        let is_free = matches!(self.mode, Mode::Prompting)
            && self.activity.lets_computer_move()
            && !self.panel.is_frozen();
        let is_solvers_turn = self
            .activity
            .exercise()
            .is_some_and(|exercise| exercise.solver == self.seat_to_move());
        if !is_free || is_solvers_turn || !self.computer().includes(self.seat_to_move()) {
            return;
        }
        self.claim_draw();
        if self.cursor().is_over() {
            return;
        }
        match self
            .scripted_moves()
            .and_then(|moves| moves.first().copied())
        {
            Some(reply) => self.think(Purpose::Move, move |_, _| Some(reply), Self::reply),
            None => self.search(Purpose::Move, |state, analysis| {
                state.reply(analysis.best_move())
            }),
        }
    }

    fn reply(&mut self, chosen: MoveOf<G>) {
        // If the freeze switch went up just as the search ended, the search is made again when play goes on.
        if !self.panel.is_frozen() {
            self.out.type_line(format!("{}{chosen}", self.prompt()));
            self.play_as(&self.computer_as_player(), Turn::Move(chosen));
        }
    }

    /// Makes the person's turn.
    pub fn play(&mut self, turn: Turn<MoveOf<G>>) {
        self.play_as(&Player::Person, turn);
    }

    pub fn play_as(&mut self, player: &Player, turn: Turn<MoveOf<G>>) {
        // Neither a try in an exercise nor the computer's reply to it makes a game the one to keep.
        let is_persons_own = *player == Player::Person && self.activity.exercise().is_none();
        if is_persons_own || self.game().is_at_end_of_play() {
            self.games.note_change(&mut self.out);
        }
        if self.game().is_at_end_of_play() {
            self.count_turn(player);
        }
        let was_at_end = self.game().is_on_main_line() && !self.cursor().can_step_on();
        let is_on_the_clock = self.clocks_in_play().is_some();
        self.prepare_turn();
        self.games.current_mut().play(turn, player);
        if is_on_the_clock {
            self.games.current_mut().press_clock();
        }
        if was_at_end && !self.game().is_on_main_line() {
            self.out
                .remark("the game has a result, so this begins a side line; UP makes it the game");
        }
        if turn != Turn::Pass && self.prints_board() {
            self.print_board();
        }
        self.type_result();
        self.claim_draw();
    }

    pub fn end(&mut self, ending: Ending) {
        self.prepare_turn();
        self.change_game().end(ending);
        self.type_result();
    }

    fn prepare_turn(&mut self) {
        // The rest of a side line that was being read is no part of what is played from it.
        if self.activity.is_visit() {
            self.games.current_mut().forget_rest_of_side_line();
        }
        self.activity.follow_turn();
        self.games.set_person(Some(self.games.person()));
    }

    /// Whether the move just made is to be followed by the board.
    fn prints_board(&self) -> bool {
        let computer_replies = match self.computer() {
            Sides::Both => self.seat_to_move() == Seat::Second,
            sides => sides.includes(self.seat_to_move()),
        };
        match self.settings.boards {
            Boards::Never => false,
            Boards::EachRound => !computer_replies || self.cursor().is_over(),
            Boards::EachMove => true,
        }
    }

    fn claim_draw(&mut self) {
        if self.computer() != Sides::Neither
            && !self.cursor().is_over()
            && let Some(claim) = G::claim(self.cursor().positions())
        {
            self.end(claim);
        }
    }

    /// What to suggest to a person whom the computer has just beaten.
    pub fn after_a_loss(&self) -> Option<String> {
        let Some(Outcome::Win(winner)) = self.cursor().outcome() else {
            return None;
        };
        if self.computer() != Sides::Only(winner) || self.games.is_only_read() {
            return None;
        }
        let lesson = match self.study.review() {
            Some(_) => "AG tries again",
            None => "PM shows why",
        };
        Some(format!("{lesson}. {}. NE plays again", G::INFO.easier))
    }

    pub fn type_result(&mut self) {
        if let Some(result) = self.result() {
            self.out.type_line(result);
        }
        // The console's status line says this for as long as the game is over.
        if self.settings.at_terminal
            && !self.settings.has_scope
            && let Some(advice) = self.after_a_loss()
        {
            self.out.remark(advice);
        }
    }

    pub fn result(&self) -> Option<String> {
        let Some(ending) = self.cursor().ending() else {
            return G::result_line(self.cursor().position());
        };
        Some(match ending {
            Ending::Resignation | Ending::Time => {
                format!("{} WINS", G::INFO.side_name(!self.seat_to_move()))
            }
            Ending::Agreement => DRAW_AGREED.to_owned(),
            Ending::Repetition => "DRAW BY REPETITION".to_owned(),
            Ending::FortyMoves => "DRAW BY 40-MOVE RULE".to_owned(),
        })
    }

    pub fn check_not_over(&self) -> Obeyed {
        if self.cursor().is_over() {
            return Err(
                Reply::What.because("the game is over; NE starts a new one and TB takes back")
            );
        }
        Ok(())
    }
}
