//! For those who collect games: `DI` copies a position in or out, `TG` labels a game, and `SE` searches a collection.

use super::{Row, argument};
use crate::dialogue::effects::{Effect, GameSearch, GamesFound};
use crate::dialogue::state::State;
use crate::dialogue::thinking::Purpose;
use crate::dialogue::wording;
use crate::game::Allowed::During;
use crate::game::Name::{Letters, StartOf, Words};
use crate::game::{ALL_BUT_SET_UP, ANY_ACTIVITY, Game, Obeyed, Outcome, Refusal, Reply, Seat};
use crate::record::continuations::Continuation;
use crate::record::pdn::write_result;
use crate::record::tags;

pub fn rows<G: Game>() -> Vec<Row<G>> {
    let row = Row::<G>::new;
    vec![
        row(&[StartOf("DIAGRAM")], "POSITION AS TEXT; SET UP", During(ANY_ACTIVITY), diagram).taking("[TEXT]").explained(
            "Types the position as one word, to copy. DI and such a word sets that position up, and OL brings the old \
             game back.",
        ),
        // By whole words, since SET begins SET MAXPLY.
        row(&[Words("SE"), Words("SEARCH")], "FIND POSITION IN GAMES", During(ANY_ACTIVITY), request_search)
            .taking_verbatim("FILE")
            .explained(
                "Lists what the games of the file or folder played here, the commonest move first, with the first side's wins, \
                 draws and losses, and some games' numbers for LO, which then opens a game at this position.",
            ),
        row(&[Letters("TG"), Words("TAGS"), Words("TAG")], "LIST TAGS; SET ONE", During(ALL_BUT_SET_UP), tag)
            .taking_verbatim("[TAG X]")
            .explained("Lists the tags that SA will write. TG EVENT Club night sets one, and TG EVENT ? clears it."),
    ]
}

fn diagram<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    if text.is_empty() {
        state.out.type_line(state.shown_position().to_string());
        return Ok(());
    }
    // It may have been copied from a record, with its tag round it.
    let bracketed = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    let text = match bracketed.map(split_tag) {
        Some((name, fen)) if name.eq_ignore_ascii_case(tags::FEN) => fen,
        _ => text,
    };
    let position = unquoted(text)
        .parse()
        .map_err(|cause| Reply::What.because(cause))?;
    state.begin_from_set_up(position);
    Ok(())
}

fn request_search<G: Game>(state: &mut State<G>, name: &str) -> Obeyed {
    let name = argument::file_name(name)?;
    let position = state.shown_position();
    state.study.of_position.was_searched_for = true;
    state.out.push(Effect::SearchGames { name, position });
    Ok(())
}

/// Has the front end run `work` as it runs any search, and types what that finds.
pub fn search<G: Game>(state: &mut State<G>, work: GameSearch<G::Position>) -> Obeyed {
    state.think(
        Purpose::Study,
        move |_, probe| work(probe).transpose(),
        |state, found| match found {
            Ok(found) => type_found(state, found),
            Err(cause) => state.out.refuse(&Reply::What.because(cause)),
        },
    );
    Ok(())
}

fn type_found<G: Game>(state: &mut State<G>, found: GamesFound<G::Position>) {
    if found.continuations.0.is_empty() {
        state.out.type_line("NOT FOUND");
    }
    for Continuation {
        turn,
        games,
        results,
        examples,
    } in found.continuations.0
    {
        let turn = turn.map_or("END".to_owned(), |turn| wording::moves([turn]));
        let games = wording::counted(games, "GAME");
        let [wins, draws, losses] = results;
        let counts = format!("{turn} {games} +{wins} ={draws} -{losses} SEE");
        if found.files.is_empty() {
            state.out.type_line(wording::one_line(counts, examples));
        } else {
            state.out.type_line(counts);
            type_examples_by_file(state, &examples, &found.files);
        }
    }
    if let Some(warning) = found.warning {
        state.out.remark(warning);
    }
}

