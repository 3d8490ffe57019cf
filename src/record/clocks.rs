//! The two clocks of one game. They are told how much time has passed, and never read the real one.
//!
//! Each turn is named by how many were played before it. The time after each is kept, so a take-back also takes the
//! clocks back.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::game::TimeControl;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clocks {
    control: TimeControl,
    /// Each turn that was made on the clock, in order, with the time that its side had afterwards.
    readings: Vec<(usize, Duration)>,
    /// The turn that is being thought about, and for how long so far.
    thought: (usize, Duration),
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        Self {
            control,
            readings: Vec::new(),
            thought: (0, Duration::ZERO),
        }
    }

    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// They start with the first turn that is made after they are set.
    pub fn have_started(&self, turn: usize) -> bool {
        let first = self.readings.first();
        first.is_some_and(|&(first, _)| first < turn)
    }

    /// The time of the side that has this turn.
    pub fn left(&self, turn: usize) -> Duration {
        let at_first = self.earlier_times(turn).next_back();
        let at_first = at_first.unwrap_or(self.control.time);
        at_first.saturating_sub(self.spent(turn))
    }

    /// The time of the side that waits during this turn.
    pub fn left_to_other(&self, turn: usize) -> Duration {
        let latest = self.earlier_times(turn + 1).next_back();
        latest.unwrap_or(self.control.time)
    }

    /// How long the computer should think about this turn.
    pub fn share(&self, turn: usize) -> Duration {
        self.control.share(self.left(turn), self.moves_made(turn))
    }

    /// Charges time to a turn, and says whether the flag has fallen. If so, the turn can be tried again in full.
    pub fn spend(&mut self, turn: usize, time: Duration) -> bool {
        let has_fallen = time >= self.left(turn);
        let spent = if has_fallen {
            Duration::ZERO
        } else {
            self.spent(turn) + time
        };
        self.thought = (turn, spent);
        has_fallen
    }

    /// Ends a turn, and gives the time that its side now has.
    pub fn press(&mut self, turn: usize) -> Duration {
        let left = self.left(turn) + self.control.gain(self.moves_made(turn) + 1);
        self.readings.retain(|&(earlier, _)| earlier < turn);
        self.readings.push((turn, left));
        self.thought = (turn + 1, Duration::ZERO);
        left
    }

    fn spent(&self, turn: usize) -> Duration {
        match self.thought {
            (about, spent) if about == turn => spent,
            _ => Duration::ZERO,
        }
    }

    fn moves_made(&self, turn: usize) -> u32 {
        self.earlier_times(turn).count() as u32
    }

    /// After each earlier turn of the side that has this one.
    fn earlier_times(&self, turn: usize) -> impl DoubleEndedIterator<Item = Duration> {
        self.readings
            .iter()
            .filter(move |(earlier, _)| *earlier < turn && earlier % 2 == turn % 2)
            .map(|&(_, time)| time)
    }
}

/// For a resume file: the control, the thought and then each reading, as in `5+3 2:1500 0:303000 1:301200`.
impl fmt::Display for Clocks {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.control)?;
        for (turn, time) in std::iter::once(&self.thought).chain(&self.readings) {
            write!(formatter, " {turn}:{}", time.as_millis())?;
        }
        Ok(())
    }
}

pub struct NotClocks;

impl FromStr for Clocks {
    type Err = NotClocks;

    fn from_str(text: &str) -> Result<Self, NotClocks> {
        let timed_turn = |word: &str| {
            let (turn, milliseconds) = word.split_once(':')?;
            let time = Duration::from_millis(milliseconds.parse().ok()?);
            Some((turn.parse().ok()?, time))
        };
        let mut words = text.split(' ');
        let control = words.next().and_then(|word| word.parse().ok());
        let thought = words.next().and_then(timed_turn);
        let readings: Option<Vec<_>> = words.map(timed_turn).collect();
        Ok(Self {
            control: control.ok_or(NotClocks)?,
            thought: thought.ok_or(NotClocks)?,
            readings: readings.ok_or(NotClocks)?,
        })
    }
}

/// As a clock shows it. A part of a second counts as a whole one, so that zero means a fallen flag.
pub fn whole_seconds(time: Duration) -> u64 {
    time.as_secs() + u64::from(time.subsec_nanos() > 0)
}

/// `4:57`, or `1:04:57`.
pub fn clock_face(time: Duration) -> String {
    let seconds = whole_seconds(time);
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The clocks after turns that took so many seconds each.
    fn after(control: &str, turns: &[u64]) -> Clocks {
        let mut clocks = Clocks::new(control.parse().unwrap());
        for (turn, &seconds) in turns.iter().enumerate() {
            assert!(!clocks.spend(turn, Duration::from_secs(seconds)));
            clocks.press(turn);
        }
        clocks
    }

    fn times(clocks: &Clocks, turn: usize) -> [u64; 2] {
        [clocks.left(turn), clocks.left_to_other(turn)].map(whole_seconds)
    }

    #[test]
    fn each_side_pays_for_its_own_turns_and_gains_the_increment() {
        let clocks = after("1+3", &[0, 10, 20]);
        assert_eq!(times(&clocks, 3), [53, 46]);
        assert!(!clocks.have_started(0) && clocks.have_started(1));
    }

    #[test]
    fn a_new_period_adds_to_what_is_left() {
        let clocks = after("2/1", &[0, 10, 20, 30, 5, 5]);
        assert_eq!(times(&clocks, 2), [60, 50]);
        assert_eq!(times(&clocks, 4), [100, 80]);
        assert_eq!(times(&clocks, 6), [95, 75]);
    }

    #[test]
    fn the_flag_falls_at_zero_before_any_increment() {
        let mut clocks = after("1+30", &[0]);
        assert!(!clocks.spend(1, Duration::from_millis(59_999)));
        assert_eq!(clock_face(clocks.left(1)), "0:01");
        assert!(clocks.spend(1, Duration::from_millis(1)));
    }

    #[test]
    fn a_turn_that_is_made_again_starts_from_the_time_that_it_had() {
        let mut clocks = after("1+0", &[0, 10, 20, 30]);
        assert!(!clocks.spend(2, Duration::from_secs(1)));
        clocks.press(2);
        assert_eq!(times(&clocks, 3), [50, 59]);
        assert_eq!(times(&clocks, 4), [59, 50]);
    }

    #[test]
    fn clocks_are_read_back_as_they_were_written() {
        let mut clocks = after("5+3", &[0, 7]);
        clocks.spend(2, Duration::from_millis(1500));
        assert_eq!(clocks.to_string(), "5+3 2:1500 0:303000 1:296000");
        assert_eq!(clocks.to_string().parse().ok(), Some(clocks));
        assert_eq!(clock_face(Duration::from_secs(3661)), "1:01:01");
    }
}
