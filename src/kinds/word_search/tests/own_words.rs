use super::{assert_each_once, built, strings};

fn hidden(age: u32, book: &str, page: &str) -> Vec<String> {
    let (puzzles, warnings) = built(age, book, &format!("{page}\nrepeat = 3")).unwrap();
    assert_eq!(warnings, "");
    puzzles.iter().for_each(assert_each_once);
    strings(&puzzles[0], "words")
}

#[test]
fn spaces_hyphens_and_accents_take_no_square() {
    let words = r#"words = ["ice cream", "well-known", "café", "O’Neil", "{name}"]"#;
    assert_eq!(hidden(7, "", words), ["CAFE", "ICECREAM", "ONEIL", "WELLKNOWN", "ZOE"]);
    let words = r#"words = ["caña", "cana", "león"]"#;
    assert_eq!(hidden(7, "language = \"es\"", words), ["CANA", "CAÑA", "LEON"]);
}

#[test]
fn palindromes_and_words_inside_others_are_there_once() {
    let words = r#"words = ["cat", "catfish", "fish", "level", "noon", "eve"]"#;
    assert_eq!(hidden(6, "", words), ["CAT", "CATFISH", "EVE", "FISH", "LEVEL", "NOON"]);
    assert_eq!(hidden(10, "", r#"words = ["was", "saw", "rat", "star"]"#).len(), 4);
}

#[test]
fn many_two_letter_words_are_each_there_once() {
    let words = "at in is it to he we me be go so do up us an as am my by of or on".split(' ');
    let words = format!("words = {:?}", Vec::from_iter(words));
    assert_eq!(hidden(5, "", &words).len(), 22);
}

#[test]
fn the_grid_grows_for_a_long_word_and_the_theme_tops_up_a_short_list() {
    let (puzzles, _) = built(5, "", "words = [\"hippopotamus\", \"hat\"]\nword_count = 5").unwrap();
    assert_eq!((&puzzles[0]["rows"], &puzzles[0]["cols"]), (&7.into(), &12.into()));
    let words = strings(&puzzles[0], "words");
    assert!(words.len() == 5 && words.contains(&"HIPPOPOTAMUS".into()), "{words:?}");
}

#[test]
fn words_in_another_alphabet_hide_among_their_own_letters() {
    let (puzzles, _) = built(7, "", r#"words = ["кот", "собака", "мышь"]"#).unwrap();
    assert_each_once(&puzzles[0]);
    assert!(strings(&puzzles[0], "letters").concat().chars().all(|c| "КОТСБАМЫШЬ".contains(c)));
}

#[test]
fn what_cannot_be_hidden_is_named() {
    let a5 = "[print]\nsize = \"a5\"";
    for (book, page, message) in [
        ("", r#"words = ["cat", "Cat"]"#, "`CAT` is in the list twice"),
        ("", r#"words = ["resume", "résumé"]"#, "`RESUME` and `RÉSUMÉ` have the same letters"),
        ("", r#"words = ["play", "plays", "played"]"#, "`PLAY` would be there 2 times, inside"),
        ("", r#"words = ["was", "saw"]"#, "since `WAS` spells it backwards"),
        ("", r#"words = ["R2D2"]"#, "`R2D2` cannot be written into a word search"),
        ("", "words = [\"elephant\"]\nsize = 6", "`ELEPHANT` has 8 letters, and the grid holds 6"),
        ("", "words = [\"cat\", \"dog\"]\nword_count = 1", "less than the 2 words"),
        (
            "",
            "size = 4\nwords = [\"abcd\", \"efgh\", \"ijkl\", \"mnop\", \"qrs\"]",
            "no place for `QRS`",
        ),
        ("", "size = 3", "cannot be 3 by 3"),
        ("", "grade = \"easy\"\ndirections = \"up\"", "both say which ways"),
        (a5, "size = 26", "and not 26 by 26"),
        (a5, r#"words = ["antidisestablishmentarian"]"#, "no room for `ANTIDISESTABLISHMENTARIAN`"),
    ] {
        let errors = built(7, book, page).unwrap_err();
        assert!(errors.contains(message), "{page}: {errors}");
    }
}
