//! The library's values in the page's two languages. Each pair is Chinese, then English.

use super::widgets::percent;
use crate::analysis::Link;
use crate::export::Language;
use crate::input::{InputError, MAX_FILE_BYTES, MAX_TEXT_BYTES, MAX_UNPACKED_BYTES, Place, Warning};
use crate::methods::coreference::Basis;
use crate::methods::coreference::paper::PairFeatures;
use crate::methods::definitions::Reason;
use crate::methods::definitions::labels::LabelError;
use crate::wiki::IndexError;
use crate::work::project::ProjectError;
use crate::work::termbase::{MAX_RECORDS, TermbaseError};
use crate::workspace::{Failure, Part};

pub type Pair = [&'static str; 2];

pub const TERM_METHODS: [Pair; 6] = [
    ["学习排序（默认）", "Learned (default)"],
    ["关联规则", "Association rules"],
    ["互信息", "Mutual information"],
    ["词性模式", "Justeson and Katz"],
    ["C-value", "C-value"],
    ["NC-value", "NC-value"],
];
pub const COMBINES: [Pair; 5] = [
    ["最大值", "Maximum"],
    ["最小值", "Minimum"],
    ["算术平均", "Mean"],
    ["几何平均", "Geometric mean"],
    ["中位数", "Median"],
];
pub const KINDS: [Pair; 6] = [
    ["人", "person"],
    ["地点", "place"],
    ["机构", "organisation"],
    ["时间", "time"],
    ["代词", "pronoun"],
    ["普通名词", "general noun"],
];
/// The columns of the coreference tree.
pub const PAIR_FEATURES: [Pair; 7] = [
    ["先行语类型", "Antecedent type"],
    ["照应语类型", "Anaphor type"],
    ["性别一致", "Same gender"],
    ["单复数一致", "Same number"],
    ["相隔句数", "Sentences apart"],
    ["相同或缩略", "Same or abbreviated"],
    ["类型相容", "Types agree"],
];
pub const PARTS: [Pair; 7] = [
    ["分析引擎", "Analysis engine"],
    ["PDF 读取器", "PDF reader"],
    ["英文模型和词典", "English models and dictionary"],
    ["Excel 导出", "Excel writer"],
    ["精读模型", "Close-reading model"],
    ["维基百科索引", "Wikipedia index"],
    ["导出和查词工具", "The tools that export and relate"],
];

/// What could not be read of a file.
pub fn warning(warning: &Warning, language: Language) -> String {
    let chinese = match warning {
        Warning::Scanned(pages) => format!("第 {pages} 页是扫描图像，没有文字，未被分析。请先做文字识别（OCR）"),
        Warning::Garbled(pages) => format!("第 {pages} 页的字体没有标明对应哪些字符，文字有缺失。请做文字识别（OCR）"),
        Warning::Truncated(page) => format!("文件不完整，文字只到第 {page} 页。请重新下载"),
    };
    language.pick(chinese, warning.to_string())
}

fn input_in_chinese(error: &InputError) -> String {
    match error {
        InputError::Empty => "里面没有文字。请换一个文件，或直接粘贴文本".to_owned(),
        InputError::FileTooLarge => format!("文件超过 {} MB，请拆成几个较小的文件", MAX_FILE_BYTES >> 20),
        InputError::TooMuchText => format!("文本超过 {} MB，请分几次分析", MAX_TEXT_BYTES >> 20),
        InputError::UnpacksTooLarge => format!("解压后超过 {} MB，请拆分，或另存为纯文本", MAX_UNPACKED_BYTES >> 20),
        InputError::Picture => "这是一张图片。请先用文字识别（OCR）软件把它转成文字".to_owned(),
        InputError::Scanned => "这是扫描版 PDF，只有页面图像而没有文字。请先做文字识别（OCR）".to_owned(),
        InputError::UnmappedFonts => "其中的字体没有标明对应哪些字符。请做文字识别（OCR），或改用原始文档".to_owned(),
        InputError::Encrypted => "文件设有密码或版权保护（DRM）。请另存一份不带保护的副本".to_owned(),
        InputError::OldOffice => {
            "这是旧版 Office 文件（.doc、.ppt、.rtf），或设有密码。请另存为不带密码的 .docx 或 .pptx".to_owned()
        }
        InputError::Wps => "这是 WPS 自有格式的文件。请在 WPS 中另存为 .docx 或 .pptx".to_owned(),
        InputError::Caj => "这是知网的 CAJ 文件。请改为下载 PDF，或在 CAJViewer 中打印成 PDF".to_owned(),
        InputError::Embedded => "文字在内嵌的文档里。请用 Word 打开后重新保存".to_owned(),
        InputError::OtherArchive => {
            "这是压缩包、电子表格或 OpenDocument 文件。请先解压，或另存为 .docx 或文本".to_owned()
        }
        InputError::Encoding => "文件中有损坏的字节，或编码不是 UTF-8、GB18030、Big5。请重新保存为 UTF-8".to_owned(),
        InputError::Damaged(cause) => format!("文件已损坏（{cause}）。请重新保存或下载"),
        InputError::Binary => {
            "这是二进制文件，或没有字节顺序标记的 UTF-16。请另存为 UTF-8 文本、.docx 或 PDF".to_owned()
        }
    }
}

/// A whole message. `subject` is the name of the file at fault, if any.
fn failure(subject: &str, failure: &Failure) -> [String; 2] {
    let [chinese, mut english] = match failure {
        Failure::Input(error) => [input_in_chinese(error), error.to_string()],
        Failure::Termbase(TermbaseError::Input(error)) => [input_in_chinese(error), error.to_string()],
        Failure::Termbase(error @ TermbaseError::TooLarge) => {
            [format!("术语超过 {MAX_RECORDS} 条，请拆分"), error.to_string()]
        }
        Failure::Termbase(error) => ["里面没有找到术语".to_owned(), error.to_string()],
        Failure::Labels(error @ LabelError::Malformed { line, problem }) => {
            [format!("第 {line} 行有误（{problem}）。每行应是含 text 和 definition 的 JSON 对象"), error.to_string()]
        }
        Failure::Labels(error @ LabelError::OneSided) => {
            ["标注里至少要有一句是定义、一句不是".to_owned(), error.to_string()]
        }
        Failure::Project(error @ ProjectError::NotAProject) => {
            ["这不是 Shuyu 的项目文件".to_owned(), error.to_string()]
        }
        Failure::Project(error @ ProjectError::Newer(_)) => {
            ["它由更新版本的 Shuyu 保存，请更新后再打开".to_owned(), error.to_string()]
        }
        Failure::Project(error @ ProjectError::Damaged(cause)) => {
            [format!("项目文件已损坏（{cause}）"), error.to_string()]
        }
        Failure::Index(IndexError::Unavailable { cause, .. }) => [
            format!("取不到维基百科索引（{cause}），相关术语暂不可用。其余功能不受影响"),
            format!("the Wikipedia index cannot be reached ({cause}), so related terms are missing. All else works"),
        ],
        Failure::Index(error @ IndexError::Corrupt { file }) => {
            [format!("索引文件 {file} 已损坏，或属于另一个版本的索引"), error.to_string()]
        }
        Failure::Index(error @ IndexError::Version { found }) => {
            [format!("索引的格式版本是 {found}，本版程序无法读取"), error.to_string()]
        }
        Failure::NotLoaded(part) => {
            let [chinese, english] = PARTS[*part as usize];
            let hint = if matches!(part, Part::Engine | Part::Tools) {
                ""
            } else {
                ", and this part is not stored for offline use"
            };
            [
                format!("无法加载{chinese}：网络不通而这一部分尚未存到本机，或者网站刚刚更新。请联网后重试或刷新页面"),
                format!(
                    "{english} could not be loaded. Either the site has just been updated, or there is no network{hint}. Retry or reload when online"
                ),
            ]
        }
        Failure::Crashed(cause) => [
            format!("分析引擎意外停止（{cause}）。你的工作没有丢失"),
            format!("the engine stopped ({cause}). None of your work is lost"),
        ],
        Failure::Cancelled => [
            "分析已取消，术语表还没有按新设置更新",
            "the analysis was cancelled, so the glossary is behind its settings",
        ]
        .map(str::to_owned),
        Failure::Storage(cause) => [
            format!("浏览器的存储空间已满或被禁用，无法保存（{cause}）"),
            format!("the browser's storage is full or blocked, so nothing can be saved in it ({cause})"),
        ],
    };
    if subject.is_empty() {
        if let Some(initial) = english.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        return [chinese + "。", english + "."];
    }
    [format!("{subject}：{chinese}。"), format!("{subject}: {english}.")]
}

impl Language {
    pub(super) fn t(&self, chinese: &'static str, english: &'static str) -> &'static str {
        self.pick(chinese, english)
    }

    pub(super) fn say(&self, pair: Pair) -> &'static str {
        pair[*self as usize]
    }

    pub(super) fn say_all(&self, pairs: &[Pair]) -> Vec<&'static str> {
        pairs.iter().map(|&pair| self.say(pair)).collect()
    }

    /// Puts each value in turn where the sentence has `{}`.
    pub(super) fn fill(&self, pair: Pair, values: &[&dyn std::fmt::Display]) -> String {
        let mut values = values.iter().map(ToString::to_string);
        let with_value = |part: &str| {
            part.strip_suffix("{}")
                .map_or(part.to_owned(), |before| before.to_owned() + &values.next().unwrap_or_default())
        };
        self.say(pair).split_inclusive("{}").map(with_value).collect()
    }

    pub(super) fn failure(&self, subject: &str, why: &Failure) -> String {
        let [chinese, english] = failure(subject, why);
        self.pick(chinese, english)
    }

    pub(super) fn place(&self, place: &Place) -> String {
        place.page.map_or(place.file.clone(), |page| self.fill(["{} 第 {} 页", "{}, p. {}"], &[&place.file, &page]))
    }

    pub(super) fn reason(&self, reason: &Reason) -> String {
        match reason {
            Reason::Wording(words) => self.fill(["措辞：{}", "wording: {}"], &[&words.join("、")]),
            Reason::Votes { ayes, trees } => {
                self.fill(["{} 棵树中有 {} 棵赞成", "of {} trees, {} vote for it"], &[trees, ayes])
            }
            Reason::TermOpens => self.t("术语在句首", "the term leads").to_owned(),
            Reason::FirstMention => self.t("首次出现", "first mention").to_owned(),
            Reason::Gloss => self.t("括注了外文", "has a gloss").to_owned(),
            Reason::WikipediaTitle => self.t("是维基百科条目名", "a Wikipedia title").to_owned(),
            Reason::Emphasis => self.t("术语有强调格式", "the term is emphasised").to_owned(),
            Reason::Heading => self.t("与标题相同", "matches the heading").to_owned(),
            Reason::Headword => self.t("排在词条之下", "under its headword").to_owned(),
            Reason::LeadsList => self.t("引出列表", "leads in a list").to_owned(),
        }
    }

    pub(super) fn yes_or_no(&self, value: Option<bool>) -> String {
        self.say(value.map_or(["未知", "unknown"], |yes| if yes { ["是", "yes"] } else { ["否", "no"] })).to_owned()
    }

    pub(super) fn pair_features(&self, features: &PairFeatures) -> Vec<(&'static str, String)> {
        let [first, second] = features.kinds.map(|kind| self.say(KINDS[kind as usize]).to_owned());
        let [gender, number, abbreviation, agreement] =
            [features.gender, features.number, Some(features.abbreviation), Some(features.agreement)]
                .map(|value| self.yes_or_no(value));
        self.say_all(&PAIR_FEATURES)
            .into_iter()
            .zip([first, second, gender, number, features.distance.to_string(), abbreviation, agreement])
            .collect()
    }

    pub(super) fn basis(&self, link: &Link) -> String {
        match link.basis {
            Basis::Model => self.fill(["把握 {}", "{} sure"], &[&percent(link.score)]),
            Basis::Declared => self.t("原文声明的别名", "the text declares this name").to_owned(),
            Basis::Speaker => self.t("引语的说话人", "the speaker of the quotation").to_owned(),
        }
    }
}
