//! The driver's own work: it asks the session what it wants, runs its searches, and feeds it the keys that wait.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::clatter::Listener;
use super::line::{Completion, TypedLine, complete};
use super::paper::{LineKind, Medium, Paper};
use super::paste::{PastedRecord, begins_with_tag};
use super::search_thread::SearchThread;
use super::stroke::Stroke;
use crate::dialogue::{Act, Output, Prompt, SearchId, View, Want, split_book_line};
use crate::frontend::events::Waker;
use crate::frontend::running_game::Job;
use crate::frontend::session::Session;
use crate::frontend::speaker::{self, Speaker};
use crate::game::InstantWord;
use crate::music::{NOTE_LENGTH, Phrase};
use crate::panel::Controls;
use crate::record::clocks::whole_seconds;
use crate::teletype::LINE_LIMIT;

/// How often the lamps follow a search.
const LAMP_INTERVAL: Duration = Duration::from_millis(33);
/// How often a trace is collected, since its search waits for the paper.
const TRACE_INTERVAL: Duration = Duration::from_millis(1);
/// In the console, each move of self-play stays on the scope for at least this long.
const SELF_PLAY_PACE: Duration = Duration::from_millis(600);
/// New keys are looked at after this many trace lines or waiting keys.
const BATCH: usize = 256;

pub(super) enum DriverState {
    /// The session has not yet been asked what it wants.
    Between,
    Awaiting(Prompt),
    Thinking(SearchThread),
    Quit,
}

/// The reasons for refusals and the remarks since the last input, which are no part of the paper.
#[derive(Default)]
pub struct Message {
    pub parts: Vec<String>,
    pub is_refusal: bool,
}

pub struct Driver<'a> {
    session: &'a mut Session,
    speaker: &'a mut Speaker,
    waker: Waker,
    pub(super) state: DriverState,
    /// The search beside the prompt. It is kept after it ends, so that it is not started again.
    kibitzer: Option<(SearchId, SearchThread)>,
    /// The instant key that made the last line, in case the person types on to the end of its word.
    last_instant_key: Option<char>,
    pub view: View,
    pub paper: Paper,
    pub message: Message,
    /// The number of the first line of the last reply, until a key or a search follows it.
    pub reply_start: Option<usize>,
    pub(super) line: TypedLine,
    pub(super) typed_ahead: VecDeque<Stroke>,
    /// It waits behind the keys that were typed ahead of it.
    pub(super) pasted: Option<PastedRecord>,
    /// A quick search's levels for the lamps, and when it ended.
    pub(super) playout: Option<(Phrase, Instant)>,
    listener: Listener,
    advanced_at: Instant,
    /// The time up to this has been charged to a clock, or to nobody.
    timed_until: Instant,
    /// Set when a prompt is ended by something other than the keys: the number of the first line that is new.
    pub cut_in_at: Option<usize>,
}

impl<'a> Driver<'a> {
    pub fn new(
        session: &'a mut Session,
        speaker: &'a mut Speaker,
        paper: Paper,
        waker: Waker,
    ) -> Self {
        let notices = Arc::clone(&waker);
        speaker.on_notice(move || notices());
        let mut driver = Self {
            view: session.view(),
            session,
            speaker,
            waker,
            state: DriverState::Between,
            kibitzer: None,
            last_instant_key: None,
            paper,
            message: Message::default(),
            reply_start: None,
            line: TypedLine::default(),
            typed_ahead: VecDeque::new(),
            pasted: None,
            playout: None,
            listener: Listener::default(),
            advanced_at: Instant::now(),
            timed_until: Instant::now(),
            cut_in_at: None,
        };
        driver.take_output();
        driver
    }

