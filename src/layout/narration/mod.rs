//! Tells the story through the puzzles, once their order is known.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::ramp::Entry;
use crate::model::{Book, Page, Phrase, Setting, Spread, Story, Values};
use crate::options::capitalised;

const JOURNEY: usize = 0;
const TURN: usize = 2;

/// What one page has of the story.
#[derive(Clone, Copy)]
enum Beat<'a> {
    Plot(&'a Phrase),
    Detour,
    /// The story has run out of lines, and none may be told twice.
    TaskAlone,
}

/// A page of the story with its blanks filled.
pub struct Telling {
    pub title: String,
    pub paragraphs: Vec<String>,
}

/// Gives a line to each entry that has no words of its own.
pub fn narrate(book: &Book, entries: &mut [Entry]) {
    let Some(story) = &book.story else { return };
    let mut anywhere = story.detours.iter();
    let mut local: BTreeMap<_, _> =
        story.detours_in.iter().map(|(setting, lines)| (setting, lines.iter())).collect();
    let (mut of_kind, mut cast_turn) = (BTreeMap::new(), 0);
    let narrated = entries.iter_mut().filter(|entry| entry.page.wording.tasks.is_some());
    for (entry, beat) in narrated.zip(beats(story, narrated_pages(book))) {
        let page = entry.page;
        let earlier = *of_kind.entry(page.kind).and_modify(|n| *n += 1).or_insert(0);
        let (tasks, values) = (tasks(story, page), &page.wording.values);
        let values = values.clone().and(&entry.puzzles[0].facts.values);
        let task = book.words.fill(&tasks[earlier % tasks.len()], &values);
        let line = match beat {
            Beat::Plot(line) => Some(line),
            Beat::Detour => {
                let fitting = setting(page).and_then(|setting| local.get_mut(&setting)?.next());
                fitting.or_else(|| anywhere.next())
            }
            Beat::TaskAlone => None,
        };
        let Some(line) = line else {
            entry.line = Some(capitalised(&task) + ".");
            continue;
        };
        let values = with_task(blanks(book, story, setting(page), cast_turn), &task);
        entry.line = Some(book.words.fill(line, &values));
        cast_turn += usize::from(line.blanks().any(|blank| blank == "someone"));
    }
}

/// About the longest that a page may be given, since room is planned before the order is known.
/// It is the same in any setting. `seen` may change the values.
pub fn longest_line(book: &Book, page: &Page, seen: impl Fn(&Values) -> Values) -> Option<String> {
    let story = book.story.as_ref().filter(|_| page.wording.tasks.is_some())?;
    let length = |text: &String| text.chars().count();
    let rough = |task| book.words.fill_roughly(task, &seen(&page.wording.values));
    let task = tasks(story, page).iter().map(rough).max_by_key(length)?;
    let place = story.places.iter().max_by_key(|(_, place)| length(place)).map(|place| *place.0);
    let of_member = |turn| with_task(seen(&blanks(book, story, place, turn)), &task);
    let casts: Vec<_> = (0..book.cast.members.len()).map(of_member).collect();
    let values =
        casts.iter().max_by_key(|values| values.get("someone").map(|it| it.chars().count()))?;
    let plot = story.acts.iter().flat_map(|act| &act.lines);
    let detours = story.detours.iter().chain(story.detours_in.values().flatten());
    plot.chain(detours).map(|line| book.words.fill(line, values)).max_by_key(length)
}

pub fn opening(book: &Book, story: &Story) -> Telling {
    tell(&story.opening, book, &blanks(book, story, Some(book.setting), 0))
}

/// It begins with whatever of the plot the puzzles were too few to tell.
pub fn ending(book: &Book, story: &Story) -> Telling {
    let values = blanks(book, story, Some(book.setting), 0);
    let fill = |phrase| book.words.fill(phrase, &values);
    let mut ending = tell(&story.ending, book, &values);
    let untold = story.acts.iter().skip(narrated_pages(book)).map(|act| fill(&act.gist));
    let untold: Vec<_> = untold.filter(|gist| !gist.is_empty()).collect();
    if !untold.is_empty() {
        ending.paragraphs.insert(0, untold.join(" "));
    }
    ending.paragraphs.extend(story.to_secret.iter().filter(|_| book.secret.is_some()).map(fill));
    ending
}

fn tell(spread: &Spread, book: &Book, values: &Values) -> Telling {
    let fill = |phrase| book.words.fill(phrase, values);
    Telling { title: fill(&spread.title), paragraphs: spread.paragraphs.iter().map(fill).collect() }
}

fn narrated_pages(book: &Book) -> usize {
    book.pages.iter().filter(|page| page.wording.tasks.is_some()).count()
}

/// A user's own background could be anywhere.
fn setting(page: &Page) -> Option<Setting> {
    page.background.is_none().then_some(page.setting)
}

/// Never empty.
fn tasks<'a>(story: &'a Story, page: &'a Page) -> &'a [Phrase] {
    page.wording.tasks.as_ref().filter(|own| !own.is_empty()).unwrap_or(&story.tasks)
}

fn blanks(book: &Book, story: &Story, setting: Option<Setting>, cast_turn: usize) -> Values {
    let someone = book.cast.in_turn(cast_turn);
    (story.values.clone().with_any("here", setting.and_then(|setting| story.places.get(&setting))))
        .with_any("someone", someone.map(|member| &member.name))
        .with_any("someone_pronoun", someone.map(|member| member.pronoun))
}

fn with_task(values: Values, task: &str) -> Values {
    values.with("task", task).with("Task", capitalised(task))
}

/// One for each of `pages`. A short book has the start of every act. A long one has detours too,
/// but none from the setback to the line after the turn, nor in the finish.
fn beats(story: &Story, pages: usize) -> Vec<Beat<'_>> {
    let mut told = [0; 4];
    for _ in 0..pages.min(story.plot_length()) {
        let share = |act: usize| told[act] as f64 / story.acts[act].lines.len() as f64;
        let behind = (0..told.len()).min_by(|&a, &b| share(a).total_cmp(&share(b)));
        told[behind.unwrap_or_default()] += 1;
    }
    let acts = story.acts.iter().zip(told).enumerate();
    let plot = acts.flat_map(|(number, (act, told))| {
        let may_stray = move |i| number == JOURNEY || number == TURN && i > 0;
        act.lines[..told].iter().enumerate().map(move |(i, line)| (line, may_stray(i)))
    });
    let plot: Vec<_> = plot.collect();
    let gaps = plot.iter().filter(|(_, may_stray)| *may_stray).count();
    let (spare, bare) = (pages - plot.len(), pages.saturating_sub(story.capacity()));
    let mut spares =
        portions(bare, spare).map(|bare| if bare > 0 { Beat::TaskAlone } else { Beat::Detour });
    let (mut beats, mut in_gaps) = (Vec::new(), portions(spare, gaps));
    for (line, may_stray) in plot {
        beats.push(Beat::Plot(line));
        if may_stray {
            beats.extend(spares.by_ref().take(in_gaps.next().unwrap_or_default()));
        }
    }
    beats
}

/// `total` in `count` whole parts, as evenly spread as can be.
fn portions(total: usize, count: usize) -> impl Iterator<Item = usize> {
    let before = move |part: usize| (part * total + count / 2) / count;
    (0..count).map(move |part| before(part + 1) - before(part))
}
