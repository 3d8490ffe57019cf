//! `pqs export`. The outside readers themselves are run by `.ci/pydraughts_check.py`.

use crate::support::{Run, pqs};

const ANNOTATED: &str = r#"[Black "A. \"Al\" <b>&"]
[White "Bea"]
[Event "Club night"]
[EventDate "1970"]
[Result "0-1"]
{before} 1. 11-15 {[%clk 0:05:00]} {Old (and) Faithful} 22-18 {1-0 was hoped for}
2. 15x22 25x18 $14 3. 10-14?! {<script>x</script>} (3. 8-11! 29-25 (3... 24-20 {deep})) 29-25 $7
4. 8-11 {a smile :)} *
"#;

fn export(format: &str, text: &str) -> Run {
    pqs(&["export", "-", "--to", format], text)
}

#[test]
fn plain_has_the_main_line_in_pairs_and_says_what_it_left_out() {
    let run = export("plain", ANNOTATED);
    let expected = r#"[Event "Club night"]
[Site "?"]
[Date "?"]
[Round "?"]
[Black "A. 'Al' <b>&"]
[White "Bea"]
[Result "0-1"]
[GameType "21"]
1. 11-15 {Old (and) Faithful} 22-18 2. 15x22 25x18
3. 10-14 {?! <script>x</script>} 29-25 {only move} 4. 8-11 *
"#;
    assert_eq!(run.stdout, expected);
    assert_eq!(
        run.stderr,
        "pqs: left out 1 side line; 3 comments that would be misread; 1 glyph; 1 clock time; these tags: EventDate\n\
         pqs: replaced or cut what would be misread in these tags: Black\n"
    );
    assert_eq!(run.code, Some(0));
}

#[test]
fn plain_pairs_the_moves_from_1_when_red_starts() {
    let run = export("plain", "[FEN \"W:W32:B1\"]\n1... 32-28 2. 1-5 28-24 *");
    assert!(
        run.stdout
            .ends_with("[FEN \"W:W32:B1\"]\n1. 32-28 1-5 2. 28-24 *\n")
    );
    assert_eq!(run.stderr, "");
    let run = export("plain", "[FEN \"B:W32:B1\"]\n1. 1-5 *");
    assert!(run.stderr.contains("pydraughts 0.6.7 misreads"));
}

#[test]
fn plain_refuses_what_it_cannot_express_and_writes_the_rest() {
    let refused = [
        ("[Event \"a\"]\n1. 11-15 -- 2. 8-11 *", "it has a pass"),
        ("[FEN \"W:W32:B1\"]\n*", "it has no moves"),
        ("[Event \"a\"]\n1. 1-1-1 2-2-2 *", "3D Tic-Tac-Toe"),
        ("[Event \"a\"]\n1. 11-19 *", "illegal move"),
    ];
    for (game, cause) in refused {
        let run = export("plain", &format!("{game}\n\n[Event \"b\"]\n1. 9-14 *"));
        assert!(run.stderr.contains("game 1"), "{}", run.stderr);
        assert!(run.stderr.contains(cause), "{}", run.stderr);
        assert!(run.stdout.starts_with("[Event \"b\"]"));
        assert_eq!(run.code, Some(1));
    }
}

#[test]
fn the_page_has_every_line_and_a_diagram_at_each_mark_and_at_the_end() {
    let page = export("html", ANNOTATED).stdout;
    let captions: Vec<&str> = page
        .split("<figcaption>After ")
        .skip(1)
        .filter_map(|rest| rest.split(" &middot;").next())
        .collect();
    assert_eq!(
        captions,
        ["3. 10-14?!", "3. 8-11!", "3... 29-25*", "4. 8-11"]
    );
    assert_eq!(page.matches("<div class=\"side\">").count(), 2);
    for text in ["<dt>Red</dt><dd>Bea", "before", "deep", "Red wins, 0-1"] {
        assert!(page.contains(text), "{text}");
    }
    for text in ["%clk", "http", "url(", "src="] {
        assert!(!page.contains(text), "{text}");
    }
}

#[test]
fn a_name_or_a_comment_stays_text() {
    let text = ANNOTATED.replace("Bea", "Bea\u{1b}\u{ffff}");
    for format in ["html", "svg"] {
        let written = export(format, &text).stdout;
        assert!(written.contains("A. &quot;Al&quot; &lt;b&gt;&amp; v Bea^[\u{fffd}<"));
        assert!(!written.contains("<b>") && !written.contains("<script"));
    }
}

#[test]
fn a_diagram_shows_the_pieces_of_a_position_or_of_the_chosen_game() {
    let draw = |position: &str| pqs(&["export", "--position", position, "--to", "svg"], "").stdout;
    let checkers = draw("W:WK27,K23:BK28,12");
    assert!(checkers.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\""));
    assert_eq!(checkers.matches("<circle").count(), 4);
    assert_eq!(checkers.matches("<path").count(), 3);
    let cube = draw(&format!("XXO{}:O", ".".repeat(61)));
    assert_eq!(cube.matches(">X<").count(), 2);
    assert_eq!(cube.matches(">O<").count(), 1);

    let two = "[Event \"a\"]\n1. 11-15 *\n[Event \"b\"]\n1. 11-15 22-18 2. 15x22 *";
    let last = export("svg", two);
    assert_eq!(last.stdout.matches("<circle").count(), 23);
    assert!(last.stderr.contains("this is game 2, the last"));
    let first = pqs(&["export", "-", "--game", "1", "--to", "svg"], two);
    assert_eq!(first.stdout.matches("<circle").count(), 24);
    let missing = pqs(&["export", "-", "--game", "3", "--to", "html"], two);
    assert!(missing.stderr.contains("has no game 3"));
    assert_eq!((missing.code, &*missing.stdout), (Some(1), ""));
}
