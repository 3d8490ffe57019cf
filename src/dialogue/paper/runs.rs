//! Parts a paper into runs, and each run into entries: a prompt, its answer and the reply.

use crate::dialogue::monitor;
use crate::game::{Game, GameInfo, Reply, SetUp};
use crate::teletype::{COLUMNS, INVISIBLE, LineDiscipline};

/// No editor is taken to have wrapped a paper more narrowly than this.
const NARROWEST_WRAP: usize = 40;
/// A word this long that ends at the margin was cut there.
const LONGEST_WHOLE_WORD: usize = 20;
const COMMON_PROMPTS: [&str; 3] = ["GAME OVER: ", "HALTED: ", DEPTH_PROMPT];
pub(super) const DEPTH_PROMPT: &str = "DEPTH: ";
pub(super) const REFUSALS: [Reply; 4] = [
    Reply::What,
    Reply::IllegalMove,
    Reply::IllegalJump,
    Reply::Frozen,
];

/// How one game's part of a paper is known.
#[derive(Clone, Copy)]
pub struct Style {
    info: &'static GameInfo,
    set_up_prompts: &'static [&'static str],
}

impl Style {
    pub fn of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            set_up_prompts: G::SetUp::PROMPTS,
        }
    }

    /// The prompt that a line begins with, as the program types it.
    fn prompt_of(self, line: &str) -> Option<String> {
        let (head, answer) = line.split_once(':')?;
        let prompt = format!("{}: ", head.to_ascii_uppercase());
        let is_turn =
            prompt
                .trim_end_matches(": ")
                .split_once(' ')
                .is_some_and(|(number, side)| {
                    number.parse::<u64>().is_ok() && self.info.side_names.contains(&side)
                });
        let is_known = is_turn
            || COMMON_PROMPTS
                .iter()
                .chain(self.set_up_prompts)
                .any(|known| *known == prompt);
        (is_known && !answer.starts_with(|next: char| !next.is_whitespace())).then_some(prompt)
    }
}

pub struct Paper {
    /// As they are to be typed again: a prompt has its space, even if an editor stripped it.
    pub lines: Vec<String>,
    pub runs: Vec<Run>,
}

/// All that one program typed, from its title on. A restart does not end it.
pub struct Run {
    /// None for the monitor.
    pub title: Option<&'static str>,
    /// The first is the title's own, which has no prompt, and has any greeting for its reply.
    pub(super) entries: Vec<Entry>,
    /// Only the paper's last run can have lines added to it.
    pub is_last: bool,
}

/// A line that begins with a prompt, and the lines under it.
#[derive(Clone, Default)]
pub(super) struct Entry {
    /// Its place among the paper's lines, from 0.
    pub line: usize,
    pub prompt: String,
    pub answer: String,
    /// Where the reply begins, which is after any lines that the answer was wrapped on to.
    pub reply_line: usize,
    /// In upper case, with single spaces.
    pub reply: Vec<String>,
    /// The entry as it reads if the lines that were joined to the answer begin the reply instead. A paper shows
    /// `DI` and the position that it types just as it shows `DI` with a position that was wrapped.
    pub unjoined: Option<Box<Entry>>,
}

/// Where a paper that is piped in gives way to live play.
#[derive(Default)]
pub struct Ending {
    /// How many of its lines are typed again as they stand.
    pub copied: usize,
    /// The first of the lines that were added to it, which are read as a script.
    pub added_from: usize,
    /// What is typed before those: the answer that the paper ends with, if that leaves the program.
    pub last_answer: Option<String>,
}

impl Paper {
    /// Whether a text that begins like this is a paper. None if it is too short to tell.
    pub fn begins(start: &str, styles: &[Style]) -> Option<bool> {
        let start = start.replace(is_unseen, "");
        let (first, is_whole) = start
            .trim_start()
            .split_once('\n')
            .map_or((start.trim_start(), false), |(first, _)| (first, true));
        let mut titles = styles
            .iter()
            .map(|style| style.info.title)
            .chain([monitor::TITLE]);
        match is_whole {
            true => Some(titles.any(|title| title == squeezed(first))),
            false => (!titles.any(|title| title.starts_with(&squeezed(first)))).then_some(false),
        }
    }

