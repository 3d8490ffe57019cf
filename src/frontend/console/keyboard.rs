//! Turns what the terminal reports into what the player did.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::draw::Scroll;
use super::pen::Arrow;
use crate::frontend::driver::{BACKSPACE, HistoryStep, Stroke};
use crate::frontend::events::Event;
use crate::panel::Switch;
use crate::teletype::Key;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Strike(Stroke),
    Paste(Vec<Stroke>),
    Arrow(Arrow),
    Break,
    /// CTRL-C.
    Interrupt,
    /// CTRL-Z.
    Suspend,
    Flip(Switch),
    Mouse(Mouse, Position),
    Scroll(Scroll),
    Redraw,
}

/// The left button, and motion with or without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    Press,
    Move,
    Release,
}

/// Reads the terminal on a thread of its own.
pub fn start(events: Sender<Event<Action>>) -> io::Result<()> {
    // The first look at the terminal starts the watch for resizing, which must come before the first frame.
    event::poll(Duration::ZERO)?;
    thread::spawn(move || {
        let mut keyboard = KeyReader::default();
        loop {
            match event::read() {
                Ok(report) => keyboard
                    .read(report)
                    .into_iter()
                    .try_for_each(|action| events.send(Event::Keyboard(action)))?,
                Err(error) => break events.send(Event::End(error.into())),
            }
        }
    });
    Ok(())
}

#[derive(Default)]
struct KeyReader {
    after_carriage_return: bool,
}

impl KeyReader {
    /// Releases of keys, and unknown keys, give nothing.
    fn read(&mut self, report: event::Event) -> Vec<Action> {
        match report {
            event::Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            event::Event::Paste(text) => vec![Action::Paste(paste(&text))],
            event::Event::Resize(..) => vec![Action::Redraw],
            event::Event::Mouse(mouse) => {
                let position = Position::new(mouse.column, mouse.row);
                vec![match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => {
                        Action::Mouse(Mouse::Press, position)
                    }
                    MouseEventKind::Up(MouseButton::Left) => {
                        Action::Mouse(Mouse::Release, position)
                    }
                    MouseEventKind::ScrollUp => Action::Scroll(Scroll::WheelBack),
                    MouseEventKind::ScrollDown => Action::Scroll(Scroll::WheelOn),
                    _ => Action::Mouse(Mouse::Move, position),
                }]
            }
            _ => Vec::new(),
        }
    }

    fn press(&mut self, key: KeyEvent) -> Vec<Action> {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        let alt = key.modifiers.contains(KeyModifiers::ALT);
        let after_carriage_return =
            std::mem::replace(&mut self.after_carriage_return, key.code == KeyCode::Enter);
        // A terminal sends Esc and a quick next key just as it sends Alt with that key.
        let escaped = cfg!(unix) && alt && matches!(key.code, KeyCode::Char(_) | KeyCode::Enter);
        let action = match key.code {
            KeyCode::Char('j') if control && after_carriage_return => None,
            // Windows reports AltGr as CTRL with Alt.
            KeyCode::Char(letter) if control && (escaped || !alt) => {
                control_key(letter.to_ascii_lowercase())
            }
            code => plain_key(code),
        };
        escaped
            .then_some(Action::Break)
            .into_iter()
            .chain(action)
            .collect()
    }
}

fn control_key(letter: char) -> Option<Action> {
    match letter {
        'c' => Some(Action::Interrupt),
        'h' => plain_key(KeyCode::Backspace),
        'j' => plain_key(KeyCode::Enter),
        'l' => Some(Action::Redraw),
        'n' => Some(Action::Strike(Stroke::Recall(HistoryStep::Newer))),
        'p' => Some(Action::Strike(Stroke::Recall(HistoryStep::Older))),
        'u' => Some(Action::Strike(Stroke::EraseLine)),
        'z' => Some(Action::Suspend),
        'a'..='y' => Key::from_code(char::from(letter as u8 - b'a' + 1))
            .map(Stroke::Control)
            .map(Action::Strike),
        _ => None,
    }
}

fn plain_key(code: KeyCode) -> Option<Action> {
    Some(match code {
        KeyCode::Char(character) => Action::Strike(Stroke::Typed(character)),
        KeyCode::Tab => Action::Strike(Stroke::Tab),
        KeyCode::Backspace => Action::Strike(Stroke::Typed(BACKSPACE)),
        KeyCode::Enter => Action::Strike(Stroke::Return),
        KeyCode::Delete => Action::Strike(Stroke::Control(Key::Rubout)),
        KeyCode::Up => Action::Arrow(Arrow::Up),
        KeyCode::Down => Action::Arrow(Arrow::Down),
        KeyCode::Left => Action::Arrow(Arrow::Left),
        KeyCode::Right => Action::Arrow(Arrow::Right),
        KeyCode::Esc => Action::Break,
        KeyCode::PageUp => Action::Scroll(Scroll::PageBack),
        KeyCode::PageDown => Action::Scroll(Scroll::PageOn),
        KeyCode::Home => Action::Scroll(Scroll::Top),
        KeyCode::End => Action::Scroll(Scroll::Bottom),
        KeyCode::F(number) => {
            Action::Flip(Switch::all().find(|switch| switch.number() + 1 == number)?)
        }
        _ => return None,
    })
}

fn paste(text: &str) -> Vec<Stroke> {
    let stroke = |character| match (character, Key::from_code(character)) {
        ('\r' | '\n', _) => Stroke::Return,
        // At a terminal RUBOUT's code is Backspace's, and must never restart the game.
        (_, Some(Key::Rubout)) => Stroke::Pasted(BACKSPACE),
        (_, Some(key)) => Stroke::Control(key),
        _ => Stroke::Pasted(character),
    };
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .chars()
        .map(stroke)
        .collect()
}
