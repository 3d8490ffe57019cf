//! Parts a paper into runs, and each run into entries: a prompt, its answer and the reply.

use unicode_width::UnicodeWidthStr;

use crate::dialogue::state::{DEPTH_PROMPT, GAME_OVER_PROMPT, HALTED_PROMPT};
use crate::dialogue::{commands, monitor};
use crate::game::{Game, GameInfo, Reply, SetUp};
use crate::record::pdn::Fault;
use crate::teletype::{COLUMNS, INVISIBLE, LineDiscipline, without_comment};

/// No editor is taken to have wrapped a paper more narrowly than this.
const NARROWEST_WRAP: usize = 40;
/// A word this long that ends at the margin was cut there.
const LONGEST_WHOLE_WORD: usize = 20;
/// The first words of the replies that may stand under a long answer.
const REPLY_WORDS: [&str; 6] = ["SAVED", "LOADED", "PROBLEM", "WHAT?", "ILLEGAL", "FROZEN"];

/// How one game's part of a paper is known.
pub struct Style {
    info: &'static GameInfo,
    set_up_prompts: &'static [&'static str],
    discipline: LineDiscipline,
}

impl Style {
    pub fn of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            set_up_prompts: G::SetUp::PROMPTS,
            discipline: commands::table::<G>().line_discipline(),
        }
    }

    /// The prompt that a line begins with, as the program types it.
    fn prompt_of(&self, line: &str) -> Option<String> {
        let (head, answer) = line.split_once(':')?;
        let head = head.to_ascii_uppercase();
        let (number, side) = head.split_once(' ').unwrap_or_default();
        let is_turn = number.parse::<u64>().is_ok() && self.info.side_names.contains(&side);
        let prompt = format!("{head}: ");
        let is_other = [GAME_OVER_PROMPT, HALTED_PROMPT, DEPTH_PROMPT].contains(&&*prompt)
            || self.set_up_prompts.contains(&&*prompt);
        let is_whole = !answer.starts_with(|next: char| !next.is_whitespace());
        ((is_turn || is_other) && is_whole).then_some(prompt)
    }
}

pub struct Transcript {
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
#[derive(Default)]
pub(super) struct Entry {
    /// Its place among the paper's lines, from 0.
    pub line: usize,
    pub prompt: String,
    pub answer: String,
    /// Where the reply begins, which is after any lines that the answer was wrapped on to.
    pub reply_line: usize,
    /// In upper case, with single spaces and no comments.
    pub reply: Vec<String>,
}

/// Where a paper that is piped in gives way to live play.
#[derive(Default)]
pub struct Handover {
    /// How many of its lines are typed again as they stand.
    pub copied: usize,
    /// The first of the lines that were added to it, which are read as a script.
    pub added_from: usize,
    /// What is typed before those: the answer that the paper ends with, if that leaves the program.
    pub last_answer: Option<String>,
}

impl Handover {
    pub fn at(line: usize) -> Self {
        Self {
            copied: line,
            added_from: line,
            last_answer: None,
        }
    }
}

impl Transcript {
    /// Whether a text that begins like this is a paper. None if it is too short to tell.
    ///
    /// Other lines may stand above the title, such as the shell's, unless one begins as a move or a tag does.
    pub fn begins(start: &str, styles: &[Style]) -> Option<bool> {
        let start = start.replace(is_unseen, "");
        let mut titles: Vec<&str> = styles.iter().map(|style| style.info.title).collect();
        titles.push(monitor::TITLE);
        let (whole_lines, rest) = start.trim_start().rsplit_once('\n').unwrap_or(("", &start));
        for line in whole_lines.lines().map(squeezed) {
            if titles.contains(&&*line) {
                return Some(true);
            } else if line.starts_with(|first: char| first.is_ascii_digit() || first == '[') {
                return Some(false);
            }
        }
        let rest = squeezed(rest);
        let may_be_title =
            whole_lines.is_empty() && titles.iter().any(|title| title.starts_with(&rest));
        (!may_be_title).then_some(false)
    }

    pub fn read(text: &str, styles: &[Style]) -> Self {
        let text = text.replace(is_unseen, "");
        // A paper that is quoted in a message may be indented as a whole.
        let is_title = |line: &&str| Self::begins(&format!("{line}\n"), styles) == Some(true);
        let title = text.lines().find(is_title).unwrap_or_default();
        let indent = &title[..title.len() - title.trim_start().len()];
        let mut lines = Vec::new();
        for line in text.lines() {
            let line = line.strip_prefix(indent).unwrap_or(line);
            // A space on a line of its own may be a key.
            lines.push(if line == " " { line } else { line.trim_end() }.to_owned());
        }
        let widest = lines.iter().map(|line| line.width()).max().unwrap_or(0);
        let mut paper = Self {
            lines,
            runs: Vec::new(),
        };
        for index in 0..paper.lines.len() {
            paper.take_line(index, styles, widest.clamp(NARROWEST_WRAP, COLUMNS));
        }
        if let Some(run) = paper.runs.last_mut() {
            run.is_last = true;
        }
        paper
    }

    /// `width` is where the paper's lines were wrapped.
    fn take_line(&mut self, index: usize, styles: &[Style], width: usize) {
        let line = &self.lines[index];
        let text = squeezed(line);
        let entry = Entry {
            line: index,
            reply_line: index + 1,
            ..Entry::default()
        };
        let style_of = |title: &str| styles.iter().find(|style| style.info.title == title);
        let title = style_of(&text).map(|style| style.info.title);
        let restarts = |run: &Run| run.title == title && run.last().asks_for_restart();
        let is_restart = self.runs.last().is_some_and(restarts);
        if (title.is_some() || text == monitor::TITLE) && !is_restart {
            return self.runs.push(Run {
                title,
                entries: vec![entry],
                is_last: false,
            });
        }
        let Some(run) = self.runs.last_mut() else {
            return;
        };
        let style = run.title.and_then(style_of);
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
        let above = &self.lines[index - 1];
        match style.and_then(|style| open.joint(above, line, width, &style.discipline)) {
            Some(joint) => {
                open.answer.extend([joint, line]);
                open.reply_line += 1;
            }
            None => open
                .reply
                .push(without_comment(&text).trim_end().to_owned()),
        }
    }

