//! A time control: how much time each side gets and when, as it is typed and as PDN writes it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

const LONGEST_MINUTES: f64 = 24.0 * 60.0;
const LARGEST_INCREMENT: u64 = 3600;
const MOST_MOVES: u32 = 999;

/// With no count of moves to make, the computer shares out its time as if this many were left.
const MOVES_AHEAD: u32 = 30;
/// It keeps back a tenth of the starting time, but no more than this, for the delays of a busy machine.
const LARGEST_RESERVE: Duration = Duration::from_secs(10);
const SHORTEST_THOUGHT: Duration = Duration::from_millis(1);

/// Its times are whole seconds, as PDN's are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// What each side starts with.
    pub time: Duration,
    more: MoreTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MoreTime {
    /// This much after each move.
    Increment(Duration),
    /// The starting time again after every so many moves. What was not used is kept.
    Period(u32),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TimeControlError {
    #[error("a clock is minutes+seconds a move, as in 5+3 or 0.5+0, or moves/minutes, as in 30/60")]
    Form,
    #[error("a clock's time is from one second to {LONGEST_MINUTES} minutes")]
    Time,
    #[error("the time added for a move is from 0 to {LARGEST_INCREMENT} whole seconds")]
    Increment,
    #[error("a clock counts from 1 to {MOST_MOVES} moves")]
    Moves,
}

impl TimeControl {
    /// What a side gains by making its move with this number, from 1.
    pub fn gain(self, move_number: u32) -> Duration {
        match self.more {
            MoreTime::Increment(increment) => increment,
            MoreTime::Period(moves) if move_number.is_multiple_of(moves) => self.time,
            MoreTime::Period(_) => Duration::ZERO,
        }
    }

    /// How long the computer should think, when it has made so many moves and has this much time left.
    pub fn share(self, left: Duration, moves_made: u32) -> Duration {
        let spare = left.saturating_sub((self.time / 10).min(LARGEST_RESERVE));
        let share = match self.more {
            MoreTime::Increment(increment) => spare / MOVES_AHEAD + increment,
            MoreTime::Period(moves) => spare / (moves - moves_made % moves),
        };
        share.min(spare / 2).max(SHORTEST_THOUGHT)
    }

    /// The value of PDN's TimeControl tag, which counts in seconds.
    pub fn tag(self) -> String {
        let seconds = self.time.as_secs();
        match self.more {
            MoreTime::Increment(Duration::ZERO) => seconds.to_string(),
            MoreTime::Increment(increment) => format!("{seconds}+{}", increment.as_secs()),
            MoreTime::Period(moves) => format!("{moves}/{seconds}"),
        }
    }
}

/// As it is typed.
impl fmt::Display for TimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // Two decimals tell every second apart.
        let minutes = (self.time.as_secs_f64() / 60.0 * 100.0).round() / 100.0;
        match self.more {
            MoreTime::Increment(increment) => {
                write!(formatter, "{minutes}+{}", increment.as_secs())
            }
            MoreTime::Period(moves) => write!(formatter, "{moves}/{minutes}"),
        }
    }
}

/// `5+3`, `5` or `30/60`.
impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        if let Some((moves, minutes)) = text.split_once('/') {
            let time = read_minutes(minutes)?;
            let moves = read_number(moves)?;
            if moves.fract() != 0.0 || !(1.0..=MOST_MOVES.into()).contains(&moves) {
                return Err(TimeControlError::Moves);
            }
            let more = MoreTime::Period(moves as u32);
            return Ok(Self { time, more });
        }
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let time = read_minutes(minutes)?;
        let seconds = read_number(seconds)?;
        if seconds.fract() != 0.0 || seconds > LARGEST_INCREMENT as f64 {
            return Err(TimeControlError::Increment);
        }
        let more = MoreTime::Increment(Duration::from_secs_f64(seconds));
        Ok(Self { time, more })
    }
}

/// To the nearest second.
fn read_minutes(text: &str) -> Result<Duration, TimeControlError> {
    let minutes = read_number(text)?;
    let seconds = (minutes * 60.0).round();
    if seconds < 1.0 || minutes > LONGEST_MINUTES {
        return Err(TimeControlError::Time);
    }
    Ok(Duration::from_secs_f64(seconds))
}

/// Figures, with a decimal point or comma.
fn read_number(text: &str) -> Result<f64, TimeControlError> {
    let text = text.trim().replace(',', ".");
    if text.contains(|character: char| !character.is_ascii_digit() && character != '.') {
        return Err(TimeControlError::Form);
    }
    text.parse().map_err(|_| TimeControlError::Form)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn control(text: &str) -> TimeControl {
        text.parse().unwrap()
    }

    #[test]
    fn a_control_is_typed_in_minutes_and_tagged_in_seconds() {
        let cases = [
            ("5+3", "5+3", "300+3"),
            (" 5 + 3 ", "5+3", "300+3"),
            ("5", "5+0", "300"),
            (".5+0", "0.5+0", "30"),
            ("1,5+1", "1.5+1", "90+1"),
            ("0.01", "0.02+0", "1"),
            ("30/60", "30/60", "30/3600"),
            ("2/0.25", "2/0.25", "2/15"),
        ];
        for (typed, shown, tag) in cases {
            assert_eq!(control(typed).to_string(), shown);
            assert_eq!(control(typed).tag(), tag);
        }
        for seconds in 1..200 {
            let exact = control(&(f64::from(seconds) / 60.0).to_string());
            assert_eq!(control(&exact.to_string()), exact);
        }
    }

    #[test]
    fn a_bad_control_is_refused_with_its_cause() {
        let cases = [
            ("", TimeControlError::Form),
            ("1/2+0", TimeControlError::Form),
            ("5 3", TimeControlError::Form),
            ("-5", TimeControlError::Form),
            ("inf", TimeControlError::Form),
            ("0+3", TimeControlError::Time),
            ("1441", TimeControlError::Time),
            ("5+0.5", TimeControlError::Increment),
            ("5+3601", TimeControlError::Increment),
            ("0/5", TimeControlError::Moves),
            ("1.5/5", TimeControlError::Moves),
        ];
        for (typed, cause) in cases {
            assert_eq!(typed.parse::<TimeControl>(), Err(cause), "{typed}");
        }
    }

    #[test]
    fn time_is_gained_after_each_move_or_each_period() {
        let gains = |text| [1, 2, 3, 4].map(|number| control(text).gain(number).as_secs());
        assert_eq!(gains("5+3"), [3, 3, 3, 3]);
        assert_eq!(gains("2/1"), [0, 60, 0, 60]);
    }

    #[test]
    fn the_computers_shares_last_a_long_game_though_each_move_is_late() {
        let delay = Duration::from_millis(30);
        for text in ["1+0", "30/1", "1/0.1", "0.1+1", "5+3"] {
            let control = control(text);
            let mut left = control.time;
            for made in 0..200 {
                let spent = control.share(left, made) + delay;
                assert!(spent < left, "{text}, move {made}");
                left = left - spent + control.gain(made + 1);
            }
        }
        let first_share = |text| control(text).share(control(text).time, 0);
        assert_eq!(first_share("30/1"), Duration::from_millis(1800));
        assert_eq!(first_share("1+2"), Duration::from_millis(3800));
    }
}
