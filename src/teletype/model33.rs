//! The Teletype Model 33's codes: the 64 characters that it types, and what its keyboard and tape reader send.

use std::io::{self, Read};

use super::key::Key;
use super::line::ascii;

/// The eighth bit of each code is parity: even, or always set.
const SEVEN_BITS: u8 = 0o177;
const CTRL_C: u8 = 0o003;
const ESC: u8 = 0o033;

/// The nearest that codes 040 to 137 octal come to some text, character for character. Line ends stay.
pub fn fit(text: &str) -> String {
    let nearest = |character: char| match character {
        '`' => '\'',
        '{' => '(',
        '|' => '!',
        '}' => ')',
        '~' => '-',
        '\n' | ' '..='z' => character.to_ascii_uppercase(),
        _ => '?',
    };
    ascii(text).chars().map(nearest).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Struck {
    /// One that prints, or a tab or backspace from an emulator.
    Character(char),
    Return,
    Control(Key),
    Break,
    /// CTRL-C.
    Quit,
    /// A control code that means nothing here.
    Other,
}

#[derive(Default)]
pub struct Keyboard {
    after_return: bool,
}

impl Keyboard {
    /// NUL, and the LF of a CR LF, are no key at all.
    pub fn read(&mut self, byte: u8) -> Option<Struck> {
        let code = Some(byte & SEVEN_BITS).filter(|&code| code != 0)?;
        let after_return = std::mem::replace(&mut self.after_return, code == b'\r');
        Some(match code {
            b'\n' if after_return => return None,
            b'\r' | b'\n' => Struck::Return,
            CTRL_C => Struck::Quit,
            ESC => Struck::Break,
            b' '..=b'~' | b'\t' | b'\x08' => Struck::Character(code.into()),
            _ => Key::from_code(code.into()).map_or(Struck::Other, Struck::Control),
        })
    }
}

/// A punched tape as plain ASCII, without its parity, leader and idle codes. CTRL-C ends it.
pub struct TapeReader<R> {
    source: Option<R>,
    keyboard: Keyboard,
}

impl<R> TapeReader<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: Some(source),
            keyboard: Keyboard::default(),
        }
    }
}

impl<R: Read> Read for TapeReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut kept = 0;
        while let (0, Some(source)) = (kept, &mut self.source) {
            let count = source.read(buffer)?;
            if count == 0 {
                break;
            }
            for index in 0..count {
                buffer[kept] = match self.keyboard.read(buffer[index]) {
                    Some(Struck::Character(_) | Struck::Control(_)) => buffer[index] & SEVEN_BITS,
                    Some(Struck::Return) => b'\n',
                    // A tape is never read while the computer thinks, so BREAK has nothing to do.
                    Some(Struck::Break | Struck::Other) | None => continue,
                    Some(Struck::Quit) => {
                        self.source = None;
                        break;
                    }
                };
                kept += 1;
            }
        }
        Ok(kept)
    }
}
