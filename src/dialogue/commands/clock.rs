//! `CL`, and what the passing of time does to a game.

use std::time::Duration;

use super::Row;
use crate::dialogue::activity::Activity;
use crate::dialogue::protocol::Output;
use crate::dialogue::state::{Mode, State};
use crate::dialogue::view::ClockView;
use crate::game::Allowed::During;
use crate::game::Name::StartOf;
use crate::game::{Ending, Game, Obeyed, PLAY_OR_READING, Reply, Rules, Seat, TimeControl};
use crate::record::clocks::{Clocks, clock_face};

pub fn rows<G: Game>() -> Vec<Row<G>> {
    vec![
        Row::new(
            &[StartOf("CLOCKS")],
            "SET THE CLOCKS; THE TIME",
            During(PLAY_OR_READING),
            clock,
        )
        .taking("[5+3]")
        .explained(
            "CL 5+3 gives each side five minutes, and three seconds more a move. CL 30/60 is thirty moves in sixty \
             minutes, again and again. CL types the time, and CL OFF takes the clocks away.",
        ),
    ]
}

fn clock<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    if !state.settings.at_terminal {
        return Err(Reply::What.because("clocks run only at a terminal, and a pipe takes no time"));
    }
    if text.is_empty() {
        let Some(clocks) = state.clock_views() else {
            return Err(Reply::What.because("there are no clocks; CL 5+3 sets them"));
        };
        let times = clocks.map(|clock| format!("{} {}", clock.side, clock_face(clock.left)));
        state.out.type_line(times.join("  "));
    } else if text.eq_ignore_ascii_case("OFF") {
        state.set_clocks(None);
    } else {
        let control = text.parse().map_err(|cause| Reply::What.because(cause))?;
        state.set_clocks(Some(control));
        state.out.remark(if state.game().is_at_end_of_play() {
            "the clocks start with the next move"
        } else {
            "the clocks start with the next move that goes on with a game, as after NE"
        });
    }
    Ok(())
}

impl<G: Game> State<G> {
    /// For this game, afresh, and for those that follow.
    pub fn set_clocks(&mut self, control: Option<TimeControl>) {
        self.time_control = control;
        self.games.current_mut().clocks = control.map(Clocks::new);
    }

    /// The clocks, if a turn made here would be on them.
    pub fn clocks_in_play(&self) -> Option<&Clocks> {
        let is_playing = matches!(self.activity, Activity::Playing | Activity::Reading { .. });
        let clocks = self.game().clocks.as_ref();
        clocks.filter(|_| is_playing && self.game().is_at_end_of_play())
    }

    pub fn is_clock_running(&self) -> bool {
        let Some(clocks) = self.clocks_in_play() else {
            return false;
        };
        let is_stopped =
            matches!(self.mode, Mode::Halted | Mode::Left(_)) || self.panel.is_frozen();
        let computer_must_wait =
            self.computer().includes(self.seat_to_move()) && !self.activity.lets_computer_move();
        clocks.have_started(self.cursor().turns_played()) && !is_stopped && !computer_must_wait
    }

    /// Charges time to the running clock. Says whether its flag fell, which ends any prompt or search.
    pub fn pass_time(&mut self, time: Duration) -> bool {
        if !self.is_clock_running() {
            return false;
        }
        let turn = self.cursor().turns_played();
        let clocks = self.games.current_mut().clocks.as_mut();
        let has_fallen = clocks.is_some_and(|clocks| clocks.spend(turn, time));
        if has_fallen {
            self.out.emit(Output::Interruption);
            self.lose_on_time();
        }
        has_fallen
    }

    pub fn loss_on_time(&self) -> String {
        format!("{} LOSES ON TIME", G::INFO.side_name(self.seat_to_move()))
    }

    pub fn lose_on_time(&mut self) {
        self.mode = Mode::Prompting;
        self.panel.held.clear();
        self.out.type_line(self.loss_on_time());
        self.end(Ending::Time);
    }

    /// The first side's and the second's, as they stand in the game itself, wherever the person is looking.
    pub fn clock_views(&self) -> Option<[ClockView; 2]> {
        let game = self.game();
        let clocks = game.clocks.as_ref()?;
        let (turn, position) = game.end_of_play();
        let has_fallen = game.record().ending == Some(Ending::Time) && !game.is_at_end_of_play();
        Some([Seat::First, Seat::Second].map(|seat| {
            let is_mover = seat == position.seat_to_move();
            let left = if !is_mover {
                clocks.left_to_other(turn)
            } else if has_fallen {
                Duration::ZERO
            } else {
                clocks.left(turn)
            };
            ClockView {
                side: G::INFO.side_name(seat),
                left,
                is_running: is_mover && self.is_clock_running(),
            }
        }))
    }
}
