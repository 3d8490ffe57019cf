//! Annotating a game: `CM` comments on the move just made, `MK` marks it, and `CUT` deletes it.

use super::Row;
use crate::dialogue::activity::Activity;
use crate::dialogue::state::State;
use crate::dialogue::wording;
use crate::game::Allowed::During;
use crate::game::Name::{StartOf, Words};
use crate::game::{Game, Obeyed, PLAY_OR_READING, Refusal, Reply};
use crate::record::{MARKS, NodeId, Note};

/// In place of a comment or a mark, this clears it.
const CLEAR: &str = "-";

pub fn rows<G: Game>() -> Vec<Row<G>> {
    let row = Row::<G>::new;
    vec![
        row(
            &[Words("CM"), Words("NOTE")],
            "COMMENT ON THE MOVE",
            During(PLAY_OR_READING),
            comment,
        )
        .taking_verbatim("[TEXT]")
        .explained(
            "Adds a comment to the move just made, as does a line in curly brackets. CM alone types it, and CM - \
             clears it.",
        ),
        row(
            &[StartOf("MK"), StartOf("MARK")],
            "MARK THE MOVE: ! OR ?",
            During(PLAY_OR_READING),
            mark,
        )
        .taking("!")
        .explained(
            "Marks the move just made with ! ? !! ?? !? ?! or *, and MK - clears it. A move may be typed with its mark.",
        ),
        row(
            &[Words("CUT")],
            "DELETE MOVE AND THE REST",
            During(PLAY_OR_READING),
            cut,
        )
        .explained("Deletes the move just made and all that follows it. OL brings the game back as it was."),
    ]
}

/// `{text}` as the command that it stands for.
pub fn spell_out_comment(line: String) -> Result<String, Refusal> {
    let Some(inside) = line.strip_prefix('{') else {
        return Ok(line);
    };
    match inside.strip_suffix('}') {
        // As a comment, a dash is only text.
        Some(text) if text.trim() == CLEAR => Err(Reply::What.because("CM - clears a comment")),
        Some(text) => Ok(format!("CM {text}").trim_end().to_owned()),
        None => Err(Reply::What.because("a comment that begins with { ends its line with }")),
    }
}

fn comment<G: Game>(state: &mut State<G>, text: &str) -> Obeyed {
    let here = state.cursor().node();
    if text.is_empty() || text == CLEAR {
        let comments = Vec::from_iter(state.game().tree()[here].comments()).join(" ");
        if comments.is_empty() {
            return Err(Reply::What.because("there is no comment here; CM and some text adds one"));
        }
        if text.is_empty() {
            state.out.type_line(format!("{{{comments}}}"));
        } else {
            state
                .change_game()
                .edit_tree(|tree| tree[here].clear_comments());
        }
        return Ok(());
    }
    if text.contains('}') {
        return Err(Reply::What.because("a comment cannot hold }, which would end it in a file"));
    }
    let comment = Note::Comment(Vec::from_iter(text.split_whitespace()).join(" "));
    if comment.clock().is_some() {
        return Err(Reply::What.because("this would be read as the mover's clock"));
    }
    state
        .change_game()
        .edit_tree(|tree| tree[here].add_comment(comment));
    Ok(())
}

/// Parts a typed move, such as `9-14!`, from its mark.
pub fn split_mark(text: &str) -> (&str, Option<&str>) {
    let unmarked = text.trim_end_matches(['!', '?', '*']);
    let mark = &text[unmarked.len()..];
    if MARKS.contains(&mark) {
        (unmarked.trim_end(), Some(mark))
    } else {
        (text, None)
    }
}

pub fn mark<G: Game>(state: &mut State<G>, mark: &str) -> Obeyed {
    if mark != CLEAR && !MARKS.contains(&mark) {
        let marks = MARKS.join(" ");
        return Err(Reply::What.because(format!("a mark is one of {marks}, and MK - clears it")));
    }
    let here = move_just_made(state)?;
    let mark = Some(mark).filter(|&mark| mark != CLEAR);
    state
        .change_game()
        .edit_tree(|tree| tree[here].set_mark(mark));
    Ok(())
}

fn cut<G: Game>(state: &mut State<G>, _: &str) -> Obeyed {
    let here = move_just_made(state)?;
    let turn = wording::moves(state.game().tree()[here].turn());
    state.games.keep_copy_as_old(&mut state.out);
    state.change_game().cut();
    state.study.forget_game();
    // The computer would only make its move again.
    state.activity = Activity::READING;
    state.out.type_line(format!("CUT {turn}"));
    state.out.remark("OL brings it back");
    Ok(())
}

fn move_just_made<G: Game>(state: &State<G>) -> Result<NodeId, Refusal> {
    match state.cursor().node() {
        NodeId::ROOT => Err(Reply::What.because("no move has been made here")),
        node => Ok(node),
    }
}
