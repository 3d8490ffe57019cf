//! What a front end can read from the driver, besides the view and the paper.

use super::run::{Driver, DriverState};
use super::stroke::Stroke;
use crate::dialogue::Prompt;
use crate::game::Picture;

impl Driver<'_> {
    /// The prompt that is waiting, once all before it is typed.
    pub fn prompt(&self) -> Option<&Prompt> {
        let DriverState::Awaiting(prompt) = &self.state else {
            return None;
        };
        self.paper.is_at_prompt().then_some(prompt)
    }

    /// The line that the print head is on, with what has been typed at its prompt.
    pub fn open_line(&self) -> Option<String> {
        let typed = if self.paper.is_typing() {
            ""
        } else {
            self.line.keys()
        };
        self.paper
            .open_line()
            .map(|line| line.to_owned() + &self.view.line_discipline.echo(typed))
    }

    /// The first of the keys that wait their turn.
    pub fn typed_ahead(&self) -> String {
        let text = self
            .typed_ahead
            .iter()
            .take(80)
            .map(|stroke| match *stroke {
                Stroke::Typed(character) | Stroke::Pasted(character) => character.into(),
                Stroke::Return => " / ".into(),
                Stroke::Control(key) => key.echo().into(),
                Stroke::Tab => ' '.into(),
                Stroke::EraseLine | Stroke::Recall(_) | Stroke::Pen(_) => String::new(),
            });
        self.view
            .line_discipline
            .echo(text.collect::<String>().trim_end_matches(" / "))
    }

    /// How far ahead the computer is looking.
    pub fn level(&self) -> u32 {
        match (&self.state, &self.playout) {
            (DriverState::Thinking(search), _) if !search.has_ended() => search.probe.level(),
            (_, Some((phrase, ended))) => phrase.level_at(ended.elapsed()).unwrap_or(0),
            _ => 0,
        }
    }

    /// The board under consideration, while a trace is on.
    pub fn considered(&self) -> Option<Picture> {
        let DriverState::Thinking(search) = &self.state else {
            return None;
        };
        search
            .probe
            .considered()
            .filter(|_| self.view.controls.tracing())
    }
}
