//! The book's cast as entries: a name for the answer, and a picture for its clue.

use super::own;
use super::pool::{self, Candidate, PictureClue, Role};
use crate::art::Origin;
use crate::model::{Member, Phrase, Pronoun};
use crate::puzzle::{BookContext, Context};
use crate::toolkit::lexicon::Lexicon;
use crate::toolkit::names::{self, is_cast};

/// Those whose turn it is. A name that cannot be spelt into squares sits out.
pub fn in_turn(context: &Context) -> Vec<Candidate> {
    let (book, members) = (context.book, &context.book.cast.members);
    names::in_turn(members.iter().filter_map(|member| entry(member, book)).collect(), context)
}

/// For one of the spec's own words that is a member's name.
pub fn named(letters: &[char], book: &BookContext) -> Option<Candidate> {
    let mut all = book.cast.members.iter().filter_map(|member| entry(member, book));
    Some(Candidate { role: Role::Required, ..all.find(|entry| entry.letters == letters)? })
}

/// The library picture that stands for the child, and the pronoun that goes with it.
pub fn child(book: &BookContext) -> (Pronoun, &'static str) {
    let has_pronoun = |phrase: &Phrase| phrase.blanks().any(|blank| blank == "pronoun");
    // A user's own hint may show the plain picture.
    let may_vary =
        book.words.sentences.get("crossword_name_hint").into_iter().flatten().all(has_pronoun);
    names::child(if may_vary { book.pronoun } else { Pronoun::They }, book)
}

/// Less the words whose pictures stand for somebody's name in this book.
pub fn without_doubles(mut words: Vec<Candidate>, book: &BookContext) -> Vec<Candidate> {
    let (_, child) = child(book);
    let is_taken = |picture: &PictureClue| picture.name == child || is_cast(&picture.name, book);
    words.retain(|word| !word.picture.as_ref().is_some_and(is_taken));
    words
}

fn entry(member: &Member, book: &BookContext) -> Option<Candidate> {
    let written = |member: &Member| names::written(&member.name, book);
    let spelt = |member: &Member| own::letters(&written(member), book).ok();
    let (letters, picture) = (spelt(member)?, &member.picture);
    // A child may write what the picture shows, or the name of anyone else who looks the same.
    let lexicon = Lexicon::of(&book.words.code).filter(|_| picture.origin == Origin::Library);
    let as_noun = lexicon.and_then(|lexicon| {
        Some(pool::rivals(lexicon, lexicon.of_picture(&picture.name)?, &letters))
    });
    let doubles = book.cast.members.iter().filter(|other| other.looks_like(picture));
    let doubles = doubles.filter_map(spelt).filter(|other| *other != letters);
    Some(Candidate {
        is_cast: true,
        rivals: as_noun.into_iter().flatten().chain(doubles).collect(),
        picture: Some(PictureClue { name: picture.name.clone(), own: Some(picture.clone()) }),
        ..Candidate::new(&written(member), letters, Role::Name)
    })
}
