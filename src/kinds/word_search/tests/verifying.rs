use super::super::direction::{Direction, Run};
use super::super::puzzle::{Entry, WordSearch};
use super::super::recipe::{Sentences, WordSearchRecipe};
use super::super::word::{Role, Word};
use super::super::{secret, verify};
use crate::age::Age;
use crate::geometry::Rect;
use crate::toolkit::grid::Grid;
use crate::toolkit::lattice::{Lattice, Position};
use crate::units::Mm;

/// GRAPES and GLASS each hold a rude word.
fn sound() -> (WordSearchRecipe, WordSearch) {
    let rows = ["GRAPES", "LZZZZZ", "AZZZZZ", "SZZZZZ", "SZZZZZ", "ZZZEYE"];
    let laid = [
        ("grapes", (0, 0), Direction::Right),
        ("glass", (0, 0), Direction::Down),
        ("eye", (5, 3), Direction::Right),
    ];
    let word = |(word, ..): (&str, _, _)| {
        Word::new(word, word.to_uppercase().chars().collect(), Role::Own)
    };
    let entry = |(word, (written, start, direction)): (usize, (&str, _, _))| Entry {
        word,
        run: Run { start, direction, length: written.len() },
    };
    let [heading, respelt, nested] = Default::default();
    let recipe = WordSearchRecipe {
        age: Age(6),
        language: "es".into(),
        pool: laid.map(word).into(),
        directions: vec![Direction::Right, Direction::Down],
        count: None,
        size: None,
        is_usual: true,
        is_example: false,
        sentences: Sentences { heading, respelt, nested },
    };
    let puzzle = WordSearch {
        letters: Grid { rows: 6, cols: 6, cells: rows.concat().chars().collect() },
        entries: laid.into_iter().enumerate().map(entry).collect(),
        coins: vec![(0, 2), (1, 4), (3, 0), (4, 1)],
        lattice: Lattice { area: Rect::new(0.0, 0.0, 60.0, 60.0), pitch: Mm(10.0) },
        extent: Rect::ZERO,
    };
    (recipe, puzzle)
}

fn write(puzzle: &mut WordSearch, word: &str, start: Position, direction: Direction) {
    for (i, letter) in word.chars().enumerate() {
        puzzle.letters[direction.from(start, i)] = letter;
    }
}

fn flaw_after(change: impl Fn(&mut WordSearchRecipe, &mut WordSearch)) -> String {
    let (mut recipe, mut puzzle) = sound();
    change(&mut recipe, &mut puzzle);
    let problem = verify::verify(&recipe, &puzzle).err();
    problem.map(|problem| problem.message.rsplit(": ").next().unwrap().into()).unwrap_or_default()
}

#[test]
fn each_kind_of_sabotage_is_rejected() {
    assert_eq!(flaw_after(|_, _| ()), "");
    assert_eq!(flaw_after(|_, p| p.letters[(0, 5)] = 'Z'), "`GRAPES` is there 0 times");
    assert_eq!(
        flaw_after(|_, p| write(p, "YE", (4, 4), Direction::UpLeft)),
        "`EYE` is there 2 times"
    );
    assert_eq!(flaw_after(|_, p| p.letters[(2, 2)] = '\0'), "a square has no letter");
    assert_eq!(flaw_after(|_, p| p.entries.truncate(2)), "the list lacks a word");
    assert_eq!(flaw_after(|_, p| p.entries[2].run.start.0 = 4), "the key rings the wrong squares");
    assert_eq!(flaw_after(|_, p| p.lattice.pitch = Mm(5.0)), "the letters are too small");
    assert_eq!(flaw_after(|r, _| r.directions.truncate(1)), "a word runs a way that it may not");
    let unused = |recipe: &mut WordSearchRecipe, _: &mut _| recipe.directions.push(Direction::Up);
    assert_eq!(flaw_after(unused), "the directions are not well mixed");
    let apart = |recipe: &mut WordSearchRecipe, puzzle: &mut WordSearch| {
        recipe.pool[0] = Word::new("pes", "PES".chars().collect(), Role::Own);
        recipe.pool.push(Word::new("ox", vec!['O', 'X'], Role::Own));
        write(puzzle, "ZZ", (0, 1), Direction::Right);
        write(puzzle, "OX", (2, 2), Direction::Down);
        puzzle.entries[0].run = Run { start: (0, 3), direction: Direction::Right, length: 3 };
        let run = Run { start: (2, 2), direction: Direction::Down, length: 2 };
        puzzle.entries.push(Entry { word: 3, run });
    };
    assert_eq!(flaw_after(apart), "too few words cross");
}

#[test]
fn a_rude_word_is_rejected_in_each_direction_and_in_both_languages() {
    const RUDE: &str = "it spells a rude word";
    for (direction, word) in Direction::ALL.into_iter().flat_map(|way| [(way, "POO"), (way, "AÑO")])
    {
        let start = direction.opposite().from((2, 3), 1);
        assert_eq!(flaw_after(|_, p| write(p, word, start, direction)), RUDE, "{direction:?}");
    }
    // It begins in a listed word, but does not end there.
    assert_eq!(flaw_after(|_, p| write(p, "OO", (1, 3), Direction::Down)), RUDE);
}

#[test]
fn the_coins_outside_every_word_are_read_row_by_row() {
    let (recipe, mut puzzle) = sound();
    (puzzle.letters[(1, 4)], puzzle.letters[(4, 1)]) = ('H', 'I');
    let mut hiding = secret::hiding(&puzzle);
    hiding.tokens.reverse();
    let found = secret::read_back(&recipe, &puzzle, &hiding).unwrap();
    assert_eq!(String::from_iter(found.iter().map(|one| one.letter)), "HI");
    hiding.tokens[1].1 = 'Q';
    assert!(secret::read_back(&recipe, &puzzle, &hiding).is_err());
}
