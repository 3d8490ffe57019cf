//! One game's dialogue as a front end sees it. Each input goes to whatever it calls for at the pending prompt.

use std::sync::Arc;

use super::activity::Activity;
use super::book::{RESULTS, split_book_line};
use super::commands::{
    self, CommandTable, advice, annotating, filing, lessons, library, problems, score, strength,
    training,
};
use super::effects::{Effect, GameToSave, Recall, Recalled};
use super::game_view::{game_view, what_to_do};
use super::protocol::{
    Act, Beginning, Exit, GameId, Input, Output, Prompt, Resume, Settings, Want,
};
use super::state::{Mode, State};
use super::thinking::{Purpose, Search};
use super::view::View;
use crate::game::{
    Actions, Allowed, Argument, Command, Game, Obeyed, Pen, Refusal, Reply, Rules, SetUp, Sides,
    SpotId, Turn,
};
use crate::record::{OpenGame, Record};
use crate::search::{Engine, Progress};
use crate::teletype::{Key, LineDiscipline, without_comment};

pub struct Dialogue<G: Game> {
    pub(super) state: State<G>,
    pub(super) commands: CommandTable<State<G>>,
    pub(super) discipline: LineDiscipline,
}

/// What goes in.
impl<G: Game> Dialogue<G> {
    pub fn new(
        engine: Arc<dyn Engine<G::Position>>,
        settings: Settings,
        opening: Beginning<G::Position>,
    ) -> Self {
        let mut state = State::new(engine, settings, opening);
        if settings.at_terminal {
            state.out.push(Effect::AskIfDue);
        }
        state.proceed();
        let commands = commands::table();
        Self {
            state,
            discipline: commands.line_discipline(),
            commands,
        }
    }

    /// Whether this game would know what to make of a line.
    pub(super) fn understands(text: &str) -> bool {
        if is_move(text) {
            is_well_formed::<G>(&G::Position::start(), annotating::split_mark(text).0)
        } else {
            text.starts_with('{') || commands::table::<G>().for_line(text).is_ok()
        }
    }

    pub fn handle(&mut self, input: Input<G>) {
        let state = &mut self.state;
        let outcome = match input {
            Input::Act(act) => self.take_act(act),
            Input::Time(time) => {
                if !state.pass_time(time) {
                    return;
                }
                Ok(())
            }
            Input::Progress(progress) => return self.take_progress(progress),
            Input::Answer(answer) => {
                state.take_answer(answer);
                Ok(())
            }
            Input::Saved { name, outcome } => filing::saved(state, &name, outcome),
            Input::Loaded { name, outcome } => filing::loaded(state, &name, outcome),
            Input::Pasted(outcome) => self.take_paste(outcome),
            Input::ProblemsListed(listed) => problems::choose(state, listed),
            Input::RepertoireRead {
                request,
                outcome,
                history,
            } => training::drill(state, request, outcome, history),
            Input::History(recall, recalled) => take_history(state, recall, recalled),
            Input::TrainingIsDue => return state.out.type_line("TRAINING IS DUE. TR BEGINS IT."),
            Input::GameSearch(work) => library::search(state, work),
        };
        if let Err(refusal) = outcome {
            self.state.out.refuse(&refusal);
        }
        self.conclude();
    }

    /// After each input, lets the computer move and the kibitzer speak.
    pub(super) fn conclude(&mut self) {
        self.state.remember_result();
        self.state.follow_exercise();
        self.state.follow_cursor();
        self.state.proceed();
        advice::kibitz(&mut self.state);
    }

    fn take_act(&mut self, act: Act) -> Obeyed {
        let state = &mut self.state;
        match act {
            Act::Line(typed) => return self.take_line(&typed),
            Act::Key { key, dropped } => return self.take_key(key, &dropped),
            Act::Pen(hit) => return self.take_pen(hit),
            Act::Demonstrate(turns) => {
                if let Some(demonstration) = &mut state.study.of_position.demonstration {
                    demonstration.show(turns);
                }
            }
            Act::Flip(switch) => {
                state.set_switches(state.panel.switches().flipped(switch));
                state.out.remark(state.panel.describe(switch));
            }
            Act::Break => {
                state.panel.held.clear();
                state.study.of_position.demonstration = None;
                if state.purpose() == Some(Purpose::Move) {
                    state.give(Sides::Neither);
                    state
                        .out
                        .remark("break: after this move the computer plays neither side");
                }
            }
            Act::Stop => state.stop_thinking(),
        }
        Ok(())
    }

