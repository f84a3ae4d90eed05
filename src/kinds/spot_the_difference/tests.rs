use std::collections::BTreeSet;
use std::path::Path;

use clap::ValueEnum;
use rayon::prelude::*;

use super::homes::{self, Home};
use super::pair::{Change, Difference, Look, Pair};
use super::recipe::SpotRecipe;
use super::set::Set;
use super::sprite::{Role, Sprite};
use super::{ages, edit, secret};
use crate::age::Age;
use crate::art::library;
use crate::geometry::{Rect, Size, Vec2, square};
use crate::layout::Plan;
use crate::model::Setting;
use crate::puzzle::{Device, Medium, Palette, Recipe, Share, Verified, View, make};
use crate::scene::{Color, Item};
use crate::scenery::props;
use crate::seed::Seed;
use crate::spec::{self, Spec};

const A5: &str = "[print]\nsize = \"a5\"";
const PRINTS: [&str; 6] = [
    "",
    A5,
    "[print]\ncolor = false",
    "[print]\nsize = \"a5\"\ncolor = false",
    "template = \"ink-saver\"",
    "template = \"ink-saver\"\n[print]\nsize = \"a5\"",
];

fn parse(age: u32, book: &str, page: &str) -> Result<Spec, String> {
    let text = format!(
        "[child]\nname = \"Ella\"\nage = {age}\n[book]\n{book}\n[[page]]\nkind = \"spot-the-difference\"\n{page}"
    );
    spec::parse(text, Path::new("book.toml"), None).map_err(|errors| errors.to_string())
}

fn made(age: u32, book: &str, page: &str, seed: &str) -> Result<Verified, String> {
    let Spec { book, mut requests, .. } = parse(age, book, page)?;
    let medium = Plan::of(&book).unwrap().media(&book).pages.remove(0);
    let recipe = requests.pages.remove(0).recipe;
    recipe.make(&medium, Seed::new(seed), None).map_err(|problem| problem.message)
}

fn values(list: &serde_json::Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|one| one[key].as_str().unwrap().into()).collect()
}

/// A sprite of squares, each by its left edge and its colour.
fn squares(squares: &[(f64, Color)]) -> Sprite {
    let square = |&(x, color): &(f64, Color)| Item::fill(Rect::new(x, 0.0, x + 50.0, 50.0), color);
    let mut sprite = Sprite::of_prop(props::named("rock")[0], Role::Prop, Home::Front);
    (sprite.art, sprite.bounds) =
        (squares.iter().map(square).collect(), Rect::new(0.0, 0.0, 200.0, 50.0));
    sprite
}

/// What the verifier says of a page for age 8 whose first picture has each sprite, and whose second
/// has the other, as `(first, second, x, side)`. The key rings the first square of each.
fn verdict(
    sprites: Vec<Sprite>,
    things: &[(usize, Option<usize>, f64, f64)],
) -> Result<(), String> {
    let recipe = SpotRecipe { age: Age(8), setting: Setting::Pitch, asked: None, sprites };
    let (size, offset) = (Size::new(90.0, 50.0), Vec2::new(0.0, 55.0));
    let mut pair = Pair {
        size,
        offset,
        palette: Palette::Color,
        vista: 0,
        things: Vec::new(),
        differences: Vec::new(),
    };
    for (thing, &(first, second, x, side)) in things.iter().enumerate() {
        let area = Rect::from_origin_size((x, 34.0), (4.0 * side, side));
        let look = |sprite| Look { sprite, area, is_mirrored: false, tilt: 0.0, edit: None };
        pair.things.push([Some(look(first)), second.map(look)]);
        let area = area.with_size((side, side)).inset(0.6);
        pair.differences.push(Difference { change: Change::Swapped, thing, area });
    }
    recipe.verify(&pair, &Medium::bare(size)).map_err(|problem| problem.message)
}

fn farm(age: u32, palette: Palette) -> (SpotRecipe, Medium, Pair) {
    let sprites = super::page::set_props(Set::of(Setting::Farm)).collect();
    let recipe = SpotRecipe { age: Age(age), setting: Setting::Farm, asked: None, sprites };
    let medium = Medium { palette, ..Medium::bare(Size::new(130.0, 140.0)) };
    let pair = make(&recipe, &medium, Seed::new("farm")).unwrap();
    (recipe, medium, pair)
}

