//! One game's dialogue as a front end sees it. Each line, key and pen hit goes to whatever it calls for at the
//! pending prompt.

use std::sync::Arc;

use super::book::RESULTS;
use super::commands::{self, Table, advice, library, problems};
use super::game_view::{game_view, what_to_do};
use super::protocol::{
    Effect, Exit, GameId, GamesFound, Input, Opening, Output, ProblemList, ProblemRequest, Prompt,
    Resume, Settings, Want,
};
use super::state::{Mode, Purpose, State};
use super::view::View;
use crate::game::{
    Actions, Allowed, Command, Game, Obeyed, Pen, Refusal, Reply, Rules, Seat, SetUp, Sides,
    SpotId, Turn,
};
use crate::record::tags::Player;
use crate::record::{Cursor, Record};
use crate::search::{Engine, Probe, Progress};
use crate::teletype::Key;

pub struct Dialogue<G: Game> {
    pub(super) state: State<G>,
    commands: Table<State<G>>,
}

/// What goes in.
impl<G: Game> Dialogue<G> {
    pub fn new(
        engine: Arc<dyn Engine<G::Position>>,
        settings: Settings,
        opening: Opening<G::Position>,
    ) -> Self {
        let mut state = State::new(engine, settings, opening);
        state.proceed();
        Self {
            state,
            commands: commands::table(),
        }
    }

    /// Whether this game would know what to make of a line.
    pub(super) fn understands(text: &str) -> bool {
        if is_move(text) {
            is_well_formed::<G>(&G::Position::start(), text)
        } else {
            commands::table::<G>().for_line(text).is_ok()
        }
    }

    pub fn handle(&mut self, input: Input) {
        let state = &mut self.state;
        let mut outcome = Ok(());
        match input {
            Input::Line(typed) => outcome = self.take_line(&typed),
            Input::Key { key, dropped } => outcome = self.take_key(key, &dropped),
            Input::Pen(hit) => outcome = self.take_pen(hit),
            Input::Flip(switch) => {
                state.set_switches(state.panel.switches().flipped(switch));
                state.out.remark(state.panel.describe(switch));
            }
            Input::Break => {
                state.panel.held.clear();
                if state.purpose() == Some(Purpose::Move) {
                    state.give(Sides::Neither);
                    state
                        .out
                        .remark("break: after this move the computer plays neither side");
                }
            }
            Input::Stopped => state
                .purpose()
                .into_iter()
                .for_each(|purpose| state.stop_thinking(purpose)),
            Input::Progress(progress) => return self.take_progress(progress),
            Input::Answer(answer) => state.take_answer(answer),
        }
        self.conclude(outcome);
    }

    /// Answers [`Effect::Save`] with the game's number in the file, or with why it could not be saved.
    pub fn saved(&mut self, name: &str, outcome: Result<usize, String>) {
        let outcome = outcome.map(|number| {
            self.state.out.type_line(format!("SAVED {name}"));
            if number > 1 {
                self.state
                    .out
                    .remark(format!("this is game {number} of {name}"));
            }
        });
        self.conclude(outcome.map_err(|cause| Reply::What.because(cause)));
    }

    /// Answers [`Effect::Load`] with the game, or with why it could not be loaded.
    pub fn loaded(&mut self, name: &str, outcome: Result<Record<G::Position>, String>) {
        let outcome = outcome.map(|record| {
            self.state.begin(Cursor::loaded(record));
            self.state.out.type_line(format!("LOADED {name}"));
            self.state.tell_comments();
        });
        self.conclude(outcome.map_err(|cause| Reply::What.because(cause)));
    }

    /// Answers [`Effect::ListProblems`] with the games of its file, if it names one, and the problems solved before.
    pub fn problems_listed(
        &mut self,
        request: ProblemRequest,
        file: Option<Result<ProblemList<G::Position>, String>>,
        solved: Vec<G::Position>,
    ) {
        let known = &mut self.state.study.solved;
        known.retain(|position| !solved.contains(position));
        known.extend(solved);
        let list = file
            .unwrap_or_else(|| Ok(problems::built_in::<G>()))
            .map_err(|cause| Reply::What.because(cause));
        let outcome = list.and_then(|list| problems::choose(&mut self.state, request, &list));
        self.conclude(outcome);
    }

    /// Answers [`Effect::SearchGames`] with the work to be done, which gives nothing if it is stopped.
    pub fn search_games(
        &mut self,
        work: impl Fn(&Probe) -> Result<Option<GamesFound<G::Position>>, String> + Send + Sync + 'static,
    ) {
        library::search(&mut self.state, work);
    }

    pub(super) fn conclude(&mut self, outcome: Obeyed) {
        outcome.unwrap_or_else(|refusal| self.state.out.refuse(&refusal));
        let state = &mut self.state;
        state.follow_cursor();
        if state.purpose().is_none() {
            state.study.progress = None;
            state.study.shows_advice = false;
        }
        problems::check_solved(state);
        state.proceed();
        advice::kibitz(state);
    }