    /// Does all that can be done now.
    pub fn advance(&mut self) -> io::Result<()> {
        let now = Instant::now();
        self.advanced_at = now;
        self.paper.type_until(now);
        self.pass_time(Duration::MAX);
        self.playout
            .take_if(|(phrase, ended)| phrase.level_at(now - *ended).is_none());
        for _ in 0..BATCH {
            let move_is_due = self.paced_until().is_none_or(|due| due <= now);
            match &mut self.state {
                DriverState::Between => self.ask()?,
                DriverState::Thinking(search) => {
                    let had_ended = search.has_ended();
                    search.poll()?;
                    // The move may have to wait for the paper, but the notes and the lamps end with the search.
                    if search.has_ended() && !had_ended {
                        self.speaker.thought(&search.probe);
                        self.playout = speaker::playout(&search.probe).map(|phrase| (phrase, now));
                    }
                    if self.paper.is_typing() || search.is_paused {
                        break;
                    } else if let Some(line) = search.probe.take_trace() {
                        self.paper.queue(LineKind::Line, line, now);
                    } else if move_is_due && let Some(answer) = search.take_answer() {
                        self.state = DriverState::Between;
                        let start = self.paper.length();
                        let prompt = self.view.prompt.clone();
                        self.session.send_answer(answer);
                        self.follow_session();
                        // A command's reply gets room on the paper. A move does not, nor advice, which has its pane.
                        let is_reply =
                            self.view.prompt == prompt && self.view.study.advice.is_empty();
                        self.reply_start =
                            (is_reply && self.typed_ahead.is_empty()).then_some(start);
                    } else {
                        break;
                    }
                }
                DriverState::Awaiting(_) if !self.paper.is_typing() => {
                    if let Some(stroke) = self.typed_ahead.pop_front() {
                        self.take_stroke(stroke);
                    } else if let Some(record) = self.pasted.take_if(|record| record.due <= now) {
                        self.send_record(record);
                    } else {
                        break;
                    }
                }
                DriverState::Awaiting(_) | DriverState::Quit => break,
            }
        }
        self.take_progress();
        if let Some(notice) = self.speaker.take_notice() {
            self.tell(notice);
        }
        self.sound_typing();
        Ok(())
    }

    fn sound_typing(&mut self) {
        let open_line = self.open_line().unwrap_or_default();
        let struck = self.listener.newly_struck(&self.paper, &open_line);
        if self.view.is_vintage {
            self.speaker.typing(&struck, self.paper.character_time());
        }
    }

    /// When the next move of self-play may be made. Keys that wait their turn would wait long, so they lift the pace.
    fn paced_until(&self) -> Option<Instant> {
        let DriverState::Thinking(search) = &self.state else {
            return None;
        };
        let is_watched = self.paper.medium == Medium::Screen && self.typed_ahead.is_empty();
        (is_watched && self.view.is_self_play).then(|| search.started + SELF_PLAY_PACE)
    }

    /// When something will next change with no event to tell of it. At rest, nothing will.
    pub fn next_change(&self) -> Option<Instant> {
        let is_free = !self.paper.is_typing();
        let interval = match &self.state {
            DriverState::Between => Some(Duration::ZERO),
            DriverState::Awaiting(_) if is_free && !self.typed_ahead.is_empty() => {
                Some(Duration::ZERO)
            }
            DriverState::Thinking(search) if search.is_paused => None,
            DriverState::Thinking(search) if is_free && search.has_ended() => {
                let due = self.paced_until().unwrap_or(self.advanced_at);
                Some(due.duration_since(self.advanced_at).min(LAMP_INTERVAL))
            }
            DriverState::Thinking(_) if is_free && self.view.controls.tracing() => {
                Some(TRACE_INTERVAL)
            }
            DriverState::Thinking(_) => Some(LAMP_INTERVAL),
            DriverState::Awaiting(_) | DriverState::Quit => None,
        };
        let can_take_paste = is_free && matches!(self.state, DriverState::Awaiting(_));
        let pasted = self.pasted.as_ref().filter(|_| can_take_paste);
        let paste_is_due = pasted.map(|record| record.due);
        let interval = interval.or(self.playout.is_some().then_some(NOTE_LENGTH));
        interval
            .map(|interval| self.advanced_at + interval)
            .into_iter()
            .chain(self.paper.next_strike())
            .chain(self.next_tick())
            .chain(paste_is_due)
            .min()
    }

    pub fn has_quit(&self) -> bool {
        matches!(self.state, DriverState::Quit)
    }

    /// Stops the music and the clocks for as long as `pause` takes.
    pub fn silently<T>(&mut self, pause: impl FnOnce() -> T) -> T {
        self.speaker.silence();
        self.pass_time_before_flag();
        let outcome = pause();
        self.timed_until = Instant::now();
        self.cue_speaker();
        outcome
    }

    /// Stops any search, and gives the paper with its last line ended.
    pub fn into_paper(mut self) -> Paper {
        self.speaker.silence();
        self.paper.catch_up();
        if self.paper.open_line().is_some() {
            self.paper
                .answer(&self.view.line_discipline.echo(self.line.keys()));
        }
        self.paper
    }

    fn ask(&mut self) -> io::Result<()> {
        let want = self.session.want();
        self.run_kibitzer(match &want {
            Want::Both(_, job) => Some(job),
            _ => None,
        })?;
        self.state = match want {
            Want::Quit => DriverState::Quit,
            Want::Input(prompt) | Want::Both(prompt, _) => {
                self.paper.prompt(&prompt.text, Instant::now());
                DriverState::Awaiting(prompt)
            }
            Want::Search(search) => {
                self.paper.withdraw_prompt();
                self.reply_start = None;
                DriverState::Thinking(SearchThread::start(
                    search,
                    self.view.controls,
                    Arc::clone(&self.waker),
                )?)
            }
        };
        self.cue_speaker();
        Ok(())
    }

