//! What a game's own commands may do to the dialogue.

use super::protocol::Opening;
use super::state::{Mode, Purpose, State};
use crate::game::{Actions, Ending, FirstMoves, Game, MoveOf, Obeyed, Reply, Rules, Sides, Turn};
use crate::record::{Cursor, Record};
use crate::search::Effort;

/// The computer declines a draw when its search has it ahead by more than this, in hundredths of a single.
const WORTH_PLAYING_ON: i32 = 25;

impl<G: Game> Actions<G> for State<G> {
    fn resign(&mut self) -> Obeyed {
        self.out.type_line(format!(
            "{} RESIGNS",
            G::INFO.side_name(self.seat_to_move())
        ));
        self.end(Ending::Resignation);
        Ok(())
    }

    fn pass(&mut self) -> Obeyed {
        if self.study.open_problem().is_some() {
            return Err(Reply::What.because("a problem is solved by moves; PZ sets another"));
        }
        self.panel
            .check_not_frozen()
            .map(|()| self.play(Turn::Pass))
    }

    fn offer_draw(&mut self) -> Obeyed {
        if self.computer() == Sides::Neither {
            self.end(Ending::Agreement);
            return Ok(());
        }
        self.search(Purpose::Opinion, |state, analysis| {
            let computer_is_mover = state.computer() == Sides::Only(state.seat_to_move());
            let lead = if computer_is_mover {
                analysis.value()
            } else {
                -analysis.value()
            };
            if lead.score > WORTH_PLAYING_ON {
                state.out.type_line("DRAW DECLINED")
            } else {
                state.end(Ending::Agreement)
            }
        });
        Ok(())
    }

    fn give_computer(&mut self, sides: Sides) -> Obeyed {
        self.give(sides);
        Ok(())
    }

    fn stop(&mut self) -> Obeyed {
        if self.games.drop_set_up() {
            Ok(())
        } else {
            self.give_computer(Sides::Neither)
        }
    }

    fn new_game(&mut self) -> Obeyed {
        self.begin(Cursor::new(Record::new(G::Position::start())));
        self.out.type_line("NEW GAME");
        Ok(())
    }

    fn new_game_with(&mut self, first_moves: FirstMoves<MoveOf<G>>) -> Obeyed {
        self.out.type_line(&first_moves.announcement);
        self.games.open(Opening::Moves(first_moves));
        self.wait_if_stepped_back();
        Ok(())
    }

    fn draw_lot(&mut self, count: usize) -> usize {
        self.opponent.draw_lot(count)
    }

    fn set_level(&mut self, level: u32) -> Obeyed {
        self.opponent.limits.effort = Effort::Level(level);
        Ok(())
    }

    fn begin_set_up(&mut self, begin: impl FnOnce(G::Position) -> G::SetUp) -> Obeyed {
        self.games.begin_set_up(begin(self.games.shown_position()));
        Ok(())
    }

    fn finish_set_up(&mut self) -> Obeyed {
        if self.games.finish_set_up() {
            self.opponent.is_waiting = false;
            self.type_result();
        }
        Ok(())
    }

    fn set_halted(&mut self, halted: bool) -> Obeyed {
        self.mode = if halted { Mode::Halted } else { Mode::Playing };
        Ok(())
    }

    fn flip_scope(&mut self) -> Obeyed {
        self.panel.flipped = !self.panel.flipped;
        Ok(())
    }
}
