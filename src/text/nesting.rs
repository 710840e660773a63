//! How deep an item is, by the style of its number: （一） stands under 一、, and 1. under that, with no indent to say so.

use super::label::is_numeral;

/// Lists go no deeper. A text that seems to is numbered carelessly.
const MOST_LEVELS: usize = 6;

/// What the labels of one list have in common.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// The file's format says that it is an item.
    Given,
    Bullet(char),
    /// With the first of its numerals, and whether brackets stand before and after that.
    Numbered {
        first: char,
        is_opened: bool,
        is_closed: bool,
    },
}

/// The first of the numerals that this one is among.
fn first_numeral(numeral: char) -> Option<char> {
    match numeral {
        '①'..='⑳' => Some('①'),
        '⑴'..='⒇' => Some('⑴'),
        '⒈'..='⒛' => Some('⒈'),
        '㈠'..='㈩' => Some('㈠'),
        '0'..='9' => Some('1'),
        '０'..='９' => Some('１'),
        'a'..='z' => Some('a'),
        'A'..='Z' => Some('A'),
        _ => is_numeral(numeral).then_some('一'),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Marker {
    style: Style,
    /// `None` if it has no number.
    is_first: Option<bool>,
}

impl Marker {
    pub const GIVEN: Self = Self { style: Style::Given, is_first: None };

    /// Of a bullet or a number as it is typed: •, 三、, （2）.
    pub fn typed(label: &str) -> Self {
        let numerals: Vec<char> = label.chars().filter(|&c| first_numeral(c).is_some()).collect();
        let Some(first) = numerals.first().copied().and_then(first_numeral) else {
            return Self { style: Style::Bullet(label.chars().next().unwrap_or_default()), is_first: None };
        };
        let (is_opened, is_closed) = (label.starts_with(['(', '（']), label.ends_with([')', '）']));
        Self { style: Style::Numbered { first, is_opened, is_closed }, is_first: Some(numerals == [first]) }
    }
}

/// The lists that the next item may belong to, outermost first.
#[derive(Default)]
pub(super) struct Nesting {
    open: Vec<Style>,
    is_after_item: bool,
}

impl Nesting {
    /// Of the next item, from 0.
    pub fn depth(&mut self, Marker { style, is_first }: Marker) -> u8 {
        let starts_inner_list = is_first == Some(true) && self.is_after_item && self.open.last() != Some(&style);
        match self.open.iter().rposition(|&open| open == style) {
            Some(level) if !starts_inner_list => self.open.truncate(level),
            // It goes on with a list that began before all the open ones.
            None if is_first == Some(false) => self.open.clear(),
            _ => self.open.truncate(MOST_LEVELS - 1),
        }
        self.open.push(style);
        self.is_after_item = true;
        self.open.len() as u8 - 1
    }

    /// A list goes on after a paragraph.
    pub fn pass_paragraph(&mut self) {
        self.is_after_item = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// ¶ stands for a paragraph.
    fn depths(labels: &str) -> Vec<u8> {
        let (mut nesting, mut depths) = (Nesting::default(), Vec::new());
        for label in labels.split(' ') {
            match label {
                "¶" => nesting.pass_paragraph(),
                _ => depths.push(nesting.depth(Marker::typed(label))),
            }
        }
        depths
    }

    #[test]
    fn a_new_style_goes_one_level_down_and_an_old_one_comes_back() {
        assert_eq!(depths("一、 （一） 1. 2. ① (二) • • 二、 十一、"), [0, 1, 2, 2, 3, 1, 2, 2, 0, 0]);
        assert_eq!(depths("1. (1) 1) 2) (2) 2."), [0, 1, 2, 2, 1, 0]);
    }

    #[test]
    fn a_list_goes_on_after_a_paragraph_or_starts_again_at_its_own_level() {
        assert_eq!(depths("一、 ¶ （一） （二） ¶ 二、 1. ¶ 一、"), [0, 1, 1, 0, 1, 0]);
    }

    #[test]
    fn a_first_number_straight_after_another_style_is_under_that() {
        assert_eq!(depths("1. 2. ¶ 一、 1. 2. 二、"), [0, 0, 1, 2, 2, 1]);
    }

    #[test]
    fn a_text_that_starts_inside_a_list_comes_out_to_the_top() {
        assert_eq!(depths("（三） 1. 五、 （一）"), [0, 1, 0, 1]);
    }

    #[test]
    fn careless_numbers_do_not_nest_without_end() {
        assert_eq!(depths(&["1. (1)"; 200].join(" ")).into_iter().max(), Some(MOST_LEVELS as u8 - 1));
    }
}
