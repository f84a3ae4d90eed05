//! From a page's options to its recipe: the cast, the theme's things and the setting's props.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::ages;
use super::homes::{self, Bulk, Home};
use super::recipe::SpotRecipe;
use super::set::Set;
use super::sprite::{Role, Sprite};
use crate::age::Age;
use crate::art::Picture;
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::Setting;
use crate::options::{Given, form, options};
use crate::puzzle::{BookContext, Content, Context, Example};
use crate::scenery::props;

pub const MOST_DIFFERENCES: u32 = 15;
const MOST_PICTURES: usize = 6;
/// A larger cast takes turns.
const MOST_CAST: usize = 3;
/// How much larger small things are indoors, and the least that a guest is, in millimetres.
const INDOORS: f64 = 1.22;
const LEAST_GUEST: f64 = 23.0;
const EXAMPLE_AGE: Age = Age(3);

options! {
    pub struct Options {
        /// How many differences there are.
        differences: Option<u32> =
            form::count(2..=MOST_DIFFERENCES).optional("The age's, or fewer on a small page"),
        /// Up to 6 pictures that are in the scene, besides the cast and the theme's things.
        pictures: Option<Given<Vec<Arc<Picture>>>> = form::picture().list().given().optional("None"),
    }
}

pub fn content(options: Options, context: &Context) -> Result<Content, Diagnostic> {
    let Context { book, age, setting, earlier, .. } = *context;
    let mut guests = Vec::new();
    if let Some(Given { value: pictures, place }) = options.pictures {
        if pictures.len() > MOST_PICTURES {
            let problem =
                Problem::new(format!("a scene has no room for {} `pictures`", pictures.len()));
            return Err(problem.hint(format!("keep {MOST_PICTURES}, or use two pages")).at(&place));
        }
        guests = pictures;
    }
    let cast = MOST_CAST.min(book.cast.members.len()).min(MOST_PICTURES - guests.len());
    let members = (0..cast).filter_map(|turn| book.cast.in_turn(earlier * cast + turn));
    let members: Vec<_> = members
        .filter(|member| !guests.iter().any(|guest| member.looks_like(guest)))
        .map(|member| member.picture.clone())
        .collect();
    guests.extend(members);
    let asked = options.differences.map(|count| count as usize);
    let recipe = SpotRecipe { age, setting, asked, sprites: sprites(book, setting, &guests) };
    let content =
        Content::new(recipe, "spot_the_difference_title", "spot_the_difference_story", context);
    Ok(Content { rules: vec!["spot_the_difference_rule"], ..content })
}

pub fn example(_: &BookContext) -> Result<Example, Problem> {
    let (age, setting) = (EXAMPLE_AGE, Setting::Garden);
    let asked = Some(ages::differences(age));
    // The same in every book, so that no theme can make it fail or crowd it.
    let recipe = SpotRecipe { age, setting, asked, sprites: set_props(Set::of(setting)).collect() };
    Ok(Example::new(recipe, "spot_the_difference_example_title", "spot_the_difference_example"))
}

fn sprites(book: &BookContext, setting: Setting, guests: &[Arc<Picture>]) -> Vec<Sprite> {
    let (set, theme) = (Set::of(setting), book.theme);
    let settle = |homes: &[(Home, Bulk)]| {
        let (home, bulk) =
            homes.iter().find_map(|&(home, bulk)| Some((set.shelter(home)?, bulk)))?;
        Some((
            home,
            bulk.side() * if set.is_indoors && bulk == Bulk::Small { INDOORS } else { 1.0 },
        ))
    };
    let anywhere = (set.ground(), Bulk::Medium.side());
    let guest = |picture: &Arc<Picture>| {
        let (home, side) = settle(homes::of(picture)).unwrap_or(anywhere);
        Sprite::of_picture(picture, Role::Guest, home, side.max(LEAST_GUEST))
    };
    let mut sprites: Vec<_> = guests.iter().map(guest).collect();
    sprites.extend(set_props(set));

    let journeys =
        [0, 2, 1].into_iter().flat_map(|role| theme.journeys.iter().map(move |j| &j[role]));
    let mut shown = guests.to_vec();
    for name in journeys.chain(&theme.shapes).chain(&theme.scenery) {
        let is_own = theme.pictures.contains_key(name);
        let place = if is_own {
            Some(anywhere)
        } else {
            settle(homes::named(name)).filter(|_| homes::named(name) != [homes::HEAD])
        };
        let Some((home, side)) = place else { continue };
        let Ok(picture) = theme.picture(name) else { continue };
        // A stranger who looks like one of the cast would be taken for them.
        let is_double = book.cast.shown_by(&picture).is_some()
            || shown.iter().any(|other| other.looks_like(&picture))
            || sprites.iter().any(|sprite| is_twin(&sprite.name, &picture.name));
        if !is_double {
            sprites.push(Sprite::of_picture(&picture, Role::Theme, home, side));
            shown.push(picture);
        }
    }
    sprites
}

/// Whether a prop and a library picture show the same thing.
fn is_twin(prop: &str, picture: &str) -> bool {
    const TWINS: [(&str, &str); 17] = [
        ("airship", "hot air balloon"),
        ("barrow", "wheelbarrow"),
        ("bowl", "mixing bowl"),
        ("can", "watering can"),
        ("chest", "treasure chest"),
        ("cone", "traffic cone"),
        ("gift", "present"),
        ("hat", "party hat"),
        ("moon", "first quarter moon face"),
        ("moon", "full moon"),
        ("planet", "earth"),
        ("planet", "globe showing americas"),
        ("nest", "nest with eggs"),
        ("parasol", "umbrella on ground"),
        ("pterosaur", "pterodactyl"),
        ("saucer", "ufo"),
        ("sheep", "ewe"),
    ];
    prop == picture || TWINS.contains(&(prop, picture))
}

/// Each variant of each prop, once for each zone that has it.
pub fn set_props(set: &Set) -> impl Iterator<Item = Sprite> {
    let zones = set.zones.iter().map(|(&home, zone)| (Role::Prop, home, zone));
    let litter = set.litter.iter().enumerate().map(|(i, zone)| (Role::Litter(i), Home::Sky, zone));
    zones.chain(litter).flat_map(|(role, home, zone)| {
        let names: BTreeSet<_> = zone.props.split_whitespace().collect();
        names.into_iter().flat_map(props::named).map(move |prop| Sprite::of_prop(prop, role, home))
    })
}
