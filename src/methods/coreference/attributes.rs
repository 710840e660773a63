//! The type, gender and number of a mention, from closed lists of words.

use serde::{Deserialize, Serialize};

use crate::text::{Document, Tag, Tokens};

/// How a mention refers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    Noun,
    /// 该公司, 这种方法
    Pointer,
    /// 他, 她
    Human,
    /// 它
    Thing,
    /// 其, 之
    Possessive,
    Reflexive,
    First,
    Second,
    /// A bare 这, 那 or 此, and the like.
    Demonstrative,
}

impl Form {
    /// Whether such a subject may stand for the term that its sentence defines: 它, 其, 这种方法.
    pub fn may_stand_for_term(self) -> bool {
        matches!(self, Self::Pointer | Self::Thing | Self::Possessive | Self::Demonstrative)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Person,
    Place,
    Organisation,
    Time,
    Pronoun,
    General,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gender {
    Male,
    Female,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Number {
    Singular,
    Plural,
}

const MALE: &[&str] = &[
    "父亲", "爸爸", "儿子", "哥", "弟", "兄", "丈夫", "先生", "叔", "伯父", "祖父", "爷", "国王", "皇帝", "王子",
    "男孩", "男子",
];
const FEMALE: &[&str] = &[
    "母亲", "妈妈", "女儿", "姐", "妹", "妻子", "女士", "夫人", "太太", "姨", "祖母", "奶奶", "女王", "皇后", "公主",
    "女孩", "女子",
];
const GROUPS: &[&str] =
    &["们", "夫妇", "夫妻", "父母", "兄弟", "姐妹", "双方", "各方", "两人", "二人", "两者", "二者", "群众"];
const PERSON_ENDINGS: &[char] = &['人', '者', '员', '师', '家', '生', '民', '官'];
const ORGANISATION_ENDINGS: &[&str] =
    &["公司", "大学", "学院", "政府", "组织", "机构", "集团", "银行", "法院", "企业", "会", "局", "党", "队"];
const PLACE_ENDINGS: &[char] = &['国', '省', '市', '县', '州', '镇', '村', '岛', '河', '湖', '山'];

pub(super) fn pronoun(word: &str) -> Option<Form> {
    Some(match word {
        "他" | "她" | "他们" | "她们" => Form::Human,
        "它" | "它们" => Form::Thing,
        "其" | "之" => Form::Possessive,
        "自己" | "自身" | "本身" | "本人" | "各自" => Form::Reflexive,
        "我" | "我们" => Form::First,
        "你" | "您" | "你们" => Form::Second,
        "这" | "那" | "此" | "这里" | "那里" | "此地" | "当地" | "两者" | "二者" | "前者" | "后者" | "两人"
        | "这些" | "这是" => Form::Demonstrative,
        _ => return None,
    })
}

/// Whether a word opens a pointer phrase, or is one by itself.
#[inline]
pub(super) fn points(word: &str) -> bool {
    let own = matches!(word, "本" | "上述" | "本法" | "本书" | "本文" | "本节" | "本章" | "本片");
    own || (word.starts_with(['该', '这', '那', '此'])
        && !matches!(word, "此外" | "那么" | "这样" | "这么" | "此时" | "此后" | "这时"))
}

/// Whether a word may open a mention that stands for a term.
pub(super) fn may_stand_for_term(word: &str) -> bool {
    points(word) || pronoun(word).is_some_and(Form::may_stand_for_term)
}

pub(super) fn form(doc: &Document, tokens: &Tokens) -> Form {
    let first = doc.text_at(tokens.start);
    pronoun(first).filter(|_| tokens.len() == 1).unwrap_or(if points(first) { Form::Pointer } else { Form::Noun })
}

/// `names` are the name model's chances of a person, a place and an organisation.
pub(super) fn kind(doc: &Document, tokens: &Tokens, form: Form, names: [f32; 3]) -> Kind {
    let text = doc.folded(tokens.clone());
    let named = [Kind::Person, Kind::Place, Kind::Organisation].into_iter().zip(names).find(|name| name.1 > 0.35);
    let dated =
        doc.tokens[tokens.start].tag == Tag::Number && (text.contains(['年', '月', '日']) || text.contains("世纪"));
    match named {
        _ if !matches!(form, Form::Noun | Form::Pointer) => Kind::Pronoun,
        _ if dated || doc.tokens[tokens.end - 1].tag == Tag::Time => Kind::Time,
        Some((kind, _)) => kind,
        _ if text.ends_with("国家") || text.ends_with(PLACE_ENDINGS) => Kind::Place,
        _ if text.trim_end_matches('们').ends_with(PERSON_ENDINGS) || gender_of(text).is_some() => Kind::Person,
        _ if ORGANISATION_ENDINGS.iter().any(|ending| text.ends_with(ending)) => Kind::Organisation,
        _ => Kind::General,
    }
}

fn gender_of(text: &str) -> Option<Gender> {
    let ends = |words: &[&str]| words.iter().any(|word| text.ends_with(word));
    match text {
        "他" => Some(Gender::Male),
        "她" | "她们" => Some(Gender::Female),
        _ if ends(FEMALE) => Some(Gender::Female),
        _ => ends(MALE).then_some(Gender::Male),
    }
}

/// From the mention itself, or for a name from the title or kinship word beside it.
pub(super) fn gender(doc: &Document, tokens: &Tokens, kind: Kind) -> Option<Gender> {
    let beside = [tokens.end, tokens.start.wrapping_sub(1)]
        .into_iter()
        .filter(|&at| kind == Kind::Person && at < doc.tokens.len());
    let titles = beside.filter(|&at| doc.word(at).chars > 1).map(|at| doc.text_at(at));
    [doc.folded(tokens.clone())].into_iter().chain(titles).find_map(gender_of)
}

pub(super) fn number(doc: &Document, tokens: &Tokens, form: Form, kind: Kind) -> Option<Number> {
    let text = doc.folded(tokens.clone());
    let joined = tokens.len() > 2 && tokens.clone().any(|at| matches!(doc.text_at(at), "和" | "与" | "及"));
    let counted = tokens.start > 0 && doc.text_at(tokens.start - 1).ends_with(['群', '批', '伙', '些']);
    let several = form != Form::Noun && doc.text_at(tokens.start).contains(['些', '两', '几', '群', '批']);
    if joined || counted || several || GROUPS.iter().any(|group| text.ends_with(group)) {
        return Some(Number::Plural);
    }
    let one = match form {
        Form::Human | Form::Thing | Form::First | Form::Second => true,
        Form::Pointer => text.starts_with(['该', '本']) || text.contains(['个', '位']),
        _ => kind == Kind::Person && !text.ends_with(PERSON_ENDINGS),
    };
    one.then_some(Number::Singular)
}
