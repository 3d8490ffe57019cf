//! `--xy` keeps the beam on whatever the scope should show: the game, or the board under consideration.

use crate::dialogue::View;
use crate::music::{Frame, SampleRate};
use crate::panel::Control;
use crate::scope::{DisplayList, Polarity, XyBeam};
use crate::search::Probe;

pub struct Oscilloscope {
    beam: XyBeam,
    /// Nothing while it is turned off.
    board: Option<DisplayList>,
    flipped: bool,
    has_grid: bool,
}

impl Oscilloscope {
    pub fn new(polarity: Polarity) -> Self {
        Self {
            beam: XyBeam::new(polarity),
            board: None,
            flipped: false,
            has_grid: true,
        }
    }

    pub fn show(&mut self, view: &View) {
        self.flipped = view.flipped;
        self.has_grid = !view.controls.has(Control::HideGrid);
        self.board = Some(match &view.picture {
            Some(picture) => picture.strokes(self.flipped, self.has_grid),
            None => DisplayList::logo(),
        });
    }

    pub fn turn_off(&mut self) {
        self.board = None;
    }

    pub fn is_on(&self) -> bool {
        self.board.is_some()
    }

    /// It asks the search itself for each picture, since in a pipe no other thread is free to.
    pub fn frame(&mut self, rate: SampleRate, search: Option<&Probe>) -> Frame {
        if self.beam.is_between_pictures() {
            let considered = search
                .filter(|probe| probe.controls().tracing())
                .and_then(Probe::considered);
            self.beam.show(match considered {
                Some(picture) => Some(picture.strokes(self.flipped, self.has_grid)),
                None => self.board.clone(),
            });
        }
        self.beam.frame(rate)
    }
}
