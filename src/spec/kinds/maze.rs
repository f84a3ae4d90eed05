//! `kind = "maze"`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use toml::de::DeValue;

use super::{Context, Draft, Kind};
use crate::age::Age;
use crate::art::{Origin, Picture, lettering, library};
use crate::diagnostic::Problem;
use crate::layout::{Noun, Values, Words};
use crate::puzzle::maze::{Algorithm, Dials, Difficulty, Goals, MazeRecipe};
use crate::spec::page::Setting;
use crate::spec::prose;
use crate::spec::reader::{Field, Table};
use crate::spec::schema::parts::{self, Keys};

pub const KIND: Kind = Kind {
    name: "maze",
    about: "A maze whose corridors follow a shape.",
    keys,
    required: &[],
    read,
    nouns: &["name", "age", "shape", "Shape", "start", "finish", "goal", "goals"],
    numbers: &["count"],
    example: |setting| Ok(Arc::new(example("red-heart", true, setting)?)),
    example_words: ["maze_example_title", "maze_example"],
};

const TURN: RangeInclusive<f64> = -180.0..=180.0;

fn keys() -> Keys {
    use parts::{choice, count, either, flag, label, number, picture, table};
    let goal = picture("What the child collects.");
    let how_many = count("How many goals there are.", 0..=Goals::MOST);
    let in_full = vec![
        ("picture", goal.clone()),
        ("count", how_many.clone()),
        ("size", number("A room's diameter in millimetres.", Goals::SIZE)),
        ("on_route", flag("`false` puts each goal down a side branch.")),
    ];
    let goals =
        [table("The goals in full.", &[], in_full), how_many, goal, flag("Whether there are any.")];
    vec![
        ("shape", picture("The maze's outline. By default, the theme's next.")),
        ("text", label("Up to 40 letters in place of a shape, such as \"{name}\".")),
        ("start", picture("The picture at the entrance.")),
        ("finish", picture("The picture at the exit.")),
        ("goals", either("Things to collect: a count, a picture, or a table.", goals)),
        ("ticks", flag("Whether the page has a box to tick for each goal.")),
        ("difficulty", choice::<Difficulty>("A nudge within the age.")),
        ("layer_spacing", number("Millimetres from wall to wall.", Dials::LAYER_SPACING)),
        ("wall_spacing", number("A cell's length in millimetres.", Dials::WALL_SPACING)),
        ("algorithm", choice::<Algorithm>("How the corridors are carved.")),
        ("turn", number("Degrees clockwise. 0 keeps the shape upright.", TURN)),
    ]
}

fn read(table: &Table, context: &Context) -> Option<Draft> {
    let Context { setting, age, .. } = *context;
    let dials = Dials {
        layer_spacing: table
            .get("layer_spacing")
            .and_then(|field| field.number(Dials::LAYER_SPACING)),
        wall_spacing: table.get("wall_spacing").and_then(|field| field.number(Dials::WALL_SPACING)),
        algorithm: table.get("algorithm").and_then(Field::choice),
        difficulty: table.get("difficulty").and_then(Field::choice).unwrap_or_default(),
    };
    let turn = table.get("turn").and_then(|field| field.number(TURN));
    let ticks = table.get("ticks").and_then(Field::flag).unwrap_or(true);
    let [start, finish] = ["start", "finish"].map(|key| table.get(key).and_then(Field::picture));

    let (shape, dealt) = match (table.get("shape"), table.get("text")) {
        (Some(_), Some(text)) => (
            text.fail(
                Problem::new("a maze has a `shape` or a `text`, not both")
                    .hint("remove one of them"),
            ),
            None,
        ),
        (Some(shape), None) => (shape.picture(), None),
        (None, Some(text)) => (letters(text, setting), None),
        (None, None) => {
            let (name, number) = (context.next_shape)();
            (library::find(name).ok(), Some(number))
        }
    };
    let variety = dealt.unwrap_or(context.variety);
    let [hero, treasure, destination] = journey(setting, variety, shape.as_deref()).ok()?;
    let usual = Goals {
        picture: treasure,
        count: age.pick([1, 1, 2, 2, 3, 3, 3, 3, 4, 4]),
        size: None,
        on_route: None,
    };
    let goals = match table.get("goals") {
        Some(field) => read_goals(field, usual),
        // Only the theme's own shapes are known to have space, and a rest between hunts is welcome.
        None => dealt
            .filter(|number| setting.themed && number % 3 != 2 && has_space_for_goals(context))
            .map(|_| usual),
    };

    let recipe = MazeRecipe {
        shape: shape?,
        age,
        dials,
        turn,
        goals,
        start: start.unwrap_or(hero),
        finish: finish.unwrap_or(destination),
    };
    let title =
        if recipe.shape.origin == Origin::Lettering { "lettering_title" } else { "maze_title" };
    let mut draft = Draft::new(Arc::new(recipe.clone()), title, "maze_story", context);
    draft.story.extend(
        recipe
            .goals
            .as_ref()
            .map(|goals| if goals.count == 1 { "maze_goal" } else { "maze_goals" }),
    );
    Some(Draft {
        subject: library_name(&recipe.shape),
        values: nouns(&recipe, setting),
        ticks: recipe.goals.filter(|_| ticks).map(|goals| (goals.picture, goals.count)),
        variety,
        ..draft
    })
}