    /// Has this search running beside the prompt, and no other.
    fn run_kibitzer(&mut self, job: Option<&Job>) -> io::Result<()> {
        let wanted = job.map(|job| job.id);
        self.kibitzer
            .take_if(|(running, _)| Some(*running) != wanted);
        if let Some(job) = job
            && self.kibitzer.is_none()
        {
            let thread =
                SearchThread::start(job.clone(), Controls::default(), Arc::clone(&self.waker))?;
            self.kibitzer = Some((job.id, thread));
        }
        Ok(())
    }

    /// Brings the view up to date with any search's progress.
    fn take_progress(&mut self) {
        let running = match &self.state {
            DriverState::Thinking(search) => Some(search),
            DriverState::Awaiting(_) => self.kibitzer.as_ref().map(|(_, search)| search),
            DriverState::Between | DriverState::Quit => None,
        };
        if let Some(progress) = running.and_then(SearchThread::take_progress) {
            self.session.send_progress(progress);
            self.view = self.session.view();
        }
    }

    fn cue_speaker(&mut self) {
        self.speaker.show(&self.view);
        match &self.state {
            DriverState::Between | DriverState::Quit => {}
            DriverState::Thinking(search) if search.has_ended() => {}
            DriverState::Awaiting(_) => self.speaker.waiting(self.view.controls),
            DriverState::Thinking(search) => self.speaker.thinking(Arc::clone(&search.probe)),
        }
    }

    /// A search goes on through this, unless the caller has ended it.
    pub(super) fn send(&mut self, act: Act) {
        // Plain mode takes each message when it has shown it, which it cannot do in the middle of a line.
        if !matches!(self.paper.medium, Medium::Scrolling) {
            self.message = Message::default();
        }
        self.last_instant_key = None;
        self.pass_time_before_flag();
        self.session.send(act);
        self.follow_session();
    }

    fn follow_session(&mut self) {
        // The time that it took to obey and to save is nobody's.
        self.timed_until = Instant::now();
        self.view = self.session.view();
        self.take_output();
        match &mut self.state {
            DriverState::Thinking(search) => search.set_controls(self.view.controls),
            state => *state = DriverState::Between,
        }
        self.cue_speaker();
    }

    fn take_output(&mut self) {
        let now = Instant::now();
        self.paper.set_speed(self.view.is_vintage);
        for output in self.session.take_output() {
            if matches!(output, Output::Refusal(_)) {
                self.message.is_refusal = true;
                if self.view.is_vintage {
                    self.speaker.ring_bell();
                }
            }
            match output {
                Output::Echo(echo) => {
                    self.line.clear();
                    self.paper.answer(&echo);
                    self.reply_start = Some(self.paper.length());
                }
                Output::Line(line) => self.paper.queue(LineKind::Line, line, now),
                Output::BoardLine(line) => self.paper.queue(LineKind::Board, line, now),
                Output::Refusal(text) | Output::Remark(text) => self.tell(text),
                Output::Interruption => self.break_off_prompt(),
            }
        }
    }

    fn tell(&mut self, text: String) {
        match self.paper.medium {
            Medium::HardCopy => self.paper.queue(LineKind::Line, text, Instant::now()),
            Medium::Screen | Medium::Scrolling => self.message.parts.push(text),
        }
    }
}

/// The clocks.
impl Driver<'_> {
    /// The clock that is being charged. An answer that only waits for the teletype costs no more time.
    fn running_clock(&self) -> Option<Duration> {
        match &self.state {
            DriverState::Thinking(search) if search.has_ended() => None,
            _ => self.view.running_clock(),
        }
    }

    /// When the running clock will show another second, or its flag will fall.
    fn next_tick(&self) -> Option<Instant> {
        let left = self.running_clock()?;
        let shown_next = Duration::from_secs(whole_seconds(left).saturating_sub(1));
        Some(self.timed_until + (left - shown_next))
    }

    /// Tells the game of the time that has passed, up to a limit.
    fn pass_time(&mut self, most: Duration) {
        let now = Instant::now();
        let passed = now - std::mem::replace(&mut self.timed_until, now);
        if self.running_clock().is_some() {
            self.session.send_time(passed.min(most));
            self.view = self.session.view();
            self.take_output();
        }
    }

    /// For a key that has been struck. It came before the wait for the flag was over, so it is in time.
    fn pass_time_before_flag(&mut self) {
        let left = self.running_clock().unwrap_or_default();
        self.pass_time(left.saturating_sub(Duration::from_millis(1)));
    }

    /// Drops any search, and ends any prompt. What was typed at it is erased, so the paper shows no answer.
    fn break_off_prompt(&mut self) {
        if let DriverState::Awaiting(_) = self.state {
            self.line.erase(&self.view.line_discipline);
            let echo = self.view.line_discipline.echo(self.line.keys());
            self.line.clear();
            self.paper.answer(&echo);
            self.cut_in_at = Some(self.paper.length());
        }
        self.message = Message::default();
        self.state = DriverState::Between;
    }
}

