//! Each theme is found where it is, and not in a position that only looks like it.

use super::replay::ReplayedLine;
use crate::checkers::{Move, Position};
use crate::game::{Case, Explain, Explanation, Rules, Ruling, Standing, Theme, Turn};

fn moves(start: &Position, line: &str) -> Vec<Move> {
    let mut position = *start;
    let mut moves = Vec::new();
    for text in line.split_whitespace() {
        let mut legal = position.legal_moves().into_iter();
        let chosen = legal.find(|legal| legal.to_string() == text);
        let chosen = chosen.unwrap_or_else(|| panic!("{text} is not legal in {position}"));
        moves.push(chosen);
        position = position.play(chosen);
    }
    moves
}

fn case(fen: &str, played: &str, best: &str) -> Case<Position> {
    let position: Position = fen.parse().unwrap();
    let played = moves(&position, played);
    Case {
        position,
        played: Turn::Move(played[0]),
        ruling: Ruling::Refused,
        best: moves(&position, best),
        before: Standing::Close,
        reply: played[1..].to_vec(),
        after: Standing::FarBehind,
    }
}

fn mistake(fen: &str, played: &str, best: &str) -> Explanation<Move> {
    Position::explain(&case(fen, played, best))
}

fn sound(fen: &str, played: &str, best: &str, standing: Standing) -> String {
    let mut case = case(fen, played, best);
    case.ruling = Ruling::Sound;
    case.before = standing;
    case.after = standing;
    Position::explain(&case).words
}

fn theme(fen: &str, line: &str) -> Option<Theme> {
    let position: Position = fen.parse().unwrap();
    position.theme_of_win(&moves(&position, line))
}

#[track_caller]
fn assert_says(explanation: Explanation<Move>, theme: Theme, words: &str) {
    assert_eq!(explanation.words, words);
    assert_eq!(explanation.theme, Some(theme));
}

#[test]
fn a_piece_is_lost_only_if_it_is_not_won_back() {
    assert_says(
        mistake(
            "B:W17,23,25,28,30:B3,4,5,6,11,15",
            "15-18 23-14 4-8 28-24",
            "6-9",
        ),
        Theme::Piece,
        "15-18 LOSES A SINGLE: RED JUMPS 23-14.",
    );
    assert_says(
        mistake("B:WK6,16,31:B8,25,K30", "30-26 31-22 8-12", "25-29"),
        Theme::Piece,
        "30-26 LOSES A KING: RED JUMPS 31-22.",
    );
    assert_says(
        mistake(
            "B:W17,22,23,24,31:B1,8,11,13,15,16",
            "16-19 23-16-7",
            "15-19",
        ),
        Theme::Piece,
        "16-19 LOSES TWO PIECES: RED JUMPS 23-16-7.",
    );
    // An exchange, and a piece that a fork wins back.
    assert_eq!(theme("B:W18,25,29:B1,4,15", "15-22 25-18"), None);
    assert_eq!(theme("B:W9,K11:B5,18,19", "5-14 11-15"), None);
}

#[test]
fn a_wrong_jump_counts_what_it_takes() {
    let fen = "W:W17,18,22,24,25,26,28,29,30,31,32:B1,2,3,4,5,6,7,8,12,14,16";
    assert_eq!(
        mistake(fen, "18-9 5-14-21", "17-10").words,
        "18-9 TAKES A SINGLE BUT LOSES TWO PIECES: BLACK JUMPS 5-14-21."
    );
}

#[test]
fn a_shot_takes_more_than_it_gives() {
    assert_says(
        mistake("W:W17,22,24,27,31:B1,8,11,13,15,16", "27-23 15-19", "24-20"),
        Theme::TwoForOne,
        "27-23 ALLOWS A TWO FOR ONE: BLACK GIVES 15-19, RED MUST JUMP 24-15, AND BLACK JUMPS 11-18-25.",
    );
    assert_says(
        mistake("B:W5,9,K11,21,27:B1,13,K18,19,K26", "26-31 11-7", "26-22"),
        Theme::ThreeForTwo,
        "26-31 ALLOWS A THREE FOR TWO: RED GIVES 11-7, BLACK MUST JUMP 31-24, RED GIVES 9-6, \
         BLACK MUST JUMP 1-10, AND RED JUMPS 7-14-23-16.",
    );
    let three_for_one = "B:W11,18,19,26,28,29,30:B1,2,6,9,10,12,27";
    assert_eq!(theme(three_for_one, "10-15"), Some(Theme::Shot));
    // With a guard on 29, the jumper is taken too: two for two.
    let guarded = "B:W17,22,24,27,29:B1,8,11,13,15,16";
    assert_eq!(theme(guarded, "15-19 24-15 11-18-25 29-22"), None);
}