#[test]
fn the_tables_name_only_what_exists() {
    for names in homes::table().values().flat_map(|lists| lists.values()) {
        names.split_whitespace().for_each(|name| assert!(library::id_of(name).is_some(), "{name}"));
    }
    for &setting in Setting::value_variants() {
        let set = Set::of(setting);
        assert!(set.zones.contains_key(&set.ground()), "{setting:?}");
        for name in
            set.zones.values().chain(&set.litter).flat_map(|zone| zone.props.split_whitespace())
        {
            assert!(!props::named(name).is_empty(), "{setting:?}: {name}");
        }
    }
}

#[test]
fn the_verifier_rejects_what_a_child_could_not_fairly_count() {
    // The red and the blue print as one grey.
    let [black, red, blue] = [[0, 0, 0], [200, 40, 40], [40, 80, 250]].map(Color);
    let sprites = || {
        let apart = squares(&[(0.0, black), (150.0, black)]);
        vec![squares(&[(0.0, black)]), squares(&[(0.0, red)]), squares(&[(0.0, blue)]), apart]
    };
    let said = |things: &[_]| verdict(sprites(), things).unwrap_err();
    assert_eq!(verdict(sprites(), &[(0, None, 10.0, 6.0), (1, Some(0), 40.0, 6.0)]), Ok(()));
    assert!(said(&[(0, None, 10.0, 3.0)]).contains("too small"));
    assert!(said(&[(1, Some(2), 10.0, 6.0)]).contains("too faint"));
    assert!(said(&[(3, None, 10.0, 6.0)]).contains("differ in 2 places"));
    assert!(said(&[(0, None, 10.0, 6.0), (0, None, 17.0, 6.0)]).contains("differ in 1 places"));
    assert!(said(&[(0, None, 10.0, 6.0), (0, None, 19.5, 6.0)]).contains("run together"));
}

#[test]
fn a_change_that_is_plain_only_at_its_two_ends_reads_as_two() {
    let [red, blue] = [[200, 40, 40], [40, 80, 250]].map(Color);
    let bar = |end: Color, middle: Color| {
        squares(&[(0.0, end), (50.0, middle), (100.0, middle), (150.0, end)])
    };
    let said =
        verdict(vec![bar(Color::BLACK, red), bar(Color::WHITE, blue)], &[(0, Some(1), 10.0, 6.0)]);
    assert!(said.unwrap_err().contains("counted as two"));
}

#[test]
fn the_verifier_rejects_a_spoilt_page_in_every_palette() {
    for palette in [Palette::Color, Palette::Grey, Palette::LineArt] {
        let (recipe, medium, pair) = farm(5, palette);
        let said = |spoil: &dyn Fn(&mut Pair)| {
            let mut pair = pair.clone();
            spoil(&mut pair);
            recipe.verify(&pair, &medium).unwrap_err().message
        };
        assert!(said(&|pair| recipe.sabotage(pair)).contains("differ in 4 places"));
        assert!(said(&|pair| pair.differences.truncate(4)).contains("the page says 4"));
        assert!(
            said(&|pair| pair.differences[0].area = pair.size.to_rect()).contains("does not ring")
        );
        assert!(
            said(&|pair| pair.differences[0].area = pair.differences[1].area)
                .contains("does not ring")
        );
    }
}

#[test]
fn no_stamp_holds_another_since_a_pdf_would_leave_it_out() {
    fn depth(items: &[Item]) -> usize {
        let own = |item: &Item| match item {
            Item::Stamp { art, .. } => 1 + depth(art),
            Item::Group { items, .. } => depth(items),
            _ => 0,
        };
        items.iter().map(own).max().unwrap_or(0)
    }
    for palette in [Palette::Color, Palette::Grey, Palette::LineArt] {
        let (recipe, medium, pair) = farm(3, palette);
        for view in [View::Puzzle, View::Answer] {
            assert_eq!(depth(&recipe.draw(&pair, view, &medium.darkest_style())), 1, "{palette:?}");
        }
    }
}

#[test]
fn a_wheel_goes_with_its_hub_and_a_neck_stays() {
    let fill =
        |x: f64, side: f64, grey: u8| Item::fill(square((x, 50.0).into(), side), Color([grey; 3]));
    let art = [
        fill(50.0, 100.0, 200),
        fill(50.0, 30.0, 0),
        fill(50.0, 8.0, 255),
        fill(120.0, 44.0, 90),
        fill(170.0, 60.0, 200),
    ];
    let bounds = Rect::new(0.0, 0.0, 200.0, 100.0);
    let [wheel, neck] = edit::parts(&art, bounds, 100.0, false)[..] else { panic!("two parts") };
    assert_eq!(wheel.apply(&art).len(), 3);
    assert!(edit::holds_together(&art, bounds, wheel) && !edit::holds_together(&art, bounds, neck));
}

