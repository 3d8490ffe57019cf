//! The keys that are meant for a prompt, whichever keyboard they came from.

use super::line::HistoryStep;
use crate::game::SpotId;
use crate::teletype::Key;

/// A key meant for a prompt, which waits its turn if there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Typed(char),
    /// Part of a pasted line, so never a key that acts at once.
    Pasted(char),
    Return,
    /// CTRL-U: as many back-arrows as the line needs.
    EraseLine,
    /// Puts an earlier line in place of this one.
    Recall(HistoryStep),
    /// Completes a file's name, and elsewhere parts words.
    Tab,
    Control(Key),
    Pen(SpotId),
}

impl Stroke {
    /// The text that these keys came from, if it was pasted.
    pub(super) fn spell(strokes: impl IntoIterator<Item = Self>) -> String {
        let mut text = String::new();
        for stroke in strokes {
            match stroke {
                Self::Typed(character) | Self::Pasted(character) => text.push(character),
                Self::Return => text.push('\n'),
                Self::Tab => text.push('\t'),
                _ => {}
            }
        }
        text
    }

    pub(super) fn is_part_of_line(self) -> bool {
        matches!(
            self,
            Self::Typed(_) | Self::Pasted(_) | Self::Recall(_) | Self::Tab
        )
    }
}
