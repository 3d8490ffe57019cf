//! Reads from the environment what the terminal can do: which escape codes it takes, and whether it shows Unicode.

use std::env;

use termini::{BoolCapability, StringCapability, TermInfo};

/// rustyline keeps the same list, and will not edit a line on these.
const DUMB: [&str; 3] = ["dumb", "cons25", "emacs"];
/// The best-known old terminals are named here, since few systems install their terminfo entries.
const HARD_COPY: [&str; 8] = [
    "tty33", "tty35", "tty37", "tty43", "dw1", "dw2", "dw3", "dw4",
];
const BEFORE_ANSI: [&str; 3] = ["vt52", "adm3", "adm3a"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalKind {
    /// It takes the escape codes that crossterm and rustyline write.
    Ansi,
    /// A screen with escape codes of its own, which is also older than Unicode.
    BeforeAnsi,
    /// A screen or window that only scrolls.
    Dumb,
    HardCopy,
}

impl TerminalKind {
    /// The kind that `TERM` names. A terminal that nobody knows is taken to be a new one.
    pub fn detect() -> Self {
        #[cfg(windows)]
        if *windows::PRINTS_ESCAPE_CODES {
            return Self::Dumb;
        }
        let name = env::var("TERM").unwrap_or_default();
        let is_among = |names: &[&str]| names.iter().any(|known| name.eq_ignore_ascii_case(known));
        if is_among(&DUMB) {
            Self::Dumb
        } else if is_among(&HARD_COPY) {
            Self::HardCopy
        } else if is_among(&BEFORE_ANSI) {
            Self::BeforeAnsi
        } else if let Ok(entry) = TermInfo::from_name(&name) {
            Self::described_by(&entry)
        } else {
            Self::Ansi
        }
    }

    fn described_by(entry: &TermInfo) -> Self {
        if entry.flag_cap(BoolCapability::HardCopy) {
            return Self::HardCopy;
        }
        let Some(code) = entry.raw_string_cap(StringCapability::CursorAddress) else {
            return Self::Dumb;
        };
        // ANSI's codes begin with ESC [, or with one byte that stands for the two.
        if code.windows(2).any(|pair| pair == b"\x1b[") || code.starts_with(b"\x9b") {
            Self::Ansi
        } else {
            Self::BeforeAnsi
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::io::{self, IsTerminal, Write};
    use std::sync::LazyLock;

    use crossterm::cursor;

    /// Wine's console agrees to take escape codes and then prints them, so only a trial tells.
    pub static PRINTS_ESCAPE_CODES: LazyLock<bool> =
        LazyLock::new(|| io::stdout().is_terminal() && try_escape_code().unwrap_or(false));

    /// Whether a code that only resets the colours moves the cursor.
    fn try_escape_code() -> io::Result<bool> {
        const CODE: &str = "\x1b[0m";

        // This also asks the console to take them.
        if !crossterm::ansi_support::supports_ansi() {
            return Ok(true);
        }
        let out = &mut io::stdout();
        let before = cursor::position()?;
        write!(out, "{CODE}")?;
        out.flush()?;
        let was_printed = cursor::position()? != before;
        if was_printed {
            write!(out, "\r{}\r", " ".repeat(CODE.len()))?;
            out.flush()?;
        }
        Ok(was_printed)
    }
}

pub fn terminal_shows_unicode() -> bool {
    if cfg!(windows) {
        return supports_unicode::supports_unicode();
    }
    // The fonts of Linux's own console hold only a few hundred characters.
    if env::var("TERM").is_ok_and(|name| name == "linux") {
        return false;
    }
    let settings = ["LC_ALL", "LC_CTYPE", "LANG"].map(|name| env::var(name).unwrap_or_default());
    let kind = TerminalKind::detect();
    matches!(kind, TerminalKind::Ansi | TerminalKind::Dumb) && is_utf_8(&settings)
}

/// As POSIX has it, the first setting that is not empty counts, and reads `language.encoding@modifier`.
fn is_utf_8(settings: &[String]) -> bool {
    let Some(locale) = settings.iter().find(|setting| !setting.is_empty()) else {
        return false;
    };
    let (name, _modifier) = locale.split_once('@').unwrap_or((locale, ""));
    // macOS may give the encoding alone.
    let (_language, encoding) = name.split_once('.').unwrap_or(("", name));
    encoding.eq_ignore_ascii_case("UTF-8") || encoding.eq_ignore_ascii_case("UTF8")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_locale_that_is_set_names_the_encoding() {
        for (settings, expected) in [
            (["", "", "en_GB.UTF-8"], true),
            (["", "sr_RS.UTF-8@latin", "C"], true),
            (["de_DE.utf8@euro", "", ""], true),
            (["", "UTF-8", ""], true),
            (["C", "", "en_GB.UTF-8"], false),
            (["de_DE.ISO-8859-15@euro", "", ""], false),
            (["", "", ""], false),
        ] {
            let found = is_utf_8(&settings.map(str::to_owned));
            assert_eq!(found, expected, "{settings:?}");
        }
    }
}