/// At a prompt.
impl Driver<'_> {
    pub(super) fn take_stroke(&mut self, stroke: Stroke) {
        match stroke {
            Stroke::Typed(character) if let Some(line) = self.instant_line(character) => {
                self.send(Act::Line(line.to_owned()));
                self.last_instant_key = Some(character);
            }
            Stroke::Typed(character) | Stroke::Pasted(character) => self.line.push(character),
            Stroke::EraseLine => self.line.erase(&self.view.line_discipline),
            Stroke::Recall(recall) => self.line.recall(recall),
            Stroke::Tab => match complete(self.line.keys(), &self.view.line_discipline) {
                Some(Completion { addition, remark }) => {
                    for character in addition.chars() {
                        self.line.push(character);
                    }
                    self.message = Message {
                        parts: remark.into_iter().collect(),
                        is_refusal: false,
                    };
                }
                None => self.line.push('\t'),
            },
            Stroke::Return => {
                let keys = self.line.enter(&self.view.line_discipline);
                match self.rest_of_instant_word(&keys) {
                    None => self.enter_line(keys),
                    Some((_, Some(line))) => self.send(Act::Line(line.to_owned())),
                    Some((_, None)) => self.line.clear(),
                }
            }
            Stroke::Control(key) => self.send(Act::Key {
                key,
                dropped: self.line.keys().to_owned(),
            }),
            Stroke::Pen(spot) => self.send(Act::Pen(spot)),
        }
    }

    /// Each later move of a book's line is typed again at its own prompt.
    fn enter_line(&mut self, keys: String) {
        // A paste that the terminal does not mark comes as keys. An overlong line has been cut, and is refused.
        if begins_with_tag(&keys) && keys.len() <= LINE_LIMIT {
            let rest = Stroke::spell(self.typed_ahead.drain(..));
            self.pasted = Some(PastedRecord::begun(format!("{keys}\n{rest}").as_bytes()));
            return self.line.clear();
        }
        let mut moves = split_book_line(&keys);
        for later in moves.drain(1..).rev() {
            self.typed_ahead.push_front(Stroke::Return);
            for character in later.chars().rev() {
                self.typed_ahead.push_front(Stroke::Pasted(character));
            }
        }
        // Hard copy has printed the whole line already.
        self.send(Act::Line(match self.paper.medium {
            Medium::HardCopy => keys,
            Medium::Screen | Medium::Scrolling => moves.remove(0),
        }));
    }

    fn send_record(&mut self, record: PastedRecord) {
        self.message = Message::default();
        self.pass_time_before_flag();
        self.cut_in_at = Some(self.paper.length());
        self.session.send_record(record.into_text());
        self.follow_session();
        // Its text on the paper must not take the board's place.
        self.reply_start = None;
    }

    /// The command that `keys` spell when the instant key just before them is counted in, as the E of RE does.
    fn rest_of_instant_word(&self, keys: &str) -> Option<InstantWord> {
        let rest = self
            .view
            .line_discipline
            .read(keys)
            .text
            .ok()
            .filter(|rest| !rest.is_empty())?;
        let typed = format!("{}{rest}", self.last_instant_key?).to_uppercase();
        self.view
            .instant_words
            .iter()
            .copied()
            .find(|(word, _)| word.starts_with(&typed))
    }

    pub(super) fn instant_line(&self, character: char) -> Option<&'static str> {
        let DriverState::Awaiting(prompt) = &self.state else {
            return None;
        };
        let (_, line) = prompt
            .instant_keys
            .iter()
            .find(|(key, _)| *key == character)?;
        self.is_line_empty().then_some(line)
    }

    /// Whether nothing stands on the line after its erasures.
    pub(super) fn is_line_empty(&self) -> bool {
        self.view
            .line_discipline
            .read(self.line.keys())
            .text
            .is_ok_and(|text| text.is_empty())
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.state, DriverState::Thinking(_))
    }
}