    /// Only advice that was asked for is shown: not what the computer is planning, nor how it judges an exercise.
    fn take_progress(&mut self, progress: Progress) {
        let study = &mut self.state.study;
        match progress {
            Progress::Analysis(analysis)
                if study.shows_advice || study.of_position.kibitzer.is_some() =>
            {
                study.of_position.advice =
                    Some(analysis.played_from(self.state.games.cursor().position()))
            }
            Progress::Analysis(_) => {}
            Progress::Note(words) => study.progress = Some(words),
        }
    }

    fn take_line(&mut self, typed: &str) -> Obeyed {
        let line = self.commands.line_discipline().read(typed);
        let asked_depth = self.take_echo(line.echo);
        let state = &mut self.state;
        let is_halted = matches!(state.mode, Mode::Halted);
        let takes_moves = !asked_depth && !is_halted && !state.games.asks_for_list();
        let text = line.text.map_err(|cause| {
            if takes_moves && is_move(typed.trim_start()) {
                Reply::Silence
            } else {
                Reply::What
            }
            .because(cause)
        })?;
        let outcome = match self.commands.for_line(&text) {
            Ok((row, argument)) if row.allowed == Allowed::AtEveryPrompt => {
                obey(state, row, argument)
            }
            _ if asked_depth => commands::answer_depth(state, &text),
            _ if is_halted && text.is_empty() => state.set_halted(false),
            Err(_) if is_halted => Err(halted()),
            _ if !is_halted && state.games.asks_for_list() => answer_set_up(state, &text),
            _ if text.is_empty() => Ok(()),
            _ if is_move(&text) && state.games.set_up().is_some() => answer_set_up(state, &text),
            _ if is_move(&text) => take_move(state, &text),
            called => called.and_then(|(row, argument)| obey(state, row, argument)),
        };
        outcome.map_err(|refusal| point_pdn_elsewhere(refusal, &text))
    }

    fn take_key(&mut self, key: Key, dropped: &str) -> Obeyed {
        let asked_depth =
            self.take_echo(self.commands.line_discipline().echo(dropped) + key.echo());
        let state = &mut self.state;
        match self.commands.for_key(key) {
            Some(row) if row.allowed == Allowed::AtEveryPrompt || !asked_depth => {
                obey(state, row, "")
            }
            // People press CTRL-D to leave.
            _ if asked_depth && key == Key::CtrlD && state.settings.at_terminal => {
                state.leave(Exit::Quit)
            }
            _ if asked_depth => commands::answer_depth(state, key.echo()),
            _ => Err(Reply::What.because(format!("{} does nothing in this game", key.echo()))),
        }
    }

    /// Ends the pending prompt or search, and says whether it was `DEPTH: `, which is asked once whatever the answer.
    fn take_echo(&mut self, echo: String) -> bool {
        self.state.out.emit(Output::Echo(echo));
        self.state.panel.held.clear();
        let asked_depth = matches!(self.state.mode, Mode::AskingDepth);
        if asked_depth || matches!(self.state.mode, Mode::Thinking(_)) {
            self.state.mode = Mode::Playing;
        }
        asked_depth
    }

    fn take_pen(&mut self, hit: SpotId) -> Obeyed {
        let State {
            mode, games, panel, ..
        } = &self.state;
        let pen = match games.set_up() {
            _ if !matches!(mode, Mode::Playing) => Pen::Refused(what_to_do(&self.state)),
            Some(set_up) => set_up.pen(hit),
            None if games.cursor().is_over() && !G::INFO.move_starts_new_game => {
                Pen::Refused(what_to_do(&self.state))
            }
            None => G::pen(games.cursor().position(), &panel.held, hit),
        };
        match pen {
            Pen::Refused(reason) => return Err(Reply::Silence.because(reason)),
            Pen::Holds(spots) => self.state.panel.held = spots,
            Pen::Types(text) => return self.take_line(&text),
        }
        Ok(())
    }
}

/// What comes out.
impl<G: Game> Dialogue<G> {
    pub fn take_effects(&mut self) -> Vec<Effect<G::Position>> {
        self.state.out.take()
    }

    pub fn want(&self) -> Want {
        let State { mode, games, .. } = &self.state;
        let is_playing = match mode {
            Mode::Left(_) => return Want::Quit,
            Mode::Thinking(task) => return Want::Search(task.search.clone()),
            other => matches!(other, Mode::Playing),
        };
        let set_up_keys = games.set_up().map_or(&[][..], |_| G::SetUp::INSTANT_KEYS);
        Want::Input(Prompt {
            text: self.state.prompt(),
            takes_blank: is_playing && games.asks_for_list(),
            instant_keys: if is_playing {
                [G::INFO.restart_keys, G::INFO.instant_keys, set_up_keys].concat()
            } else {
                Vec::new()
            },
        })
    }

    pub fn exit(&self) -> Option<Exit> {
        if let Mode::Left(exit) = self.state.mode {
            Some(exit)
        } else {
            None
        }
    }

    pub fn view(&self) -> View {
        game_view(&self.state, self.commands.line_discipline())
    }