    /// Only advice that was asked for is shown: not what the computer is planning, nor how it judges an exercise.
    fn take_progress(&mut self, progress: Progress) {
        let state = &mut self.state;
        match progress {
            Progress::Analysis(_) => {}
            Progress::Advice(ranked) => {
                if state.purpose() == Some(Purpose::Advice)
                    || state.study.of_position.kibitzer.is_some()
                {
                    let root = *state.cursor().position();
                    let played = ranked.iter().map(|advice| advice.played_from(&root));
                    state.study.of_position.advice = played.collect();
                }
            }
            Progress::Note(words) => {
                if let Mode::Thinking(task) = &mut state.mode {
                    task.progress = Some(words);
                }
            }
        }
    }

    fn take_line(&mut self, typed: &str) -> Obeyed {
        let is_space = typed.contains(' ') && typed.trim().is_empty();
        let typed = self
            .prompt()
            .for_space()
            .filter(|_| is_space)
            .unwrap_or(typed);
        let line = self.discipline.read(typed);
        let has_comment = line.has_comment;
        let mut echo = line.echo;
        // A script's comments are no part of its paper. A person's are on it already.
        if has_comment && !self.state.settings.at_terminal {
            echo = without_comment(&echo).trim_end().to_owned();
        }
        if has_comment && line.text.as_deref() == Ok("") {
            self.state.out.emit(Output::Echo(echo));
            return Ok(());
        }
        let asked_depth = self.take_echo(echo);

        let state = &mut self.state;
        let is_halted = matches!(state.mode, Mode::Halted);
        let takes_moves = !asked_depth && !is_halted && !state.asks_for_list();
        let text = match line.text {
            Ok(text) => text,
            Err(cause) if takes_moves && is_move(typed.trim_start()) => {
                return Err(Reply::Silence.because(cause));
            }
            Err(cause) => return Err(Reply::What.because(cause)),
        };
        let text = annotating::spell_out_comment(text)?;
        let called = self.commands.for_line(&text);
        if has_comment
            && called
                .as_ref()
                .is_ok_and(|(row, _)| matches!(row.argument, Argument::Verbatim(_)))
        {
            state.out.remark(format!(
                "# began a comment after {text}; to keep it, put a tag or a file's name in double quotes, and a comment in braces"
            ));
        }
        let outcome = match called {
            Ok((row, argument)) if row.allowed == Allowed::AtEveryPrompt => {
                obey(state, row, argument)
            }
            _ if asked_depth => strength::answer_depth(state, &text),
            _ if is_halted && text.is_empty() => state.set_halted(false),
            Err(_) if is_halted => Err(halted()),
            _ if !is_halted && state.asks_for_list() => answer_set_up(state, &text),
            _ if text.is_empty() => Ok(()),
            _ if is_move(&text) && state.activity.set_up().is_some() => answer_set_up(state, &text),
            _ if is_move(&text) => take_move(state, &text),
            Ok((row, argument)) => obey(state, row, argument),
            Err(refusal) => Err(refusal),
        };
        outcome.map_err(|refusal| point_pdn_elsewhere(refusal, &text))
    }

    /// It is taken wherever `LO` would be.
    fn take_paste(&mut self, outcome: Result<(Record<G::Position>, String), String>) -> Obeyed {
        let asked_depth = self.take_echo(format!("LO {}", filing::PASTED));
        if matches!(self.state.mode, Mode::Halted) {
            return Err(halted());
        }
        if asked_depth || self.state.asks_for_list() {
            return Err(Reply::What.because("a game cannot be loaded at this prompt"));
        }
        filing::pasted(&mut self.state, outcome)
    }

    fn take_key(&mut self, key: Key, dropped: &str) -> Obeyed {
        let asked_depth = self.take_echo(self.discipline.echo(dropped) + key.echo());
        let state = &mut self.state;
        match self.commands.for_key(key) {
            Some(row) if row.allowed == Allowed::AtEveryPrompt || !asked_depth => {
                obey(state, row, "")
            }
            // People press CTRL-D to leave.
            _ if asked_depth && key == Key::CtrlD && state.settings.at_terminal => {
                state.leave(Exit::Quit)
            }
            _ if asked_depth => strength::answer_depth(state, key.echo()),
            _ => Err(Reply::What.because(format!("{} does nothing in this game", key.echo()))),
        }
    }

    /// Ends the pending prompt or search, and says whether it was `DEPTH: `, which is asked once whatever the answer.
    fn take_echo(&mut self, echo: String) -> bool {
        self.state.out.emit(Output::Echo(echo));
        self.state.panel.held.clear();
        self.state.study.of_position.demonstration = None;
        let asked_depth = matches!(self.state.mode, Mode::AskingDepth);
        if asked_depth || matches!(self.state.mode, Mode::Thinking(_)) {
            self.state.mode = Mode::Prompting;
        }
        asked_depth
    }