    /// Tells of any text above the title, which is no part of the paper.
    pub fn passed_over(&self) -> Option<Fault> {
        let above = &self.lines[..self.runs.first()?.first_line()];
        let index = above.iter().position(|line| !line.trim().is_empty())?;
        let cause = "what stands above the paper's title is passed over";
        Some(Fault::new(index + 1, cause).at(&above[index]))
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
        let first = self.entries[0].first_reply()?;
        (first.starts_with("YOU ") || first.starts_with("I PLAY ")).then_some(first)
    }

    pub(super) fn last(&self) -> &Entry {
        &self.entries[self.entries.len() - 1]
    }

    /// What the monitor obeyed before its last prompt.
    pub fn earlier_answers(&self) -> impl Iterator<Item = &str> {
        let earlier = self.entries[..self.entries.len() - 1].iter();
        let obeyed = earlier.filter(|entry| entry.refusal().is_none() && !entry.leaves());
        obeyed.map(|entry| entry.answer.as_str())
    }

    /// The monitor's last prompt is answered again live.
    pub fn handover_in_monitor(&self) -> Handover {
        let last = self.last();
        if last.prompt.is_empty() {
            return Handover::at(last.end());
        }
        let is_replaced = last.answer.is_empty() || (last.leaves() && last.first_reply().is_some());
        Handover {
            copied: last.line,
            added_from: last.reply_line,
            last_answer: (!is_replaced).then(|| last.answer.clone()),
        }
    }
}

impl Entry {
    /// The place of the line after its last.
    pub fn end(&self) -> usize {
        self.reply_line + self.reply.len()
    }

    /// How many turns had been played, if the prompt asks for a move.
    pub fn turns_played(&self) -> Option<usize> {
        let (number, _) = self.prompt.split_once(' ')?;
        usize::from_str_radix(number, 8).ok()?.checked_sub(1)
    }

    pub fn first_reply(&self) -> Option<&str> {
        Some(self.reply.iter().find(|line| !line.is_empty())?)
    }

    /// What follows `words` in the first line of the reply that begins with them.
    pub fn after(&self, words: &str) -> Option<&str> {
        let rest = self.reply.iter().find_map(|line| line.strip_prefix(words));
        rest.map(str::trim_start)
    }

    pub fn says(&self, words: &str) -> bool {
        self.after(words).is_some()
    }

    pub fn refusal(&self) -> Option<Reply> {
        refusal_in(self.first_reply()?)
    }

    /// Whether the answer, less what was erased, is two letters or more from the start of `name`.
    pub fn is_start_of(&self, name: &str) -> bool {
        let text = LineDiscipline::default().read(&self.answer).text;
        let letters = text.unwrap_or_default().replace(' ', "").to_uppercase();
        letters.len() >= 2 && name.starts_with(&letters)
    }

    fn asks_for_restart(&self) -> bool {
        self.is_start_of("START") || self.is_start_of("RUBOUT") || self.answer.ends_with("RUBOUT")
    }

    pub fn leaves(&self) -> bool {
        let quits_at_ctrl_d =
            [DEPTH_PROMPT, monitor::PROMPT].contains(&&*self.prompt) && self.refusal().is_none();
        self.is_start_of("QUIT")
            || self.is_start_of("MONITOR")
            || (self.answer.ends_with("^D") && quits_at_ctrl_d)
    }

    /// What joins `line` to the answer, if it is the rest of one that was too long for the line `above`. Only a text,
    /// a position or a list of squares is ever so long.
    fn joint(
        &self,
        above: &str,
        line: &str,
        width: usize,
        discipline: &LineDiscipline,
    ) -> Option<&'static str> {
        let word = line.split(' ').next().unwrap_or_default();
        let had_room = word.is_empty() || above.width() + 1 + word.width() <= width;
        if self.prompt.is_empty()
            || !self.reply.is_empty()
            || had_room
            || REPLY_WORDS.contains(&&*word.to_uppercase())
        {
            return None;
        }
        // A wide letter may not fit in the last column.
        let is_full = above.width() + line.chars().next()?.to_string().width() > COLUMNS;
        if is_full && above.rsplit(' ').next()?.width() > LONGEST_WHOLE_WORD {
            return Some("");
        }
        let text = discipline.read(&self.answer).text.unwrap_or_default() + " ";
        let is_text = discipline.is_verbatim_after(&text) || text.to_uppercase().starts_with("DI");
        let is_list =
            !line.contains(|character: char| character.is_alphabetic() || character == '#');
        (is_text || is_list).then_some(" ")
    }
}

pub(super) fn refusal_in(line: &str) -> Option<Reply> {
    use Reply::{Frozen, IllegalJump, IllegalMove, What};
    let mut refusals = [What, IllegalMove, IllegalJump, Frozen].into_iter();
    refusals.find(|refusal| refusal.text() == Some(line))
}

/// Such as a tape's leader, and the marks that editors leave.
fn is_unseen(character: char) -> bool {
    character == '\0' || INVISIBLE.contains(&character)
}

pub(super) fn squeezed(line: &str) -> String {
    let words: Vec<&str> = line.split_whitespace().collect();
    words.join(" ").to_uppercase()
}