    /// Whether this is the game in progress, or the one that `OL` brings back.
    pub fn holds(&self, game: GameId) -> bool {
        self.state.games.holds(game)
    }

    /// What `--save` keeps: the game in progress, or the one before if this has not begun, and any edited set-up.
    pub fn last_played(&self) -> Vec<(GameId, Record<G::Position>)> {
        self.state.games.last_played()
    }

    /// Who has each side now. None if the game was only read in a file.
    pub fn players(&self, game: GameId) -> Option<[Player; 2]> {
        let State {
            games, opponent, ..
        } = &self.state;
        let player = |seat| {
            if self.state.computer().includes(seat) {
                opponent.as_player()
            } else {
                Player::Person
            }
        };
        games
            .is_own(game)
            .then(|| [Seat::First, Seat::Second].map(player))
    }

    /// All that is needed to go on in another run. None if the game has only been opened or read.
    pub fn resume_point(&self) -> Option<(GameId, Resume<G::Position>)> {
        let games = &self.state.games;
        let (game, (record, place)) = match games.edited_set_up() {
            Some((game, position)) => (game, Cursor::new(Record::new(position)).to_resume()),
            None => games
                .is_worth_keeping()
                .then(|| (games.id(), games.cursor().to_resume()))?,
        };
        let computer = self.state.computer();
        let limits = self.state.opponent.limits;
        Some((
            game,
            Resume {
                record,
                place,
                computer,
                effort: limits.effort,
                seed: limits.seed,
            },
        ))
    }
}

/// The one place where a row's `allowed` is enforced.
fn obey<G: Game>(state: &mut State<G>, row: &Command<State<G>>, argument: &str) -> Obeyed {
    match (
        row.allowed,
        matches!(state.mode, Mode::Halted),
        state.games.set_up(),
    ) {
        (Allowed::AtEveryPrompt, ..) | (Allowed::WhenHalted, true, _) => {}
        (_, true, _) => return Err(halted()),
        (Allowed::WhenHalted, ..) => return Err(Reply::What.because("the computer is not halted")),
        (Allowed::InGame | Allowed::OnATurn, _, Some(set_up)) => {
            return Err(Reply::What.because(format!("not during set-up. {}", set_up.advice())));
        }
        (Allowed::OnATurn, ..) => state.check_not_over()?,
        (Allowed::InGame | Allowed::InGameOrSetUp, ..) => {}
    }
    (row.obey)(state, argument)
}

fn halted() -> Refusal {
    Reply::What.because("the computer is halted; CO continues")
}

fn answer_set_up<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    if state.games.answer_set_up(text)? {
        state.finish_set_up()
    } else {
        Ok(())
    }
}

fn take_move<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    let chosen = match G::read_move(state.games.cursor().position(), text) {
        Err(refusal) if refusal.reply == Reply::Silence => return Err(refusal),
        well_formed => well_formed,
    };
    if state.games.cursor().is_over() && G::INFO.move_starts_new_game {
        return state.new_game();
    }
    state.check_not_over()?;
    state.panel.check_not_frozen()?;
    let chosen = chosen.map_err(|refusal| point_to_play_neither(state, refusal, text))?;
    let aim = state
        .study
        .open_problem()
        .filter(|problem| problem.solver == state.seat_to_move())
        .map(|problem| problem.aim);
    match (aim, state.study.of_position.retry) {
        (Some(aim), _) => problems::attempt(state, aim, chosen),
        (None, Some(turns)) => advice::retry(state, turns, chosen),
        (None, None) => state.play(Turn::Move(chosen)),
    }
    Ok(())
}

fn is_move(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

fn is_well_formed<G: Game>(position: &G::Position, text: &str) -> bool {
    !G::read_move(position, text).is_err_and(|refusal| refusal.reply == Reply::Silence)
}

/// A script's move that would have suited the turn that the computer just took was probably meant for it.
fn point_to_play_neither<G: Game>(state: &State<G>, mut refusal: Refusal, text: &str) -> Refusal {
    let cursor = state.games.cursor();
    if text
        .split_whitespace()
        .filter(|word| is_well_formed::<G>(cursor.position(), word))
        .count()
        > 1
    {
        refusal.reason =
            "a line holds one move, unless it begins with a book's move number; PN lets you play both sides".to_owned();
    } else if let [.., before, _] = cursor.positions()
        && !state.settings.at_terminal
        && state.computer().includes(before.seat_to_move())
        && G::read_move(before, text).is_ok()
    {
        refusal.reason += "; if the script holds both sides' moves, begin it with PN";
    }
    refusal
}

fn point_pdn_elsewhere(refusal: Refusal, text: &str) -> Refusal {
    let is_pdn = text.starts_with(['[', '{', '$'])
        || (is_move(text) && text.contains(['{', '(', '!', '?', '$']))
        || RESULTS.contains(&text);
    if is_pdn {
        refusal
            .reply
            .because("this looks like PDN; open the file with --load or LO")
    } else {
        refusal
    }
}