    fn take_pen(&mut self, hit: SpotId) -> Obeyed {
        // A hit on some other position than the game's only brings the game back.
        if let Some(demonstration) = self.state.study.of_position.demonstration.take()
            && demonstration.position() != self.state.cursor().position()
        {
            return Ok(());
        }
        let state = &self.state;
        let pen = match state.activity.set_up() {
            _ if !matches!(state.mode, Mode::Prompting) => Pen::Refused(what_to_do(state)),
            Some(set_up) => set_up.pen(hit),
            None if state.cursor().is_over() && !G::INFO.move_starts_new_game => {
                Pen::Refused(what_to_do(state))
            }
            None => G::pen(state.cursor().position(), &state.panel.held, hit),
        };
        match pen {
            Pen::Refused(reason) => Err(Reply::Silence.because(reason)),
            Pen::Holds(spots) => {
                self.state.panel.held = spots;
                Ok(())
            }
            Pen::Types(text) => self.take_line(&text),
        }
    }
}

/// What comes out, besides the effects.
impl<G: Game> Dialogue<G> {
    pub fn want(&self) -> Want<Search<G>> {
        match (&self.state.mode, &self.state.study.of_position.kibitzer) {
            (Mode::Left(_), _) => Want::Quit,
            (Mode::Thinking(task), _) => Want::Search(task.search.clone()),
            (_, Some(kibitzer)) => Want::Both(self.prompt(), kibitzer.clone()),
            (_, None) => Want::Input(self.prompt()),
        }
    }

    fn prompt(&self) -> Prompt {
        let is_prompting = matches!(self.state.mode, Mode::Prompting);
        let mut instant_keys = Vec::new();
        if is_prompting {
            instant_keys.extend(G::INFO.restart_keys);
            instant_keys.extend(G::INFO.instant_keys);
            if self.state.activity.set_up().is_some() {
                instant_keys.extend(G::SetUp::INSTANT_KEYS);
            }
        }
        Prompt {
            text: self.state.prompt(),
            takes_blank: is_prompting && self.state.asks_for_list(),
            instant_keys,
        }
    }

    pub fn is_clock_running(&self) -> bool {
        self.state.is_clock_running()
    }

    pub fn exit(&self) -> Option<Exit> {
        match self.state.mode {
            Mode::Left(exit) => Some(exit),
            _ => None,
        }
    }

    pub fn view(&self) -> View {
        game_view(&self.state, self.discipline.clone())
    }

    /// What `--save` keeps: the game that was changed last, or else what was opened, and then any edited set-up.
    pub fn games_to_save(&self) -> Vec<GameToSave<G::Position>> {
        let games = &self.state.games;
        let mut kept = Vec::from_iter(games.last_to_save());
        if let Some(edited) = self.state.edited_set_up() {
            kept.push(GameToSave {
                id: games.next_id(),
                record: Record::new(edited),
                is_own: true,
            });
        }
        if kept.is_empty() {
            kept.push(games.current_to_save());
        }
        kept.into_iter()
            .map(|game| self.state.with_players(game))
            .collect()
    }

    /// All that is needed to go on in another run. None if the game in progress is not the one that was changed last.
    pub fn resume_point(&self) -> Option<(GameId, Resume<G::Position>)> {
        let state = &self.state;
        let resume = |game: &OpenGame<G::Position>| Resume {
            record: game.record().clone(),
            place: game.place(),
            computer: state.computer(),
            effort: state.opponent.limits.effort,
            seed: state.opponent.limits.seed,
        };
        match state.edited_set_up() {
            Some(edited) => Some((
                state.games.next_id(),
                resume(&OpenGame::starting_at(edited)),
            )),
            None if state.games.is_changed_last() => Some((state.games.id(), resume(state.game()))),
            None => None,
        }
    }
}

/// The one place where a row's `allowed` is enforced.
fn obey<G: Game>(state: &mut State<G>, row: &Command<State<G>>, argument: &str) -> Obeyed {
    let is_halted = matches!(state.mode, Mode::Halted);
    match row.allowed {
        Allowed::AtEveryPrompt => {}
        Allowed::WhenHalted if is_halted => {}
        Allowed::WhenHalted => return Err(Reply::What.because("the computer is not halted")),
        _ if is_halted => return Err(halted()),
        Allowed::During(activities) | Allowed::OnATurn(activities)
            if !activities.contains(&state.activity.kind()) =>
        {
            return Err(Reply::What.because(why_not(&state.activity)));
        }
        Allowed::During(_) => {}
        Allowed::OnATurn(_) => state.check_not_over()?,
    }
    (row.obey)(state, argument)
}

