//! The paper: the lines typed so far, and those that wait for the print head under `--baud`.

use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use crate::teletype::wrap;

/// The Model 33 frames eight bits with a start bit and two stop bits.
const BITS_PER_CHARACTER: u32 = 11;
pub const VINTAGE_BAUD: NonZeroU32 = NonZeroU32::new(110).unwrap();
/// A trace can go on for ever, so the oldest lines are torn off.
pub const KEPT_LINES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Line,
    /// A line of a board print-out, which any key stops.
    Board,
    /// Leaves the line open for an answer.
    Prompt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// The console, which wraps lines to its window as it draws them.
    Screen,
    /// No character can be taken back, so a line is wrapped before it is begun.
    Scrolling,
    /// As scrolling, with the reasons and remarks typed too, and keys that cut into thinking and typing.
    HardCopy,
}

pub fn character_time(baud: Option<NonZeroU32>) -> Duration {
    baud.map_or(Duration::ZERO, |baud| {
        Duration::from_secs(BITS_PER_CHARACTER.into()) / baud.get()
    })
}

struct Untyped {
    text: String,
    kind: LineKind,
}

pub struct Paper {
    pub medium: Medium,
    lines: VecDeque<String>,
    torn_off: usize,
    /// The prompt, once it is typed in full.
    prompt: Option<String>,
    backlog: VecDeque<Untyped>,
    /// How many bytes of the first untyped line are already on the paper.
    struck: usize,
    /// The speed that `--baud` asked for, and the most that a serial port can carry.
    asked_baud: Option<NonZeroU32>,
    port_baud: Option<NonZeroU32>,
    character_time: Duration,
    next_strike: Instant,
    /// When all that was sent to a serial line will have gone down it.
    wire_is_free: Instant,
}

impl Paper {
    pub fn new(medium: Medium, baud: Option<NonZeroU32>) -> Self {
        Self {
            medium,
            lines: VecDeque::new(),
            torn_off: 0,
            prompt: None,
            backlog: VecDeque::new(),
            struck: 0,
            asked_baud: baud,
            port_baud: None,
            character_time: character_time(baud),
            next_strike: Instant::now(),
            wire_is_free: Instant::now(),
        }
    }

    pub fn on_port(self, port_baud: Option<NonZeroU32>) -> Self {
        Self { port_baud, ..self }
    }

    /// A vintage teletype has its own speed, unless another was asked for.
    pub fn set_speed(&mut self, is_vintage: bool) {
        let baud = self.asked_baud.or(is_vintage.then_some(VINTAGE_BAUD));
        self.character_time = character_time(baud).max(character_time(self.port_baud));
    }

    pub fn character_time(&self) -> Duration {
        self.character_time
    }

    /// How long it will take to type all that is waiting.
    pub fn time_left(&self) -> Duration {
        let bytes: usize = self.backlog.iter().map(|line| line.text.len() + 1).sum();
        self.character_time * (bytes - self.struck) as u32
    }

    pub fn queue(&mut self, kind: LineKind, text: String, now: Instant) {
        if self.backlog.is_empty() {
            self.next_strike = self.wire_is_free.max(now + self.character_time);
        }
        let rows = if self.medium == Medium::Screen {
            vec![text]
        } else {
            wrap(&text)
        };
        self.backlog
            .extend(rows.into_iter().map(|text| Untyped { text, kind }));
        self.type_until(now);
    }

    /// Strikes every character that is due. The end of a line takes as long as a character.
    pub fn type_until(&mut self, now: Instant) {
        while self.next_strike <= now
            && let Some(line) = self.backlog.front()
        {
            match line.text[self.struck..]
                .chars()
                .next()
                .filter(|_| !self.character_time.is_zero())
            {
                Some(character) => self.struck += character.len_utf8(),
                None => self.finish_line(),
            }
            self.next_strike += self.character_time;
        }
    }

    /// Holds the next character back until `sent` more have gone down the line: echoes and CR LF take time too.
    pub fn wait_for_wire(&mut self, sent: usize, now: Instant) {
        if sent > 0 {
            self.wire_is_free = self.wire_is_free.max(now) + self.character_time * sent as u32;
            self.next_strike = self.next_strike.max(self.wire_is_free);
        }
    }

    /// Types at once all that is waiting.
    pub fn catch_up(&mut self) {
        while !self.backlog.is_empty() {
            self.finish_line();
        }
    }

    /// When the next character is due, unless all is typed.
    pub fn next_strike(&self) -> Option<Instant> {
        self.is_typing().then_some(self.next_strike)
    }

    pub fn is_typing(&self) -> bool {
        !self.backlog.is_empty()
    }

    /// Whether nothing is left to type but a prompt.
    pub fn is_at_prompt(&self) -> bool {
        self.backlog
            .iter()
            .all(|line| line.kind == LineKind::Prompt)
    }

