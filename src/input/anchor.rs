//! A place in a corpus, named so that it is found again once the files are revised, renamed or reordered.

use serde::{Deserialize, Serialize};

use super::Corpus;
use super::corpus::File;

/// A place is known by no more of the line that starts there.
const MOST_CHARACTERS: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    file: String,
    words: String,
    /// How often the files of that name have these words before.
    repeats: usize,
    /// Such a place outlasts a change of its words.
    opens_file: bool,
}

impl Corpus {
    fn places_of<'a>(&'a self, words: &'a str, is_searched: impl Fn(&File) -> bool + 'a) -> impl Iterator<Item = u32> {
        self.files().iter().filter(move |file| is_searched(file)).flat_map(move |file| {
            // Fewer words are all the rest of their line, and are not to be found inside a longer one.
            let (text, is_cut) = (file.span.of(&self.text), words.trim_start().chars().count() >= MOST_CHARACTERS);
            let ends_alike =
                move |at: usize| is_cut || text[at + words.len()..].chars().next().is_none_or(|c| "\n\r".contains(c));
            let places = text.match_indices(words).filter(move |&(at, _)| ends_alike(at));
            places.map(|(at, _)| file.span.start + at as u32)
        })
    }

    pub fn anchor(&self, offset: u32) -> Anchor {
        let Some(file) = self.file_at(offset) else {
            return Anchor { file: String::new(), words: String::new(), repeats: 0, opens_file: true };
        };
        let rest = self.text.get(offset as usize..file.span.end as usize).unwrap_or_default();
        let blank = rest.len() - rest.trim_start().len();
        let line = rest[blank..].chars().take(MOST_CHARACTERS).take_while(|c| !"\n\r".contains(*c));
        let words = rest[..blank].to_owned() + &String::from_iter(line);
        let repeats = self.places_of(&words, |other| other.name == file.name).take_while(|&at| at < offset).count();
        Anchor { file: file.name.clone(), words, repeats, opens_file: offset == file.span.start }
    }

    /// `None` if the place has left the text.
    pub fn offset_of(&self, Anchor { file, words, repeats, opens_file }: &Anchor) -> Option<u32> {
        let mut namesakes = self.files().iter().filter(|other| other.name == *file);
        match (namesakes.next(), namesakes.next()) {
            (Some(only), None) if *opens_file => Some(only.span.start),
            (Some(_), _) => self.places_of(words, |other| other.name == *file).take(repeats + 1).last(),
            (None, _) if *opens_file => {
                self.places_of(words, |_| true).find(|&at| self.file_at(at).is_some_and(|file| file.span.start == at))
            }
            (None, _) => self.places_of(words, |_| true).take(repeats + 1).last(),
        }
    }
}
