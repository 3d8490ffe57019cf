//! The console: a teletype, an oscilloscope and the PDP-8's front panel in one window.
//!
//! This is the loop that passes keys to the [`Driver`] and draws what it holds. It sets a time to wake only while
//! something moves.

mod draw;
mod keyboard;
mod pen;
mod steps;
mod terminal;

use std::io::{self, IsTerminal};
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use ratatui::layout::Position;
use signal_hook::consts::SIGINT;

use self::draw::{ClickTarget, PanelKey, Scene, Screen, Scroll};
use self::keyboard::{Action, Mouse};
use self::pen::{Arrow, LightPen};
use self::terminal::FullScreen;
use super::driver::{Driver, HistoryStep, KEPT_LINES, Medium, Message, Paper, Stroke};
use super::events::{Event, Events, Signalled};
use super::printer::{Characters, Printer};
use super::session::Session;
use super::speaker::Speaker;
use crate::game::SpotId;

/// The screen is drawn no more often than this, however fast the paper moves.
const FRAME: Duration = Duration::from_millis(16);
/// Why a click is refused during a search.
const THINKING: &str = "the computer is thinking; CTRL-C stops it";

pub fn run(
    session: &mut Session,
    printer: Printer,
    baud: Option<NonZeroU32>,
    speaker: &mut Speaker,
) -> Result<()> {
    let events = Events::new()?;
    events.watch_for_hang_up();
    let panics = events.sender.clone();
    let panicked = move || {
        drop(panics.send(Event::End(anyhow!(
            "the game was ended by a fault in the program"
        ))))
    };
    let mut window =
        FullScreen::open(panicked).context("cannot take over the terminal; try --plain")?;
    keyboard::start(events.sender.clone())?;
    // Until now a change of size would have gone unnoticed.
    window.wipe()?;

    let driver = Driver::new(
        session,
        speaker,
        Paper::new(Medium::Screen, baud),
        events.waker(),
    );
    let mut console = Console {
        driver,
        pen: LightPen::default(),
        screen: Screen::new(printer.characters != Characters::Unicode),
        window,
        events,
        typed_for_person: false,
    };
    let played = console.play();
    let Console { driver, window, .. } = console;
    drop(window);

    let printed = print(&driver.into_paper(), printer);
    match played {
        Ok(()) => Ok(printed?),
        Err(error) if !error.is::<io::Error>() => Err(error),
        Err(error) if io::stdin().is_terminal() => Err(error.context("the console failed")),
        // The terminal has gone, and the hang-up's signal was only slower than the error.
        Err(_) => Ok(()),
    }
}

struct Console<'a> {
    driver: Driver<'a>,
    pen: LightPen,
    screen: Screen,
    window: FullScreen,
    events: Events<Action>,
    /// The last line came from a click or a stepping key, so its reply must not take the place of what was clicked.
    typed_for_person: bool,
}

impl Console<'_> {
    fn play(&mut self) -> Result<()> {
        self.driver.advance()?;
        while !self.driver.has_quit() {
            let next_frame = Instant::now() + FRAME;
            let is_moving = self.driver.next_change().is_some();
            let scene = Scene::of(&self.driver, &self.pen, self.can_step());
            self.window.draw(|frame| self.screen.draw(frame, &scene))?;
            // Sleep until there is something to show. At rest that is drawn at once, and otherwise once a frame.
            self.step(None)?;
            while !self.driver.has_quit()
                && Instant::now() < next_frame
                && self.step(Some(if is_moving {
                    next_frame
                } else {
                    Instant::now()
                }))?
            {}
        }
        Ok(())
    }

    /// Waits for an event or a change and acts on it. Says whether either came before `limit`.
    fn step(&mut self, limit: Option<Instant>) -> Result<bool> {
        let changes = [self.driver.next_change(), self.screen.next_change()];
        let change = changes.into_iter().flatten().min();
        let event = self.events.wait(change.into_iter().chain(limit).min());
        let happened = event.is_some() || change.is_some_and(|change| change <= Instant::now());
        match event {
            Some(Event::Keyboard(action)) => self.obey(action)?,
            Some(Event::Suspend) => self.driver.silently(|| self.window.suspend())?,
            Some(Event::Continued) => self.window.retake()?,
            Some(Event::Interrupt) => return Err(Signalled(SIGINT).into()),
            Some(Event::End(error)) => return Err(error),
            Some(Event::Wake) | None => {}
        }
        self.driver.advance()?;
        self.driver.reply_start.take_if(|_| self.typed_for_person);
        Ok(happened)
    }

    fn can_step(&self) -> bool {
        let driver = &self.driver;
        let study = &self.driver.view.study;
        (study.step_on.is_some() || study.step_back.is_some() || study.demonstration.is_some())
            && !(driver.is_thinking() || driver.has_begun_line() || self.pen.is_steered())
    }

    fn obey(&mut self, action: Action) -> Result<()> {
        if matches!(
            action,
            Action::Strike(_) | Action::Paste(_) | Action::Arrow(_)
        ) {
            self.screen.pointer = None;
            self.typed_for_person = false;
        }
        if let Some(demonstration) = &self.driver.view.study.demonstration
            && let Some(moves) = steps::moves_to_show(&action, demonstration)
            && self.can_step()
        {
            self.driver.demonstrate(moves);
            return Ok(());
        }
        if let Some(text) =
            steps::typed_by(&action, &self.driver.view.study).filter(|_| self.can_step())
        {
            self.pen.put_down();
            self.type_text(&text);
            if self.driver.has_begun_line() {
                self.driver.message = Message {
                    parts: vec!["Add the side line's number, and Return".to_owned()],
                    is_refusal: false,
                };
            }
            return Ok(());
        }
        if action == Action::Strike(Stroke::Typed(' '))
            && !self.driver.has_begun_line()
            && self.screen.study.turn_page()
        {
            return Ok(());
        }
        // Up and Down move the pen only on an empty line.
        let action = match action {
            Action::Arrow(Arrow::Up) if self.driver.has_begun_line() => {
                Action::Strike(Stroke::Recall(HistoryStep::Older))
            }
            Action::Arrow(Arrow::Down) if self.driver.has_begun_line() => {
                Action::Strike(Stroke::Recall(HistoryStep::Newer))
            }
            other => other,
        };
        if matches!(
            action,
            Action::Strike(_) | Action::Paste(_) | Action::Arrow(_)
        ) {
            self.screen.scroll(Scroll::Bottom, &self.driver.paper);
        }
        if matches!(
            action,
            Action::Strike(Stroke::Typed(_) | Stroke::Control(_) | Stroke::Recall(_))
                | Action::Paste(_)
                | Action::Break
        ) {
            self.pen.put_down();
        }
        match action {
            Action::Redraw => self.window.wipe()?,
            Action::Scroll(scroll) => self.screen.scroll(scroll, &self.driver.paper),
            Action::Suspend => self.window.ask_to_suspend()?,
            Action::Flip(switch) => self.driver.flip(switch),
            Action::Mouse(mouse, position) => self.take_mouse(mouse, position),
            Action::Arrow(direction) => {
                if !self.driver.any_key()
                    && let Some(picture) = &self.driver.view.picture
                {
                    self.pen.steer(direction, picture, self.driver.view.flipped);
                }
            }
            Action::Break => self.driver.press_break(),
            Action::Interrupt => self.driver.interrupt(),
            Action::Strike(Stroke::Return) => self.press_return(),
            Action::Strike(stroke) => self.driver.strike(stroke),
            Action::Paste(strokes) => self.driver.paste(strokes),
        }
        Ok(())
    }

    /// On an empty line, with the pen in hand, Return touches the scope.
    fn press_return(&mut self) {
        let picture = self
            .driver
            .view
            .picture
            .as_ref()
            .filter(|_| self.pen.is_steered() && self.driver.return_is_idle());
        self.driver.strike(
            picture
                .and_then(|picture| self.pen.spot(picture))
                .map_or(Stroke::Return, Stroke::Pen),
        );
    }
}