fn take_history<G: Game>(
    state: &mut State<G>,
    recall: Recall,
    recalled: Recalled<G::Position>,
) -> Obeyed {
    match (recall, recalled) {
        (Recall::NextLesson, recalled) => {
            let history = recalled.or_empty(&mut state.out);
            return lessons::begin_next(state, &history);
        }
        (Recall::ListOfLessons, recalled) => {
            let history = recalled.or_empty(&mut state.out);
            lessons::list(state, &history);
        }
        (_, Recalled::Unreadable(cause)) => return Err(Reply::What.because(cause)),
        (Recall::Training, Recalled::Paper) => training::train_on_paper(state),
        (Recall::Training, Recalled::History(history)) => training::train(state, &history),
        (Recall::WhatIsLeft, Recalled::Paper) => {}
        (Recall::WhatIsLeft, Recalled::History(history)) => {
            training::type_what_is_left(state, &history)
        }
        (Recall::Score, recalled) => {
            let history = recalled.or_empty(&mut state.out);
            score::type_score(state, &history);
        }
        (Recall::Level, recalled) => {
            let history = recalled.or_empty(&mut state.out);
            score::choose_level(state, &history);
        }
    }
    Ok(())
}

fn why_not<G: Game>(activity: &Activity<G>) -> String {
    match activity {
        Activity::Playing => "not during play".to_owned(),
        Activity::Reading { .. } => "not while a game is being read".to_owned(),
        Activity::SettingUp { set_up, .. } => format!("not during set-up. {}", set_up.advice()),
        Activity::Exercise(_) => {
            "an exercise is solved by moves; PN makes it an ordinary game".to_owned()
        }
    }
}

fn halted() -> Refusal {
    Reply::What.because("the computer is halted; CO continues")
}

fn answer_set_up<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    if let Activity::SettingUp { set_up, .. } = &mut state.activity
        && set_up.enter(text)?
    {
        return state.finish_set_up();
    }
    Ok(())
}

/// Of a book's line this takes the first move. The front end sends each of the others at its own prompt.
fn take_move<G: Game>(state: &mut State<G>, line: &str) -> Obeyed {
    let moves = split_book_line(line);
    let (text, mark) = annotating::split_mark(&moves[0]);
    if mark.is_some() && state.activity.open_exercise().is_some() {
        return Err(Reply::What.because("a try takes no mark"));
    }
    let chosen = match G::read_move(state.cursor().position(), text) {
        Err(refusal) if refusal.reply == Reply::Silence => return Err(refusal),
        well_formed => well_formed,
    };
    if state.cursor().is_over() && G::INFO.move_starts_new_game {
        return state.new_game();
    }
    state.check_not_over()?;
    state.panel.check_not_frozen()?;
    let chosen = chosen.map_err(|refusal| point_to_play_neither(state, refusal, text))?;
    match state.activity.open_exercise() {
        Some(exercise) if exercise.solver == state.seat_to_move() => {
            state.study.of_position.last_try = Some(chosen);
            state.try_move(chosen)
        }
        // Whoever moves for the defence is no longer solving it.
        Some(_) => {
            state.activity = Activity::Playing;
            state.play(Turn::Move(chosen));
        }
        None => state.play(Turn::Move(chosen)),
    }
    match mark {
        Some(mark) => annotating::mark(state, mark),
        None => Ok(()),
    }
}

pub(super) fn is_move(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}

fn is_well_formed<G: Game>(position: &G::Position, text: &str) -> bool {
    !G::read_move(position, text).is_err_and(|refusal| refusal.reply == Reply::Silence)
}

/// A script's move that would have suited the turn that the computer just took was probably meant for it.
fn point_to_play_neither<G: Game>(state: &State<G>, mut refusal: Refusal, text: &str) -> Refusal {
    let cursor = state.cursor();
    let moves = text
        .split_whitespace()
        .filter(|word| is_well_formed::<G>(cursor.position(), word));
    if moves.count() > 1 {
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
    let is_annotated_move = is_move(text) && text.contains(['{', '(', '$']);
    if text.starts_with(['[', '$']) || is_annotated_move || RESULTS.contains(&text) {
        return refusal
            .reply
            .because("this looks like PDN; open the file with --load or LO");
    }
    refusal
}
