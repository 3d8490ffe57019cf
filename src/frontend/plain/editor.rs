//! The line editor of plain mode: rustyline, taught the teletype's keys and echo.

use std::io::ErrorKind;
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::{Result, anyhow};
use rustyline::config::Configurer;
use rustyline::error::ReadlineError;
use rustyline::{
    Cmd, ConditionalEventHandler, Config, DefaultEditor, EventContext, EventHandler, KeyCode,
    KeyEvent, Modifiers, RepeatCount,
};

use crate::dialogue::{Prompt, split_book_line};
use crate::frontend::driver::complete;
use crate::frontend::events::Event;
use crate::frontend::printer::{Characters, Printer};
use crate::teletype::{Key, LineDiscipline, Typed, read_script_line};

pub enum Keyed {
    /// Straight from the terminal, and not yet seen by the editor.
    #[cfg_attr(not(unix), expect(dead_code))]
    Bytes(Vec<u8>),
    /// The answers that one line stood for. The terminal has shown the line already.
    Answers(Vec<Typed>),
    Quit,
}

/// Reads one line for each prompt sent, on a thread of its own so that a signal can end the wait.
pub fn start(
    printer: Printer,
    events: Sender<Event<Keyed>>,
) -> Result<Sender<(Prompt, LineDiscipline)>> {
    // Without brackets a paste comes as keys, one line for each prompt.
    let config = Config::builder()
        .auto_add_history(true)
        .bracketed_paste(false)
        .keyseq_timeout(Some(100))
        .build();
    let mut editor = DefaultEditor::with_config(config)?;
    editor.enable_synchronized_output(false);
    let (pressed, keys) = mpsc::channel();
    let (prompts, requests) = mpsc::channel::<(Prompt, LineDiscipline)>();
    thread::spawn(move || {
        requests.iter().try_for_each(|(prompt, discipline)| {
            let for_space = prompt.for_space();
            let keyboard = Keyboard {
                printer,
                discipline: discipline.clone(),
                for_space,
                pressed: pressed.clone(),
            };
            editor.bind_sequence(
                rustyline::Event::Any,
                EventHandler::Conditional(Box::new(keyboard)),
            );
            events.send(Event::Keyboard(
                match (editor.readline(&prompt.text), keys.try_recv()) {
                    (Ok(_), Ok(answer)) => Keyed::Answers(vec![answer]),
                    (Ok(line), Err(_)) => {
                        Keyed::Answers(read_script_line(&line, &discipline, split_book_line))
                    }
                    (Err(ReadlineError::Interrupted), _) => Keyed::Quit,
                    (Err(ReadlineError::Eof), _) => {
                        let _ = printer.line("");
                        Keyed::Quit
                    }
                    // The line discipline refuses this line for the same cause.
                    (Err(ReadlineError::Io(error)), _)
                        if error.kind() == ErrorKind::InvalidData =>
                    {
                        Keyed::Answers(vec![Typed::Line(char::REPLACEMENT_CHARACTER.into())])
                    }
                    (Err(error), _) => {
                        return events
                            .send(Event::End(anyhow!("cannot read the terminal: {error}")));
                    }
                },
            ))
        })
    });
    Ok(prompts)
}

struct Keyboard {
    printer: Printer,
    discipline: LineDiscipline,
    /// The line that space stands for. R and F do not act at once, since commands begin with them.
    for_space: Option<&'static str>,
    pressed: Sender<Typed>,
}

impl ConditionalEventHandler for Keyboard {
    fn handle(
        &self,
        event: &rustyline::Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext,
    ) -> Option<Cmd> {
        let (before, after) = context.line().split_at(context.pos());
        let key = match *event.get(0)? {
            KeyEvent(KeyCode::Char(' '), Modifiers::NONE)
                if let Some(line) = self.for_space.filter(|_| context.line().is_empty()) =>
            {
                return self.end_line(line, Typed::Line(line.to_owned()));
            }
            KeyEvent(KeyCode::Char(character), Modifiers::NONE) => {
                return self.as_echoed(before, character);
            }
            KeyEvent(KeyCode::Tab, _) => {
                let completion = complete(before, &self.discipline);
                return Some(Cmd::Insert(
                    1,
                    completion.map_or(' '.into(), |completion| completion.addition),
                ));
            }
            // The editor gets this key once the job has been stopped and goes on.
            KeyEvent(KeyCode::Char('Z'), Modifiers::CTRL) => return Some(Cmd::Repaint),
            KeyEvent(KeyCode::Delete, _) => Key::Rubout,
            KeyEvent(KeyCode::Char(letter), Modifiers::CTRL) => Key::ALL
                .into_iter()
                .find(|key| key.echo().strip_prefix('^') == Some(&letter.to_string()))?,
            _ => return None,
        };
        self.end_line(
            &format!("{after}{}", key.echo()),
            Typed::Key {
                key,
                dropped: context.line().to_owned(),
            },
        )
    }
}

impl Keyboard {
    /// rustyline cannot both add to a line and end it, so the echo and the answer go round it.
    fn end_line(&self, echo: &str, answer: Typed) -> Option<Cmd> {
        let _ = self.printer.write(echo);
        let _ = self.pressed.send(answer);
        Some(Cmd::AcceptLine)
    }

    /// Puts in the character as the paper would show it, which means the same. None leaves it as typed.
    fn as_echoed(&self, before: &str, character: char) -> Option<Cmd> {
        let shown = self
            .discipline
            .echo(&format!("{before}{character}"))
            .pop()?;
        let can_be_shown = shown.is_ascii() || self.printer.characters == Characters::Unicode;
        (shown != character && character.is_ascii() && can_be_shown)
            .then(|| Cmd::Insert(1, shown.into()))
    }
}
