//! Chooses what a page says: its own title and story, or else the language's.

use super::keys::PageOptions;
use crate::model::{Phrase, Wording};
use crate::options::{Given, Table};
use crate::puzzle::{BookContext, Content, Context, Kind};

/// Where a kind's `maze_story` is a sentence, its `maze_task` is a clause for the book's story.
pub const TASK: &str = "_task";

pub struct OwnWords {
    title: Option<Phrase>,
    story: Option<Phrase>,
}

impl OwnWords {
    /// They may use the blanks of the page's content or of any stand-in. If there is none, for a
    /// mistake in the options, any blank that the kind may have is let pass.
    pub fn read(
        options: &PageOptions,
        contents: &[Content],
        context: &Context,
        table: &Table,
    ) -> Self {
        let Context { book, kind, .. } = context;
        let any = || [&book.values().blanks(), kind.page_blanks, kind.puzzle_blanks].concat();
        let fullest = contents.iter().map(|content| blanks(content, kind)).max_by_key(Vec::len);
        let known = fullest.unwrap_or_else(any);
        let read = |text: &Option<Given<String>>| {
            table.check(text.as_ref()?.phrase(&known, &book.template.text_face))
        };
        Self { title: read(&options.title), story: read(&options.story) }
    }

    /// Whether `content` fills every blank.
    pub fn suits(&self, content: &Content, kind: &Kind) -> bool {
        let mut used = self.title.iter().chain(&self.story).flat_map(Phrase::blanks);
        used.all(|blank| blanks(content, kind).contains(&blank))
    }

    pub fn wording(&self, content: &Content, context: &Context) -> Wording {
        let (words, known) = (context.book.words, blanks(content, context.kind));
        let usual = |key: &str| words.choose(key, &known, content.variety);
        let of_subject = content.subject.as_ref().and_then(|subject| words.titles.get(subject));
        let is_whole = |title: &&Phrase| title.blanks().all(|blank| known.contains(&blank));
        let title = self.title.as_ref().or(of_subject.filter(is_whole));
        let is_narrated = context.book.narrated && self.story.is_none();
        let story =
            self.story.clone().or_else(|| content.story.map(usual)).filter(|_| !is_narrated);
        let task = content.story.map(task_key).unwrap_or_default();
        let rules = content.rules.iter().map(|key| usual(key)).filter(|rule| !self.tells(rule));
        Wording {
            subject: content.subject.clone(),
            title: title.cloned().unwrap_or_else(|| usual(content.title)),
            sentences: story.into_iter().chain(rules).collect(),
            tasks: is_narrated
                .then(|| words.wordings(&task, &known).into_iter().cloned().collect()),
            values: content.values.clone(),
        }
    }

    /// A story that names what a rule names has told it in its own way.
    fn tells(&self, rule: &Phrase) -> bool {
        let mut named = rule.blanks().filter(|blank| !["name", "age"].contains(blank)).peekable();
        let is_told = |blank| self.story.iter().flat_map(Phrase::blanks).any(|own| own == blank);
        named.peek().is_some() && named.all(is_told)
    }
}

/// A user's text with the book's blanks filled. `None` if it is absent, empty or wrong.
pub fn filled(text: Option<&Given<String>>, book: &BookContext, table: &Table) -> Option<String> {
    let values = book.values();
    let phrase = table.check(text?.phrase(&values.blanks(), &book.template.text_face))?;
    Some(book.words.fill(&phrase, &values)).filter(|text| !text.is_empty())
}

fn task_key(story_key: &str) -> String {
    story_key.replace("_story", TASK)
}

fn blanks(content: &Content, kind: &Kind) -> Vec<&'static str> {
    [&content.values.blanks(), kind.puzzle_blanks].concat()
}
