//! Classes of the words that definitions are built from. A word that the labelled text seldom has then shares in
//! what the models learn of its fellows. The models decide what each class is worth.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::text::Document;
use crate::text::cues::{NAMING, RENAMING, SO_CALLED};

/// Stored models know a class by its number, so none may be renumbered.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumCount)]
pub enum Cue {
    None = 0,
    Meaning = 1,
    Naming = 2,
    SoCalled = 3,
    Renaming = 4,
    Being = 5,
    Regarding = 6,
    Composition = 7,
    Inclusion = 8,
    Purpose = 9,
    Description = 10,
    /// The kinds of thing that a term is said to be.
    Genus = 11,
    OneOf = 12,
    /// Marks of an opinion, a duty, an example or a history.
    Opinion = 13,
}

const WORDS: [(Cue, &str); 10] = [
    (Cue::Meaning, "是指 指 指的是 系指 意指 是说 泛指 特指 专指 意为 意即 意思 含义 涵义 释义 定义 界定"),
    (Cue::Being, "是 就是 为 即 即是 便是 乃 乃是 系 则是 等于 也就是"),
    (Cue::Regarding, "视为 看作 看做 看成 视作 当作 理解 认定"),
    (Cue::Composition, "组成 构成 合成 组合 结合 形成 而成 制成"),
    (Cue::Inclusion, "包括 包含 含有 涵盖"),
    (Cue::Purpose, "用于 用来 用以 旨在 用作 负责 目的 作用 功能 用途 借以 以便"),
    (Cue::Description, "表示 描述 反映 衡量 度量 刻画 表征 代表 意味着 研究 探讨 量度 量化 表达 体现"),
    (
        Cue::Genus,
        "过程 现象 方法 方式 技术 装置 设备 系统 学科 科学 状态 行为 程度 能力 性质 结构 物质 单位 工具 仪器 理论 模型 机制 制度 活动 \
     关系 疾病 指标 集合 比值 比率 之比 差额 区域 部分 分支 手段 程序 算法 形式 效应 反应 器官 机构 总和 概念 术语",
    ),
    (Cue::OneOf, "一种 一类 一门 一个 一项 一套 一组 某种"),
    (
        Cue::Opinion,
        "应当 应 必须 不得 须 重要 最 之一 常用 常见 著名 非常 很 例如 比如 曾 最早 首次 后来 但是 然而 因为 因此 所以 不是",
    ),
];

impl Cue {
    pub fn of(word: &str) -> Self {
        static BY_WORD: LazyLock<FxHashMap<&str, Cue>> = LazyLock::new(|| {
            let mut by_word = FxHashMap::default();
            for (cue, words) in WORDS {
                by_word.extend(words.split_whitespace().map(|word| (word, cue)));
            }
            for (cue, words) in [(Cue::Naming, NAMING), (Cue::SoCalled, SO_CALLED), (Cue::Renaming, RENAMING)] {
                by_word.extend(words.iter().map(|&word| (word, cue)));
            }
            by_word
        });
        BY_WORD.get(word).copied().unwrap_or(Self::None)
    }

    /// That of each of a document's distinct words.
    pub fn of_words(doc: &Document) -> Vec<Self> {
        doc.words.iter().map(|word| Self::of(&word.text)).collect()
    }

    /// Whether such words join a term to its definition, and so are never inside one.
    pub fn is_link(self) -> bool {
        matches!(self, Self::Meaning | Self::Naming | Self::SoCalled | Self::Renaming)
    }
}