    /// Types a prompt, unless it is the one that is already there.
    pub fn prompt(&mut self, text: &str, now: Instant) {
        let untyped = self
            .backlog
            .back()
            .filter(|line| line.kind == LineKind::Prompt)
            .map(|line| line.text.as_str());
        if untyped.or(self.prompt.as_deref()) != Some(text) {
            self.withdraw_prompt();
            self.queue(LineKind::Prompt, text.to_owned(), now);
        }
    }

    /// Ends the prompt's line with what was typed at it.
    pub fn answer(&mut self, echo: &str) {
        self.catch_up();
        let line = self.prompt.take().unwrap_or_default() + echo;
        self.feed(line);
    }

    pub fn withdraw_prompt(&mut self) {
        self.prompt = None;
        if self
            .backlog
            .front()
            .is_some_and(|line| line.kind == LineKind::Prompt)
        {
            self.struck = 0;
        }
        self.backlog.retain(|line| line.kind != LineKind::Prompt);
    }

    /// Stops a board print-out where it is, and says whether one was being typed.
    pub fn stop_board(&mut self) -> bool {
        self.break_off(|kind| kind == LineKind::Board)
    }

    /// Drops all that is still to be typed before the prompt.
    pub fn stop_typing(&mut self) {
        self.break_off(|kind| kind != LineKind::Prompt);
    }

    /// Drops what is still to be typed before the prompt, except the rest of the current line.
    pub fn cut_short(&mut self) {
        let current = self.backlog.pop_front();
        self.backlog.retain(|line| line.kind == LineKind::Prompt);
        if let Some(line) = current {
            self.backlog.push_front(line);
        }
    }

    /// The line that the print head is on, if it has begun one.
    pub fn open_line(&self) -> Option<&str> {
        self.backlog
            .front()
            .map(|line| &line.text[..self.struck])
            .or(self.prompt.as_deref())
    }

    /// How many lines were ever finished. Lines are numbered from 0 in that count.
    pub fn length(&self) -> usize {
        self.torn_off + self.lines.len()
    }

    pub fn torn_off(&self) -> usize {
        self.torn_off
    }

    /// The finished lines in a range of numbers, less any that are torn off.
    pub fn lines(&self, numbers: std::ops::Range<usize>) -> impl DoubleEndedIterator<Item = &str> {
        let index = |number: usize| number.saturating_sub(self.torn_off);
        self.lines
            .range(index(numbers.start)..index(numbers.end))
            .map(String::as_str)
    }

    fn break_off(&mut self, unwanted: impl Fn(LineKind) -> bool) -> bool {
        let Some(line) = self.backlog.pop_front_if(|line| unwanted(line.kind)) else {
            return false;
        };
        let struck = std::mem::take(&mut self.struck);
        if struck > 0 {
            self.feed(line.text[..struck].to_owned());
        }
        while self
            .backlog
            .pop_front_if(|line| unwanted(line.kind))
            .is_some()
        {}
        true
    }

    fn finish_line(&mut self) {
        self.struck = 0;
        match self.backlog.pop_front() {
            Some(Untyped {
                text,
                kind: LineKind::Prompt,
            }) => self.prompt = Some(text),
            Some(Untyped { text, .. }) => self.feed(text),
            None => {}
        }
    }

    fn feed(&mut self, line: String) {
        if self.lines.len() == KEPT_LINES {
            self.lines.pop_front();
            self.torn_off += 1;
        }
        self.lines.push_back(line);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_110_baud_a_character_or_a_line_end_takes_a_tenth_of_a_second() {
        let mut paper = Paper::new(Medium::Screen, NonZeroU32::new(110));
        let start = Instant::now();
        paper.queue(LineKind::Line, "A←".to_owned(), start);
        paper.prompt("1 X: ", start);
        for (milliseconds, finished, open) in [
            (99, 0, ""),
            (100, 0, "A"),
            (299, 0, "A←"),
            (600, 1, "1 X"),
            (900, 1, "1 X: "),
        ] {
            paper.type_until(start + Duration::from_millis(milliseconds));
            assert_eq!((paper.length(), paper.open_line()), (finished, Some(open)));
        }
        assert_eq!(paper.next_strike(), None);
    }

    #[test]
    fn the_oldest_lines_are_torn_off_and_the_rest_keep_their_numbers() {
        let mut paper = Paper::new(Medium::Screen, None);
        let now = Instant::now();
        for number in 0..KEPT_LINES + 2 {
            paper.queue(LineKind::Line, number.to_string(), now);
        }
        assert_eq!((paper.torn_off(), paper.length()), (2, KEPT_LINES + 2));
        assert_eq!(paper.lines(0..4).collect::<Vec<_>>(), ["2", "3"]);
    }
}