#[test]
fn only_what_faces_one_way_is_turned() {
    let is_lopsided =
        |name| library::find(name).map(|one| edit::is_lopsided(&one.art, one.bounds)).unwrap();
    assert!(is_lopsided("giraffe") && !is_lopsided("butterfly") && !is_lopsided("ball"));
}

#[test]
fn each_age_has_its_count_and_a_mix_of_changes() {
    for (age, theme, count, kinds) in
        [(3, "pets", 3, 3), (6, "ocean", 5, 4), (8, "space", 8, 5), (12, "farm", 12, 6)]
    {
        let data = made(age, &format!("theme = \"{theme}\""), "", "mix").unwrap().data();
        let [changes, things] = ["change", "thing"].map(|key| values(&data["solution"], key));
        assert_eq!(changes.len(), count);
        assert!(BTreeSet::from_iter(&changes).len() >= kinds, "{changes:?}");
        assert_eq!(BTreeSet::from_iter(&things).len(), count, "{things:?}");
    }
}

#[test]
fn a_page_has_its_own_count_setting_pictures_and_cast() {
    let page = "differences = 7\nsetting = \"snow\"\npictures = [\"llama\"]\n[[cast]]\nname = \"Bo\"\npicture = \"boy\"";
    let data = made(5, "", page, "own").unwrap().data();
    assert_eq!((values(&data["solution"], "change").len(), &data["setting"]), (7, &"snow".into()));
    for shown in [0, 1].map(|side| values(&data["things"][side], "name")) {
        assert!(shown.contains(&"llama".into()) && shown.contains(&"boy".into()), "{shown:?}");
    }
    let too_many = parse(5, "", &format!("pictures = {:?}", ["cat"; 7])).err().unwrap();
    assert!(too_many.contains("no room for 7 `pictures`"), "{too_many}");
}

#[test]
fn secret_letters_are_read_from_the_differences_from_left_to_right() {
    let (recipe, _, pair) = farm(6, Palette::Color);
    let share = Share {
        letters: vec!['H', 'I'],
        decoys: vec!['X', 'Y', 'Z'],
        rules: Default::default(),
        device: Device::Own,
    };
    let hiding = secret::hide(&recipe, &pair, &share, &mut Seed::new("tags").rng()).unwrap();
    let read = |pair: &Pair, tokens: &[_]| {
        let hiding = crate::puzzle::Hiding { tokens: tokens.to_vec(), ..Default::default() };
        secret::read(&recipe, pair, &hiding)
            .map(|found| found.iter().map(|one| one.letter).collect::<String>())
            .ok()
    };
    assert_eq!(read(&pair, &hiding.tokens).as_deref(), Some("HI"));
    assert_eq!(read(&pair, &hiding.tokens[..4]), None, "no decoys");
    assert_eq!(read(&pair, &hiding.tokens[1..]), None, "a letter in one picture alone");
    let mut alike = pair.clone();
    recipe.sabotage(&mut alike);
    assert_eq!(read(&alike, &hiding.tokens), None);
}

/// `cargo test spot_the_difference -- --ignored --nocapture`
#[test]
#[ignore = "takes a minute"]
fn a_thousand_puzzles_of_every_theme_age_and_print_are_made() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates/themes");
    let files = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let themes: BTreeSet<String> =
        files.map(|file| file.file_stem().unwrap().to_str().unwrap().into()).collect();
    let themes = Vec::from_iter(themes);
    let one = |i: usize| {
        let (age, theme, print) =
            (3 + i as u32 % 10, &themes[i % themes.len()], PRINTS[i / 10 % PRINTS.len()]);
        let label = format!("{i}: {theme} at {age}, {print:?}");
        let puzzle = made(age, &format!("theme = \"{theme}\"\n{print}"), "", &i.to_string());
        let count = puzzle.map(|puzzle| values(&puzzle.data()["solution"], "change").len());
        (count != Ok(ages::differences(Age(age)))).then(|| format!("{label}: {count:?}"))
    };
    let short: Vec<_> = (0..1000).into_par_iter().filter_map(one).collect();
    assert!(short.is_empty(), "{short:#?}");
}
