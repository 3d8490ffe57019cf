//! Decides what each key, switch and touch of the pen does when it comes: act at once, or wait for the prompt.

use std::time::Instant;

use super::paper::Medium;
use super::paste::{PastedRecord, is_record};
use super::run::{Driver, DriverState};
use super::stroke::Stroke;
use crate::dialogue::{Act, Prompt};
use crate::game::SpotId;
use crate::panel::Switch;
use crate::teletype::{Key, Typed};

impl Driver<'_> {
    pub fn strike(&mut self, stroke: Stroke) {
        if let Some(record) = &mut self.pasted {
            return record.add(Stroke::spell([stroke]).as_bytes());
        }
        let stopped_board = self.any_key();
        match stroke {
            Stroke::Control(Key::Rubout) => self.rub_out(),
            Stroke::Control(key) if self.is_thinking() && self.view.stop_key == Some(key) => {
                self.stop_thinking()
            }
            _ if self.cuts_in(stroke) => {
                self.paper.cut_short();
                self.abandon_search();
                self.typed_ahead.push_back(stroke);
            }
            _ if stopped_board => {}
            _ => self.typed_ahead.push_back(stroke),
        }
    }

    /// Any key stops a board print-out. Says whether it did, in which case most keys do nothing else.
    pub fn any_key(&mut self) -> bool {
        self.reply_start = None;
        self.paper.stop_board()
    }

    /// A paste is read like paper tape: nothing in it interrupts.
    pub fn paste(&mut self, strokes: Vec<Stroke>) {
        self.reply_start = None;
        let text = Stroke::spell(strokes.iter().copied());
        if is_record(&text) && !self.has_begun_line() {
            self.pasted = Some(PastedRecord::whole(text));
        } else {
            self.typed_ahead.extend(strokes);
        }
    }

    /// For bytes that came together from a terminal that does not mark a paste. Says whether they belong to a record,
    /// and so have been taken.
    pub fn gather_record(&mut self, bytes: &[u8]) -> bool {
        if let Some(record) = &mut self.pasted {
            record.add(bytes);
        } else if is_record(&String::from_utf8_lossy(bytes)) && !self.has_begun_line() {
            self.pasted = Some(PastedRecord::begun(bytes));
        }
        self.pasted.is_some()
    }

    /// A click while the computer thinks was aimed at a board that is about to change, so it is not kept.
    /// Nor is one behind lines that are still to be read.
    pub fn point(&mut self, spot: SpotId) {
        if !self.is_thinking() && !self.typed_ahead.contains(&Stroke::Return) {
            self.typed_ahead.push_back(Stroke::Pen(spot));
        }
    }

    /// Gives a whole answer to the [`Driver::prompt`].
    pub fn answer(&mut self, typed: Typed) {
        self.send(typed.into());
    }

    pub fn flip(&mut self, switch: Switch) {
        self.reply_start = None;
        self.send(Act::Flip(switch));
    }

    pub fn demonstrate(&mut self, moves: usize) {
        self.reply_start = None;
        self.send(Act::Demonstrate(moves));
    }

    pub fn press_break(&mut self) {
        self.any_key();
        self.send(Act::Break);
    }

    /// CTRL-C stops thinking or a board print-out, or hurries a vintage teletype, and otherwise quits.
    pub fn interrupt(&mut self) {
        let stopped_board = self.any_key();
        if self.is_thinking() {
            self.stop_thinking();
        } else if !stopped_board && self.view.is_vintage && !self.paper.is_at_prompt() {
            self.paper.catch_up();
        } else if !stopped_board {
            self.state = DriverState::Quit;
        }
    }

    pub fn has_begun_line(&self) -> bool {
        self.typed_ahead
            .back()
            .map_or(!self.is_line_empty(), |last| last.is_part_of_line())
    }

    /// Whether Return, struck now, would send an empty line where that is no answer.
    pub fn return_is_idle(&self) -> bool {
        match self.typed_ahead.back() {
            Some(last) => !last.is_part_of_line(),
            None => {
                self.line.keys().is_empty()
                    && !matches!(&self.state, DriverState::Awaiting(prompt) if prompt.takes_blank)
            }
        }
    }

    fn stop_thinking(&mut self) {
        // A control key drops the unfinished line before it. Finished lines are kept.
        while self
            .typed_ahead
            .pop_back_if(|stroke| stroke.is_part_of_line())
            .is_some()
        {}
        self.state = DriverState::Between;
        self.send(Act::Stop);
    }

    fn rub_out(&mut self) {
        self.drop_everything();
        match self.paper.medium {
            // The prompt is typed at the machine's pace first, or a run of RUBOUTs would get far ahead of it.
            Medium::HardCopy => self.typed_ahead.push_back(Stroke::Control(Key::Rubout)),
            Medium::Screen | Medium::Scrolling => self.take_stroke(Stroke::Control(Key::Rubout)),
        }
    }

    /// Abandons the waiting keys, the print-out and the search, so that what is typed next is obeyed at once.
    pub fn drop_everything(&mut self) {
        self.typed_ahead.clear();
        self.paper.stop_typing();
        self.abandon_search();
    }

    /// On hard copy a print-out can take minutes, so the manuals' keys do not wait for it. Nor do they wait for a
    /// search, unless they are about the person's own turn.
    fn cuts_in(&self, stroke: Stroke) -> bool {
        let is_urgent = match stroke {
            Stroke::Typed(character) => {
                self.instant_line(character).is_some()
                    || self
                        .view
                        .restart_keys
                        .iter()
                        .any(|(key, _)| *key == character)
            }
            other => matches!(other, Stroke::Control(_)),
        };
        is_urgent
            && self.paper.medium == Medium::HardCopy
            && self.typed_ahead.is_empty()
            && self.line.keys().is_empty()
    }

    /// Puts up the prompt that the search's move would have followed. The next input makes the dialogue drop the search.
    fn abandon_search(&mut self) {
        if self.is_thinking() {
            self.paper.prompt(&self.view.prompt, Instant::now());
            let prompt = Prompt {
                text: self.view.prompt.clone(),
                takes_blank: false,
                instant_keys: self.view.restart_keys.to_vec(),
            };
            self.state = DriverState::Awaiting(prompt);
        }
    }
}