/// The mouse: the light pen on the scope, and a finger on the front panel and the study pane.
impl Console<'_> {
    fn take_mouse(&mut self, mouse: Mouse, position: Position) {
        self.screen.pointer = Some(position);
        let target = self.screen.pointed_at().cloned();
        let spot = if let Some(ClickTarget::Spot(spot)) = target {
            Some(spot)
        } else {
            None
        };
        // The screen may be a frame behind a change of game.
        let picture = self.driver.view.picture.as_ref();
        let picture = picture
            .filter(|picture| spot.is_none_or(|spot| usize::from(spot.0) < picture.spots.len()));
        let hit = match (mouse, picture, spot) {
            (Mouse::Press, Some(picture), Some(spot)) => self.pen.press(spot, picture),
            (Mouse::Press, ..) => return self.click(target),
            (Mouse::Move, Some(picture), _) => return self.pen.hover(spot, picture),
            (Mouse::Release, Some(picture), _) => self.pen.release(spot, picture),
            (_, None, _) => None,
        };
        if let Some(spot) = hit {
            self.point(spot);
        }
    }

    fn point(&mut self, spot: SpotId) {
        self.screen.scroll(Scroll::Bottom, &self.driver.paper);
        if self.driver.is_thinking() {
            self.refuse(THINKING);
        }
        self.driver.point(spot);
    }

    fn click(&mut self, target: Option<ClickTarget>) {
        match target {
            Some(ClickTarget::Switch(switch)) => self.driver.flip(switch),
            Some(ClickTarget::Key(key)) => {
                if key == PanelKey::Start {
                    self.driver.drop_everything();
                }
                self.type_text(&format!("{}\n", key.command()));
            }
            Some(ClickTarget::Advice(_, first_move)) => self.type_text(&(first_move + "\n")),
            Some(ClickTarget::Types(lines)) => self.type_text(&(lines.join("\n") + "\n")),
            Some(ClickTarget::LightSquare) => self.refuse("the light squares are not played on"),
            Some(ClickTarget::Spot(_)) | None => self.driver.reply_start = None,
        }
    }

    /// Types for the person, in place of any line that was begun.
    fn type_text(&mut self, text: &str) {
        if self.driver.is_thinking() {
            return self.refuse(THINKING);
        }
        self.screen.scroll(Scroll::Bottom, &self.driver.paper);
        let strokes = text.chars().map(|key| {
            if key == '\n' {
                Stroke::Return
            } else {
                Stroke::Pasted(key)
            }
        });
        self.driver.paste(
            self.driver
                .has_begun_line()
                .then_some(Stroke::EraseLine)
                .into_iter()
                .chain(strokes)
                .collect(),
        );
        self.typed_for_person = true;
    }

    fn refuse(&mut self, reason: &str) {
        self.driver.message = Message {
            parts: vec![reason.to_owned()],
            is_refusal: true,
        };
    }
}

/// Leaves the paper on the ordinary screen.
fn print(paper: &Paper, printer: Printer) -> io::Result<()> {
    if paper.torn_off() > 0 {
        printer.aside(&format!(
            "only the last {KEPT_LINES} lines of the paper were kept"
        ));
    }
    paper
        .lines(0..paper.length())
        .try_for_each(|line| printer.line(line))
}
