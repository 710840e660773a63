//! Classes of the words that definitions are built from. A word that the labelled text seldom has then shares in
//! what the models learn of its fellows. The models decide what each class is worth.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::text::Document;
use crate::text::cues::{NAMING, RENAMING, SO_CALLED};

const MEANING: &str = "是指 指 指的是 系指 意指 是说 泛指 特指 专指 意为 意即 意思 含义 涵义 释义 定义 界定";
/// The classes that follow meaning and the three of naming.
const OTHERS: [&str; 9] = [
    // Being.
    "是 就是 为 即 即是 便是 乃 乃是 系 则是 等于 也就是",
    "视为 看作 看做 看成 视作 当作 理解 认定",
    // Composition.
    "组成 构成 合成 组合 结合 形成 而成 制成",
    "包括 包含 含有 涵盖",
    // Purpose and function.
    "用于 用来 用以 旨在 用作 负责 目的 作用 功能 用途 借以 以便",
    "表示 描述 反映 衡量 度量 刻画 表征 代表 意味着 研究 探讨 量度 量化 表达 体现",
    // The kinds of thing that a term is said to be.
    "过程 现象 方法 方式 技术 装置 设备 系统 学科 科学 状态 行为 程度 能力 性质 结构 物质 单位 工具 仪器 理论 模型 机制 制度 活动 \
     关系 疾病 指标 集合 比值 比率 之比 差额 区域 部分 分支 手段 程序 算法 形式 效应 反应 器官 机构 总和 概念 术语",
    "一种 一类 一门 一个 一项 一套 一组 某种",
    // Marks of an opinion, a duty, an example or a history.
    "应当 应 必须 不得 须 重要 最 之一 常用 常见 著名 非常 很 例如 比如 曾 最早 首次 后来 但是 然而 因为 因此 所以 不是",
];

pub(super) const COUNT: usize = 4 + OTHERS.len();

/// From 1; 0 for a word of no class.
pub fn class(word: &str) -> u8 {
    static BY_WORD: LazyLock<FxHashMap<&str, u8>> = LazyLock::new(|| {
        let listed = |words: &'static str| words.split_whitespace().collect::<Vec<_>>();
        let linking = [listed(MEANING), NAMING.to_vec(), SO_CALLED.to_vec(), RENAMING.to_vec()];
        let classes = (1..).zip(linking.into_iter().chain(OTHERS.map(listed)));
        classes.flat_map(|(class, words)| words.into_iter().map(move |word| (word, class))).collect()
    });
    BY_WORD.get(word).copied().unwrap_or(0)
}

/// By word of a document.
pub fn classes(doc: &Document) -> Vec<u8> {
    doc.words.iter().map(|word| class(&word.text)).collect()
}

/// Whether words of this class join a term to its definition, and so are never inside one.
pub fn is_link(class: u8) -> bool {
    (1..=4).contains(&class)
}