    pub fn read(text: &str, styles: &[Style]) -> Self {
        let text = text.replace(is_unseen, "");
        // A paper that is quoted in a message may be indented as a whole.
        let title = text
            .lines()
            .find(|line| !line.trim().is_empty())
            .unwrap_or_default();
        let indent = &title[..title.len() - title.trim_start().len()];
        let lines = text.lines().map(|line| {
            line.strip_prefix(indent)
                .unwrap_or(line)
                .trim_end()
                .to_owned()
        });
        let mut paper = Self {
            lines: lines.collect(),
            runs: Vec::new(),
        };
        let width = paper
            .lines
            .iter()
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0);
        let mut style = None;
        for index in 0..paper.lines.len() {
            paper.take_line(
                index,
                styles,
                &mut style,
                width.clamp(NARROWEST_WRAP, COLUMNS),
            );
        }
        if let Some(run) = paper.runs.last_mut() {
            run.is_last = true;
        }
        paper
    }

    /// `style` is that of the run in progress, and `width` is where its lines were wrapped.
    fn take_line(
        &mut self,
        index: usize,
        styles: &[Style],
        style: &mut Option<Style>,
        width: usize,
    ) {
        let line = &self.lines[index];
        let text = squeezed(&self.lines[index]);
        let entry = Entry {
            line: index,
            reply_line: index + 1,
            ..Entry::default()
        };
        let titled = styles.iter().find(|style| style.info.title == text);
        let title = titled.map(|style| style.info.title);
        let is_restart = self
            .runs
            .last()
            .is_some_and(|run| run.title == title && run.last().asks_for_restart());
        if (titled.is_some() || text == monitor::TITLE) && !is_restart {
            *style = titled.copied();
            return self.runs.push(Run {
                title,
                entries: vec![entry],
                is_last: false,
            });
        }
        let Some(run) = self.runs.last_mut() else {
            return;
        };
        let prompt = match style {
            Some(style) => style.prompt_of(line),
            None => line
                .starts_with(monitor::PROMPT)
                .then(|| monitor::PROMPT.to_owned()),
        };
        if let Some(prompt) = prompt {
            let answer = line[prompt.trim_end().len()..].trim().to_owned();
            if answer.is_empty() {
                self.lines[index].clone_from(&prompt);
            }
            return run.entries.push(Entry {
                prompt,
                answer,
                ..entry
            });
        }
        let Some(open) = run.entries.last_mut() else {
            return;
        };
        let joint = open.joint(&self.lines[index - 1], &text, width);
        if joint.is_some() && open.unjoined.is_none() {
            open.unjoined = Some(Box::new(open.clone()));
        }
        for unjoined in open.unjoined.iter_mut() {
            unjoined.reply.push(text.clone());
        }
        match joint {
            Some(joint) => {
                open.answer.extend([joint, line]);
                open.reply_line += 1;
            }
            None => open.reply.push(text),
        }
    }

    /// Whether anything was ever asked for. If not, the title may just as well head a list of moves.
    pub fn has_prompt(&self) -> bool {
        self.runs.iter().any(|run| run.entries.len() > 1)
    }
}

impl Run {
    /// Its title's place among the paper's lines, from 0.
    pub fn first_line(&self) -> usize {
        self.entries[0].line
    }

    /// The line that says who plays which side, which only a terminal types.
    pub(super) fn greeting(&self) -> Option<&str> {
        let first = self.entries[0].reply.iter().find(|line| !line.is_empty())?;
        ["YOU ", "I PLAY "]
            .iter()
            .any(|start| first.starts_with(start))
            .then_some(first)
    }

    pub(super) fn last(&self) -> &Entry {
        &self.entries[self.entries.len() - 1]
    }

    /// The monitor remembers nothing, so only its last prompt need be answered again.
    pub fn ending_in_monitor(&self) -> Ending {
        let last = self.last();
        if last.prompt.is_empty() {
            let end = last.reply_line + last.reply.len();
            return Ending {
                copied: end,
                added_from: end,
                last_answer: None,
            };
        }
        let is_replaced = last.answer.is_empty() || (last.leaves() && last.has_reply());
        Ending {
            copied: last.line,
            added_from: last.reply_line,
            last_answer: (!is_replaced).then(|| last.answer.clone()),
        }
    }
}

impl Entry {
    pub fn has_reply(&self) -> bool {
        self.reply.iter().any(|line| !line.is_empty())
    }

    pub fn shows(&self, line: &str) -> bool {
        self.reply.iter().any(|shown| shown == line)
    }

    /// What follows `word` in the first line of the reply that begins with it.
    pub fn after(&self, word: &str) -> Option<&str> {
        self.reply
            .iter()
            .find_map(|line| line.strip_prefix(word)?.strip_prefix(' '))
    }

    pub fn refusal(&self) -> Option<Reply> {
        let first = self.reply.iter().find(|line| !line.is_empty())?;
        REFUSALS
            .into_iter()
            .find(|refusal| refusal.text() == Some(first))
    }

    /// Whether the answer, less what was erased, is two letters or more from the start of `name`.
    pub fn is_start_of(&self, name: &str) -> bool {
        let text = LineDiscipline::default()
            .read(&self.answer)
            .text
            .unwrap_or_default();
        let letters = text.replace(' ', "").to_uppercase();
        letters.len() >= 2 && name.starts_with(&letters)
    }

    fn asks_for_restart(&self) -> bool {
        self.is_start_of("START") || self.is_start_of("RUBOUT") || self.answer.ends_with("RUBOUT")
    }

    pub fn leaves(&self) -> bool {
        self.is_start_of("QUIT")
            || self.is_start_of("MONITOR")
            || self.answer.ends_with("^D") && self.quits_at_ctrl_d()
    }

    fn quits_at_ctrl_d(&self) -> bool {
        [DEPTH_PROMPT, monitor::PROMPT].contains(&self.prompt.as_str()) && self.refusal().is_none()
    }

    /// What joins `line` to the answer, if it is the rest of one that was too long for the line `above`.
    fn joint(&self, above: &str, line: &str, width: usize) -> Option<&'static str> {
        let used = above.chars().count();
        let word = line.split(' ').next().unwrap_or_default();
        let is_reply = ["SAVED", "LOADED"].contains(&word)
            || REFUSALS.iter().any(|reply| reply.text() == Some(line));
        let did_not_fit = !word.is_empty() && used + 1 + word.chars().count() > width;
        let was_cut = used == COLUMNS
            && above
                .rsplit(' ')
                .next()
                .is_some_and(|last| last.len() > LONGEST_WHOLE_WORD);
        let may_go_on = !self.prompt.is_empty() && self.reply.is_empty() && !line.starts_with('#');
        (may_go_on && did_not_fit && !is_reply).then_some(if was_cut { "" } else { " " })
    }
}

/// Such as a tape's leader, and the marks that editors leave.
fn is_unseen(character: char) -> bool {
    character == '\0' || INVISIBLE.contains(&character)
}

pub(super) fn squeezed(line: &str) -> String {
    line.split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .to_uppercase()
}
