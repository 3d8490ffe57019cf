//! The PDP-8's front panel: twelve switches, what a game wires them to, and the MQ lamps.

use std::str::FromStr;

/// Switches in the register, and lamps in the MQ.
pub const WIDTH: u8 = 12;

/// One switch. As on the machine, 0 is the leftmost and the most significant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch(u8);

impl Switch {
    pub const fn new(number: u8) -> Self {
        assert!(number < WIDTH);
        Self(number)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..WIDTH).map(Self)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    const fn bit(self) -> u16 {
        1 << (WIDTH - 1 - self.0)
    }
}

/// The twelve switches, read and written in octal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Display)]
#[display("{_0:04o}")]
pub struct SwitchRegister(u16);

impl SwitchRegister {
    /// Where both programs start, as most for the PDP-8 do.
    pub const START_ADDRESS: Self = Self(0o200);

    pub const fn value(self) -> u16 {
        self.0
    }

    pub const fn is_up(self, switch: Switch) -> bool {
        self.0 & switch.bit() != 0
    }

    pub const fn flipped(self, switch: Switch) -> Self {
        Self(self.0 ^ switch.bit())
    }

    pub const fn raised(self, switch: Switch) -> Self {
        Self(self.0 | switch.bit())
    }

    pub const fn lowered(self, switch: Switch) -> Self {
        Self(self.0 & !switch.bit())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the switch register holds an octal number from 0 to 7777")]
pub struct NotOctal;

impl FromStr for SwitchRegister {
    type Err = NotOctal;

    fn from_str(text: &str) -> Result<Self, NotOctal> {
        match u16::from_str_radix(text, 8) {
            Ok(value) if value < 1 << WIDTH && !text.starts_with('+') => Ok(Self(value)),
            _ => Err(NotOctal),
        }
    }
}

/// Something that a raised switch can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    HideGrid,
    Freeze,
    Tune,
    Notes,
    TraceRejected,
    TraceValues,
    TraceAll,
}

impl Control {
    pub const fn description(self) -> &'static str {
        match self {
            Self::HideGrid => "the scope shows the men without the grid",
            Self::Freeze => "the scope freezes and play stops",
            Self::Tune => "the tune plays while input is awaited",
            Self::Notes => "notes play while the computer thinks",
            Self::TraceRejected => "type each move that the analysis rejects",
            Self::TraceValues => "type the minimaxed value at each level",
            Self::TraceAll => "type the whole analysis",
        }
    }
}

/// Which switch does what in one game.
pub type Wiring = &'static [(Switch, Control)];

/// The controls that are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls(u8);

impl Controls {
    pub fn wired(wiring: Wiring, switches: SwitchRegister) -> Self {
        wiring
            .iter()
            .filter(|(switch, _)| switches.is_up(*switch))
            .fold(Self::default(), |on, (_, control)| on.with(*control))
    }

    pub const fn has(self, control: Control) -> bool {
        self.0 & (1 << control as u8) != 0
    }

    pub const fn with(self, control: Control) -> Self {
        Self(self.0 | (1 << control as u8))
    }

    pub const fn without(self, control: Control) -> Self {
        Self(self.0 & !(1 << control as u8))
    }

    /// Whether any of the three traces is on.
    pub const fn tracing(self) -> bool {
        self.has(Control::TraceRejected)
            || self.has(Control::TraceValues)
            || self.has(Control::TraceAll)
    }
}

/// How many MQ lamps light, from the left: one for each two levels of look-ahead.
pub fn lamps_lit(level: u32) -> u8 {
    level.div_ceil(2).min(u32::from(WIDTH)) as u8
}