#[test]
fn an_in_and_out_needs_the_jump_out_again() {
    assert_says(
        mistake("W:W11,15,18,29,30,32:B1,2,7,13,16,21", "32-27 2-6", "11-8"),
        Theme::InAndOut,
        "32-27 ALLOWS AN IN-AND-OUT, THREE FOR TWO: BLACK GIVES 2-6, RED MUST JUMP 11-2 INTO THE KING ROW, \
         BLACK GIVES 1-5, RED MUST JUMP 2-9 OUT AGAIN, AND BLACK JUMPS 5-14-23-32.",
    );
    let position = "B:W9,11,17:B2,7,16".parse().unwrap();
    let stays_in = ReplayedLine::new(&position, &moves(&position, "2-6 11-2 6-13-22"));
    assert_eq!(stays_in.theme(stays_in.idea().unwrap()), Theme::TwoForOne);
}

#[test]
fn the_breeches_attack_both_neighbours() {
    assert_says(
        mistake("B:WK3,K6,K15:BK16,K26,27", "26-23 15-19", "27-32"),
        Theme::Breeches,
        "26-23 LOSES A KING TO THE BREECHES: RED PLAYS 15-19 BETWEEN 16 AND 23, BLACK TRIES 16-11, \
         AND RED JUMPS 19-26.",
    );
    // 23 is backed up, so 16 just steps away.
    assert_eq!(theme("W:WK3,K6,K15:BK16,K23,26", "15-19 16-20"), None);
}

#[test]
fn a_fork_attacks_two_pieces_that_cannot_both_be_saved() {
    assert_says(
        mistake("B:WK1,9,10:BK17,23,K27,28", "23-26 9-6", "17-14 9-5 14-7"),
        Theme::Fork,
        "23-26 MISSES A FORK, WHICH WINS A SINGLE: BLACK PLAYS 17-14 ATTACKING 9 AND 10, RED TRIES 9-5, \
         AND BLACK JUMPS 14-7.",
    );
    assert_eq!(theme("B:WK1,5,9,10:BK17,23,K27,28", "17-14 10-7"), None);
}

#[test]
fn a_squeezed_single_can_neither_be_backed_up_nor_escape() {
    assert_says(
        mistake("B:W13,14,28,29,31,32:B1,4,5,11,15,16", "1-6 14-10", "15-18"),
        Theme::Squeeze,
        "1-6 LOSES A SINGLE TO A SQUEEZE: RED PLAYS 14-10 ATTACKING 6, BLACK TRIES 6-9, AND RED JUMPS 13-6.",
    );
    assert_eq!(theme("W:W17,30:B1,9", "17-13 1-6"), None);
    assert_eq!(theme("W:W17,30:B4,9", "17-13 9-14"), None);
}

#[test]
fn a_trapped_piece_has_no_safe_move() {
    assert_says(
        mistake(
            "B:WK1,K15,22,32:B12,20,28,K31",
            "20-24 15-19 24-27 32-23",
            "31-26",
        ),
        Theme::Trap,
        "20-24 LOSES A SINGLE TO A TRAP: RED PLAYS 15-19, BLACK TRIES 24-27, AND RED JUMPS 32-23. \
         THE PIECE ON 24 HAD NO SAFE MOVE.",
    );
    assert_eq!(theme("B:WK4:BK15,K32", "15-11"), Some(Theme::Trap));
    // The double corner has a way out.
    assert_eq!(theme("B:WK1:BK14,K32", "14-10 1-5"), None);
    // 16 is lost only because 11 must leave it.
    let deserted = "W:WK3,20,21,22,31:B9,11,13,14,16";
    assert_eq!(theme(deserted, "3-7 11-15 20-11"), Some(Theme::Piece));
}