fn has_space_for_goals(context: &Context) -> bool {
    context.setting.frame.min_side() >= 11.0 * context.age.clear_width()
}

fn letters(field: Field, setting: &Setting) -> Option<Arc<Picture>> {
    let face = &setting.template.title_face;
    let phrase = prose::phrase(field, prose::LONGEST_TITLE, &setting.values.blanks(), face)?;
    let text = setting.words.fill(&phrase, &setting.values).replace('\n', " ");
    field.check(lettering::picture(&text, face, setting.frame)).map(Arc::new)
}

/// A count, a picture, or a table with both. `None` for no goals.
fn read_goals(field: Field, usual: Goals) -> Option<Goals> {
    let count = |field: Field| field.count(0..=Goals::MOST).map(|count| count as usize);
    let goals = match field.value() {
        DeValue::Boolean(wanted) => wanted.then_some(usual)?,
        DeValue::String(_) => Goals { picture: field.picture()?, ..usual },
        DeValue::Table(_) => field.table()?.read(|table| Goals {
            picture: table.get("picture").and_then(Field::picture).unwrap_or(usual.picture),
            count: table.get("count").and_then(count).unwrap_or(usual.count),
            size: table.get("size").and_then(|field| field.number(Goals::SIZE)),
            on_route: table.get("on_route").and_then(Field::flag),
        }),
        _ => Goals { count: count(field)?, ..usual },
    };
    (goals.count > 0).then_some(goals)
}

/// One of the theme's journeys, and not one that has the shape itself in its cast.
fn journey(
    setting: &Setting,
    variety: usize,
    shape: Option<&Picture>,
) -> Result<[Arc<Picture>; 3], Problem> {
    let journeys = &setting.theme.journeys;
    let shape = shape.and_then(library_name).unwrap_or_default();
    let mut from_here = journeys.iter().cycle().skip(variety % journeys.len()).take(journeys.len());
    let [hero, treasure, destination] =
        from_here.find(|cast| !cast.contains(&shape)).unwrap_or(&journeys[0]);
    Ok([library::find(hero)?, library::find(treasure)?, library::find(destination)?])
}

/// A maze with one of the theme's casts and nothing else chosen.
pub fn plain(shape: Arc<Picture>, age: Age, setting: &Setting) -> Result<MazeRecipe, Problem> {
    let [start, _, finish] = journey(setting, 0, Some(&shape))?;
    Ok(MazeRecipe {
        shape,
        age,
        dials: Dials::default(),
        turn: Some(0.0),
        goals: None,
        start,
        finish,
    })
}

pub fn example(shape: &str, with_goal: bool, setting: &Setting) -> Result<MazeRecipe, Problem> {
    let [_, picture, _] = journey(setting, 0, None)?;
    let goals = with_goal.then_some(Goals {
        picture,
        count: 1,
        size: Some(20.0),
        on_route: Some(setting.age.goals_on_route()),
    });
    Ok(MazeRecipe {
        goals,
        ..plain(library::find(shape)?, Age(setting.age.0.clamp(5, 7)), setting)?
    })
}

/// A file's name, such as "IMG 2031", is nothing to print.
fn library_name(picture: &Picture) -> Option<String> {
    (picture.origin == Origin::Library).then(|| picture.name.replace(' ', "-"))
}

fn noun(picture: &Picture, words: &Words) -> Option<Noun> {
    words.nouns.get(&library_name(picture)?).cloned().or_else(|| {
        let one = words.say("any_noun", &Values::default().with("noun", &picture.name));
        (!one.is_empty()).then_some(Noun { one, many: None })
    })
}

fn nouns(recipe: &MazeRecipe, setting: &Setting) -> Values {
    let one = |picture: &Picture| noun(picture, setting.words).map(|noun| noun.one);
    let goal = recipe.goals.as_ref().and_then(|goals| noun(&goals.picture, setting.words));
    let capitalised = |word: &str| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect::<String>()
    };
    let heading = library_name(&recipe.shape)
        .map(|name| name.split('-').map(capitalised).collect::<Vec<_>>().join(" "));
    (setting.values.clone())
        .with_any("shape", one(&recipe.shape))
        .with_any("Shape", heading)
        .with_any("start", one(&recipe.start))
        .with_any("finish", one(&recipe.finish))
        .with_any("goals", goal.clone().and_then(|noun| noun.many))
        .with_any("goal", goal.map(|noun| noun.one))
}
