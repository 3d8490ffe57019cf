//! What a game's own commands may do to the dialogue.

use super::effects::{Effect, Recall};
use super::games::Worth;
use super::state::{Mode, State};
use super::thinking::Purpose;
use crate::game::{Actions, Ending, FirstMoves, Game, Obeyed, Rules, SetUp, Sides, Turn};
use crate::search::Effort;

/// The computer declines a draw when its search has it ahead by more than this, in hundredths of a single.
const WORTH_PLAYING_ON: i32 = 25;

impl<G: Game> Actions<G> for State<G> {
    fn resign(&mut self) -> Obeyed {
        let side = G::INFO.side_name(self.seat_to_move());
        self.out.type_line(format!("{side} RESIGNS"));
        self.end(Ending::Resignation);
        Ok(())
    }

    fn pass(&mut self) -> Obeyed {
        self.panel.check_not_frozen()?;
        self.play(Turn::Pass);
        Ok(())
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
                state.out.type_line("DRAW DECLINED");
            } else {
                state.end(Ending::Agreement);
            }
        });
        Ok(())
    }

    fn give_computer(&mut self, sides: Sides) -> Obeyed {
        self.give(sides);
        Ok(())
    }

    fn stop(&mut self) -> Obeyed {
        if self.activity.drop_set_up().is_none() {
            self.give(Sides::Neither);
        }
        Ok(())
    }

    fn new_game(&mut self) -> Obeyed {
        self.begin_at(G::Position::start(), Worth::Opened);
        self.out.type_line("NEW GAME");
        Ok(())
    }

    fn new_game_with(&mut self, first_moves: FirstMoves<G::Position>) -> Obeyed {
        self.begin_after(&first_moves);
        self.out.type_line(&first_moves.announcement);
        Ok(())
    }

    fn draw_lot(&mut self, count: usize) -> usize {
        self.opponent.draw_lot(count)
    }

    fn set_level(&mut self, level: u32) -> Obeyed {
        self.opponent.limits.effort = Effort::Level(level);
        Ok(())
    }

    fn choose_level(&mut self) -> Obeyed {
        self.out.push(Effect::ReadHistory(Recall::Level));
        Ok(())
    }

    fn begin_set_up(&mut self, begin: impl FnOnce(G::Position) -> G::SetUp) -> Obeyed {
        let set_up = begin(self.shown_position());
        self.activity.begin_set_up(set_up);
        Ok(())
    }

    fn finish_set_up(&mut self) -> Obeyed {
        if let Some(set_up) = self.activity.drop_set_up() {
            self.begin_from_set_up(set_up.position());
        }
        Ok(())
    }

    fn set_halted(&mut self, halted: bool) -> Obeyed {
        self.mode = if halted {
            Mode::Halted
        } else {
            Mode::Prompting
        };
        Ok(())
    }

    fn flip_scope(&mut self) -> Obeyed {
        self.panel.flipped = !self.panel.flipped;
        Ok(())
    }
}