#[test]
fn a_single_is_let_through_only_if_it_could_be_stopped() {
    assert_says(
        mistake(
            "B:W10,18,21,23,30,31:B1,3,4,9,11,20",
            "3-8 10-7 8-12 7-3",
            "20-24",
        ),
        Theme::Crown,
        "3-8 LETS A SINGLE THROUGH TO CROWN: RED PLAYS 10-7, BLACK TRIES 8-12, AND RED CROWNS 7-3.",
    );
    assert_eq!(
        mistake("W:W21,22,23:B1,2,28", "23-19 28-32", "23-18").theme,
        None
    );
}

#[test]
fn the_opposition_is_named_only_where_the_tables_confirm_it() {
    assert_says(
        mistake("B:WK17:BK6", "6-2 17-14", "6-10"),
        Theme::Opposition,
        "6-2 MISSES A WIN BY THE MOVE (THE OPPOSITION): BLACK PLAYS 6-10. \
         NOW RED LOSES ONLY BECAUSE IT MUST MOVE.",
    );
    // Black has the move here too, but the double corner draws.
    assert_eq!(theme("B:WK1:BK14", "14-10 1-5"), None);
}

#[test]
fn a_block_leaves_no_move_at_all() {
    assert_says(
        mistake("W:W9:B1,10,12", "9-5 12-16", "9-6"),
        Theme::Block,
        "9-5 ALLOWS A BLOCK: BLACK PLAYS 12-16. RED CANNOT MOVE, AND SO LOSES.",
    );
    assert_eq!(theme("B:W5,30:B1,12", "12-16 30-26"), None);
}

#[test]
fn no_reason_is_made_up() {
    let start = Position::start().to_string();
    let quiet = mistake(&start, "9-13 22-18 10-15", "11-15 23-19");
    assert_eq!(
        quiet.words,
        "9-13 LOOKS WEAK, BUT THERE IS NO SHORT REASON. 11-15 IS BETTER."
    );
    assert_eq!(quiet.theme, None);
    // The fork on 9 and 10 takes one of them whatever is played, so it explains nothing.
    assert_eq!(
        mistake("W:W9,10,29,32:B4,K14,12", "29-25 14-7", "32-27 14-7").theme,
        None
    );
}

#[test]
fn a_sound_move_is_called_good_with_what_it_does() {
    let start = Position::start().to_string();
    assert_eq!(
        sound(&start, "11-15 23-19", "9-14", Standing::Close),
        "11-15 IS GOOD."
    );
    assert_eq!(
        sound(
            "B:W17,22,23,24,31:B1,8,11,13,15,16",
            "15-19",
            "15-19",
            Standing::Close
        ),
        "15-19 IS GOOD, AND GETS A TWO FOR ONE: BLACK GIVES 15-19, RED MUST JUMP 24-15, AND BLACK JUMPS 11-18-25."
    );
    assert_eq!(
        sound("W:W17,30:B4,9", "17-13 9-14", "17-13", Standing::Close),
        "17-13 IS GOOD, AND THREATENS A SINGLE ON 9."
    );
    assert_eq!(
        sound("B:W18,30:B1,15", "15-22", "15-22", Standing::Close),
        "15-22 IS THE ONLY MOVE."
    );
}

#[test]
fn a_piece_thrown_away_in_a_lost_game_is_not_called_good() {
    assert_eq!(
        sound(
            "B:W17,23,25,28,30:B6,15",
            "15-18 23-14",
            "6-9",
            Standing::Lost
        ),
        "15-18 LOSES A SINGLE: RED JUMPS 23-14. BUT BLACK WAS LOST ALREADY."
    );
}

#[test]
fn a_pass_is_explained_like_a_move() {
    let mut case = case("B:W13,30:B4,9", "4-8 13-6", "9-14");
    case.played = Turn::Pass;
    let explanation = Position::explain(&case);
    assert_eq!(explanation.words, "PASS LOSES A SINGLE: RED JUMPS 13-6.");
    assert_eq!(explanation.line, [Turn::Pass, Turn::Move(case.reply[0])]);
}

#[test]
fn a_theme_is_known_by_any_of_its_names() {
    for &theme in Position::THEMES {
        assert_eq!(Theme::named(theme.name(), Position::THEMES), Some(theme));
    }
    assert_eq!(
        Theme::named("THE  BREECHES", Position::THEMES),
        Some(Theme::Breeches)
    );
    assert_eq!(
        Theme::named("2-for-1", Position::THEMES),
        Some(Theme::TwoForOne)
    );
    assert_eq!(Theme::named("run", Position::THEMES), None);
}