/// A line for each file, as `LO` takes its name and a number.
fn type_examples_by_file<G: Game>(
    state: &mut State<G>,
    examples: &[usize],
    files: &[(String, usize)],
) {
    let file_of = |number: usize| files.partition_point(|(_, before)| *before < number) - 1;
    for numbers in examples.chunk_by(|&one, &other| file_of(one) == file_of(other)) {
        let (name, before) = &files[file_of(numbers[0])];
        let numbers = wording::moves(numbers.iter().map(|number| number - before));
        state.out.type_line(format!("  {name} {numbers}"));
    }
}

fn tag<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    let (name, value) = split_tag(text);
    if name.is_empty() {
        return list_tags(state, None);
    }
    let name = tag_name::<G>(name)?;
    if value.is_empty() {
        return list_tags(state, Some(&name));
    }
    let is_result = name == tags::RESULT;
    if tags::is_derived(&name) || (is_result && state.game().record().outcome().is_some()) {
        return Err(
            Reply::What.because(format!("the {name} tag is worked out from the game itself"))
        );
    }
    let value = unquoted(value);
    if value.is_empty() || value == tags::UNKNOWN || (is_result && value == "*") {
        state.change_game().tags_mut().take(&name);
        return Ok(());
    }
    let results = [
        Outcome::Win(Seat::First),
        Outcome::Win(Seat::Second),
        Outcome::Draw,
    ]
    .map(write_result);
    if is_result && !results.contains(&value) {
        return Err(Reply::What.because(format!("a result is one of {} and *", results.join(", "))));
    }
    if name == tags::DATE && !tags::is_date(value) {
        return Err(Reply::What.because(
            "a date is YYYY.MM.DD, as in 1970.11.03, with ? for each figure that is not known",
        ));
    }
    let game = state.change_game();
    if tags::is_about_the_end(&name) {
        // It describes the game as it stands.
        game.drop_taken_back();
    }
    game.tags_mut().set(&name, value);
    Ok(())
}

/// Each as it would be typed after `TG`. The date of a new game is added on saving, so the paper never varies.
fn list_tags<G: Game>(state: &mut State<G>, only: Option<&str>) -> Obeyed {
    let mut record = state.game().to_record();
    if let Some(outcome) = record.outcome() {
        record.tags.set(tags::RESULT, write_result(outcome));
    }
    record.tags.put_roster_first();
    let mut listed = record.tags.0;
    listed.retain(|(name, value)| {
        tags::is_known(value) && only.is_none_or(|only| only.eq_ignore_ascii_case(name))
    });
    for (name, value) in &listed {
        state
            .out
            .type_line(format!("{} {value}", name.to_uppercase()));
    }
    if listed.is_empty() {
        if let Some(name) = only {
            return Err(Reply::What.because(format!(
                "there is no {name} tag; TG {name} and some text sets it"
            )));
        }
        state
            .out
            .remark("there are no tags yet; TG BLACK and a name sets one");
    }
    Ok(())
}

/// As the standard spells it. A side may be called by its name at the prompt.
fn tag_name<G: Game>(typed: &str) -> Result<String, Refusal> {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || character == '_';
    if !typed.starts_with(|first: char| first.is_ascii_alphabetic())
        || !typed.chars().all(is_allowed)
    {
        return Err(Reply::What
            .because("a tag's name is a letter, then any letters, figures and underscores"));
    }
    for seat in [Seat::First, Seat::Second] {
        if G::INFO.side_name(seat).eq_ignore_ascii_case(typed) {
            return Ok(tags::name_of_side(seat).to_owned());
        }
    }
    Ok(match tags::standard_name(typed) {
        Some(standard) => standard.to_owned(),
        None => typed[..1].to_uppercase() + &typed[1..],
    })
}

fn split_tag(text: &str) -> (&str, &str) {
    let (name, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (name, value.trim())
}

/// Quotes round the whole are no part of it.
fn unquoted(text: &str) -> &str {
    match text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        Some(inside) if !inside.contains('"') => inside.trim(),
        _ => text,
    }
}
