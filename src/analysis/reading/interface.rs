//! What a reader's file says of its own inputs and outputs, and where each is among those of this release.

use serde::Deserialize;

use super::{MARKS, POINTERS, Piece, TRAITS};

/// The marks that the glossary cannot be judged without. A file may lack the others.
const NEEDED_MARKS: usize = 8;

#[derive(Deserialize)]
struct Declared {
    /// Each with the number of its values.
    traits: Vec<(String, u8)>,
    marks: Vec<String>,
    pointers: Vec<String>,
    longest: usize,
}

impl Declared {
    /// That of a file which declares none, as those of version 2 do.
    fn by_default() -> Self {
        Self {
            traits: TRAITS[..7].iter().map(|&name| (name.into(), 32)).collect(),
            marks: MARKS[..NEEDED_MARKS].iter().map(|&name| name.into()).collect(),
            pointers: Vec::new(),
            longest: 192,
        }
    }
}

pub(super) struct Interface {
    /// For each trait that the model takes: its place in a piece's, and the number of its values.
    traits: Vec<(usize, u8)>,
    /// For each mark and pointer of ours, its place in the model's output.
    pub marks: [Option<usize>; MARKS.len()],
    pub pointers: [Option<usize>; POINTERS.len()],
    /// The most pieces that it takes at once.
    pub longest: usize,
    pub takes_outline: bool,
}

impl Interface {
    pub fn new(json: Option<&str>) -> Result<Self, String> {
        let declared = json.map_or_else(|| Ok(Declared::by_default()), serde_json::from_str);
        let Declared { traits, marks, pointers, longest } = declared.map_err(|error| error.to_string())?;
        let placed = |(name, values): &(String, u8)| match TRAITS.iter().position(|known| known == name) {
            Some(place) => Ok((place, *values)),
            None => Err(format!("it needs the trait “{name}”, which this release does not have")),
        };
        let marks = MARKS.map(|name| marks.iter().position(|given| given == name));
        if let Some(lacking) = marks[..NEEDED_MARKS].iter().position(Option::is_none) {
            return Err(format!("it lacks the mark “{}”", MARKS[lacking]));
        }
        Ok(Self {
            takes_outline: traits.iter().any(|(name, _)| name == "outline"),
            traits: traits.iter().map(placed).collect::<Result<_, _>>()?,
            marks,
            pointers: POINTERS.map(|name| pointers.iter().position(|given| given == name)),
            longest,
        })
    }

    /// Each value of each trait has a number of its own.
    pub fn numbered_traits(&self, piece: &Piece) -> impl Iterator<Item = i32> {
        self.traits.iter().scan(0, |first, &(place, values)| {
            let value = i32::from(piece.traits[place].min(values.saturating_sub(1)));
            Some(std::mem::replace(first, *first + i32::from(values)) + value)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn declared(traits: &str, marks: &[&str]) -> Result<Interface, String> {
        Interface::new(Some(&format!(r#"{{"traits": {traits}, "marks": {marks:?}, "pointers": [], "longest": 9}}"#)))
    }

    #[test]
    fn traits_and_marks_go_by_their_names() {
        let mut marks = MARKS[..NEEDED_MARKS].to_vec();
        marks.reverse();
        let interface = declared(r#"[["role", 2], ["tag", 32]]"#, &marks).unwrap();
        let piece = Piece { text: "釉".into(), folded: None, sentence: 0, traits: [5, 0, 0, 2, 0, 0, 0, 0, 0, 0] };
        assert_eq!(interface.numbered_traits(&piece).collect::<Vec<_>>(), [1, 2 + 5]);
        assert_eq!((interface.marks[0], interface.marks[NEEDED_MARKS]), (Some(NEEDED_MARKS - 1), None));
    }

    #[test]
    fn what_does_not_fit_is_named() {
        assert!(declared(r#"[["colour", 2]]"#, &MARKS).err().unwrap().contains("colour"));
        assert!(declared("[]", &MARKS[1..]).err().unwrap().contains("begins"));
    }
}
