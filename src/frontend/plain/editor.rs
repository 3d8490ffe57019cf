//! The line editor of plain mode: rustyline, taught the teletype's keys and echo.

use std::io::{self, ErrorKind};
use std::sync::mpsc::{self, Receiver, Sender};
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

/// Reads one line for each prompt sent, on a thread of its own so that a signal can end the wait. The editor writes
/// escape codes, so unless the terminal `can_edit` the line is left to the system.
pub fn start(
    printer: Printer,
    can_edit: bool,
    events: Sender<Event<Keyed>>,
) -> Result<Sender<(Prompt, LineDiscipline)>> {
    let mut editor = if can_edit {
        Some(Editor::new(printer)?)
    } else {
        None
    };
    let (prompts, requests) = mpsc::channel::<(Prompt, LineDiscipline)>();
    thread::spawn(move || {
        for (prompt, discipline) in requests {
            let read = match &mut editor {
                Some(editor) => editor.read(&prompt, &discipline),
                None => read_unedited(&prompt, &discipline, printer),
            };
            if events.send(event_for(read, printer)).is_err() {
                break;
            }
        }
    });
    Ok(prompts)
}

fn read_unedited(
    prompt: &Prompt,
    discipline: &LineDiscipline,
    printer: Printer,
) -> rustyline::Result<Vec<Typed>> {
    printer.write(&prompt.text)?;
    match io::stdin().lines().next() {
        Some(line) => Ok(read_script_line(&line?, discipline, split_book_line)),
        None => Err(ReadlineError::Eof),
    }
}

fn event_for(read: rustyline::Result<Vec<Typed>>, printer: Printer) -> Event<Keyed> {
    let keyed = match read {
        Ok(answers) => Keyed::Answers(answers),
        Err(ReadlineError::Interrupted) => Keyed::Quit,
        Err(ReadlineError::Eof) => {
            let _ = printer.line("");
            Keyed::Quit
        }
        // The line is not UTF-8. The dialogue refuses this stand-in, and gives that reason.
        Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
            Keyed::Answers(vec![Typed::Line(char::REPLACEMENT_CHARACTER.into())])
        }
        Err(error) => return Event::End(anyhow!("cannot read the terminal: {error}")),
    };
    Event::Keyboard(keyed)
}

struct Editor {
    rustyline: DefaultEditor,
    printer: Printer,
    /// A key that ends the line at once sends its answer from `pressed` to `keys`.
    pressed: Sender<Typed>,
    keys: Receiver<Typed>,
}

impl Editor {
    fn new(printer: Printer) -> Result<Self> {
        // Without brackets a paste comes as keys, one line for each prompt.
        let config = Config::builder()
            .auto_add_history(true)
            .bracketed_paste(false)
            .keyseq_timeout(Some(100))
            .build();
        let mut rustyline = DefaultEditor::with_config(config)?;
        rustyline.enable_synchronized_output(false);
        let (pressed, keys) = mpsc::channel();
        Ok(Self {
            rustyline,
            printer,
            pressed,
            keys,
        })
    }

    fn read(
        &mut self,
        prompt: &Prompt,
        discipline: &LineDiscipline,
    ) -> rustyline::Result<Vec<Typed>> {
        let keyboard = KeyHandler {
            printer: self.printer,
            discipline: discipline.clone(),
            for_space: prompt.for_space(),
            pressed: self.pressed.clone(),
        };
        let handler = EventHandler::Conditional(Box::new(keyboard));
        self.rustyline.bind_sequence(rustyline::Event::Any, handler);
        let line = self.rustyline.readline(&prompt.text)?;
        Ok(match self.keys.try_recv() {
            Ok(answer) => vec![answer],
            Err(_) => read_script_line(&line, discipline, split_book_line),
        })
    }
}

struct KeyHandler {
    printer: Printer,
    discipline: LineDiscipline,
    /// The line that space stands for. R and F do not act at once, since commands begin with them.
    for_space: Option<&'static str>,
    pressed: Sender<Typed>,
}

impl ConditionalEventHandler for KeyHandler {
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

impl KeyHandler {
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
        if shown == character || !character.is_ascii() || !can_be_shown {
            return None;
        }
        Some(Cmd::Insert(1, shown.into()))
    }
}
