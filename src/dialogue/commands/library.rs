//! For those who collect games: `DI` copies a position in or out, `TG` labels a game, and `SE` searches a collection.

use super::argument;
use crate::dialogue::protocol::{Effect, GamesFound};
use crate::dialogue::state::State;
use crate::dialogue::wording;
use crate::game::Allowed::{InGame, InGameOrSetUp};
use crate::game::Name::{Letters, Words};
use crate::game::{Command, Game, Obeyed, Outcome, Refusal, Reply, Seat};
use crate::record::continuations::Continuation;
use crate::record::pdn::write_result;
use crate::record::tags::{self, Tags};
use crate::search::Probe;

pub fn rows<G: Game>() -> [Command<State<G>>; 3] {
    let row = Command::<State<G>>::new;
    [
        row(&[Letters("DI")], "POSITION AS TEXT; SET UP", InGameOrSetUp, diagram).taking("[TEXT]").explained(
            "Types the position as one word, to copy. DI and such a word sets that position up, and OL brings the old \
             game back.",
        ),
        // By whole words, since SET begins an older command.
        row(&[Words("SE"), Words("SEARCH")], "FIND POSITION IN GAMES", InGameOrSetUp, request_search)
            .taking_verbatim("FILE")
            .explained(
                "Lists what the games of the file played here, the commonest move first, with the first side's wins, \
                 draws and losses, and some games' numbers for LO.",
            ),
        row(&[Letters("TG"), Words("TAGS"), Words("TAG")], "LIST TAGS; SET ONE", InGame, tag)
            .taking_verbatim("[TAG X]")
            .explained("Lists the tags that SA will write. TG EVENT Club night sets one, and TG EVENT ? clears it."),
    ]
}

fn diagram<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    if text.is_empty() {
        state
            .out
            .type_line(state.games.shown_position().to_string());
        return Ok(());
    }
    // It may have been copied from a record, with its tag round it.
    let tagged = text
        .strip_prefix('[')
        .and_then(|inside| inside.strip_suffix(']'))
        .map(split_tag);
    let text = unquoted(
        tagged
            .filter(|(name, _)| name.eq_ignore_ascii_case(tags::FEN))
            .map_or(text, |(_, fen)| fen),
    );
    state
        .games
        .begin_at(text.parse().map_err(|cause| Reply::What.because(cause))?);
    state.wait_if_stepped_back();
    state.type_result();
    Ok(())
}

fn request_search<G: Game>(state: &mut State<G>, name: &str) -> Obeyed {
    let name = argument::file_name(name)?.to_owned();
    state.out.push(Effect::SearchGames {
        name,
        position: state.games.shown_position(),
    });
    Ok(())
}

/// Has the front end run `work` as it runs any search, and types what that finds.
pub fn search<G: Game>(
    state: &mut State<G>,
    work: impl Fn(&Probe) -> Result<Option<GamesFound<G::Position>>, String> + Send + Sync + 'static,
) {
    state.think(
        move |_, probe| work(probe).transpose(),
        |state, found| match found {
            Ok(found) => type_found(state, found),
            Err(cause) => state.out.refuse(&Reply::What.because(cause)),
        },
    );
}

fn type_found<G: Game>(
    state: &mut State<G>,
    GamesFound {
        continuations,
        warning,
    }: GamesFound<G::Position>,
) {
    if continuations.0.is_empty() {
        state.out.type_line("NOT FOUND");
    }
    for Continuation {
        turn,
        games,
        results: [wins, draws, losses],
        examples,
    } in continuations.0
    {
        let turn = turn.map_or("END".to_owned(), |turn| wording::moves([turn]));
        let counts = format!(
            "{turn} {} +{wins} ={draws} -{losses} SEE",
            wording::counted(games, "GAME")
        );
        state.out.type_line(wording::one_line(counts, examples));
    }
    if let Some(warning) = warning {
        state.out.remark(warning);
    }
}

fn tag<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    let (name, value) = split_tag(text);
    let name = (!name.is_empty())
        .then(|| tag_name::<G>(name))
        .transpose()?;
    let Some(name) = name.as_ref().filter(|_| !value.is_empty()) else {
        return list_tags(state, name.as_deref());
    };
    let cursor = state.games.cursor();
    let value = unquoted(value);
    let clears =
        value.is_empty() || value == tags::UNKNOWN || (name == tags::RESULT && value == "*");
    if tags::is_derived(name) || (name == tags::RESULT && cursor.to_record().outcome().is_some()) {
        return Err(
            Reply::What.because(format!("the {name} tag is worked out from the game itself"))
        );
    }
    let results = [
        Outcome::Win(Seat::First),
        Outcome::Win(Seat::Second),
        Outcome::Draw,
    ]
    .map(write_result);
    if name == tags::RESULT && !clears && !results.contains(&value) {
        return Err(Reply::What.because(format!("a result is one of {} and *", results.join(", "))));
    }
    if clears {
        state.games.tags_mut().take(name);
    } else {
        state.games.tags_mut().set(name, value);
    }
    Ok(())
}

/// Each as it would be typed after `TG`. The date of a new game is added on saving, so the paper never varies.
fn list_tags<G: Game>(state: &mut State<G>, only: Option<&str>) -> Obeyed {
    let mut record = state.games.cursor().to_record();
    record
        .outcome()
        .inspect(|&outcome| record.tags.set(tags::RESULT, write_result(outcome)));
    record.tags.put_roster_first();
    let Tags(mut listed) = record.tags;
    listed.retain(|(name, value)| {
        tags::is_known(value) && only.is_none_or(|only| only.eq_ignore_ascii_case(name))
    });
    for (name, value) in listed.iter() {
        state
            .out
            .type_line(format!("{} {value}", name.to_uppercase()));
    }
    match only {
        Some(name) if listed.is_empty() => {
            return Err(Reply::What.because(format!(
                "there is no {name} tag; TG {name} and some text sets it"
            )));
        }
        None if listed.is_empty() => state
            .out
            .remark("there are no tags yet; TG BLACK and a name sets one"),
        _ => {}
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
    let mut sides = G::INFO
        .side_names
        .into_iter()
        .zip([tags::BLACK, tags::WHITE]);
    let standard = sides
        .find(|(side, _)| side.eq_ignore_ascii_case(typed))
        .map(|(_, name)| name);
    let standard = standard.or(tags::standard_name(typed));
    Ok(standard.map_or_else(|| typed[..1].to_uppercase() + &typed[1..], str::to_owned))
}

fn split_tag(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(name, value)| (name, value.trim()))
}

/// Quotes round the whole are no part of it.
fn unquoted(text: &str) -> &str {
    let inside = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|inside| !inside.contains('"'))
        .map_or(text, str::trim)
}
