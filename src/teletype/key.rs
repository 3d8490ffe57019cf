//! The keys that act at once, with no carriage return.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    CtrlD,
    CtrlE,
    CtrlO,
    CtrlX,
    Rubout,
}

impl Key {
    pub const ALL: [Self; 5] = [
        Self::CtrlD,
        Self::CtrlE,
        Self::CtrlO,
        Self::CtrlX,
        Self::Rubout,
    ];

    /// The character that the key sends.
    pub const fn code(self) -> char {
        match self {
            Self::CtrlD => '\x04',
            Self::CtrlE => '\x05',
            Self::CtrlO => '\x0f',
            Self::CtrlX => '\x18',
            Self::Rubout => '\x7f',
        }
    }

    pub const fn echo(self) -> &'static str {
        match self {
            Self::CtrlD => "^D",
            Self::CtrlE => "^E",
            Self::CtrlO => "^O",
            Self::CtrlX => "^X",
            Self::Rubout => "RUBOUT",
        }
    }

    pub fn from_code(code: char) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.code() == code)
    }
}
