//! The headings and labels of exported files.

catalogue! {
    OWN_WORDING: "自行撰写", "自行撰寫", "own wording";
    EDITED: "{}（已修改）", "{}（已修改）", "{} (edited)";
    GLOSSARY_OF_FILE: "{} 术语表", "{} 術語表", "{} glossary";
    OTHER_TERMS: "其他术语", "其他術語", "Other terms";
    KEY: "答案", "答案", "Key";
    SOURCE_LABEL: "出处：", "出處：", "Source: ";
    ALSO_LABEL: "又作：", "又作：", "Also: ";
    KIND_OF_LABEL: "属于：", "屬於：", "Kind of: ";
    PART_OF_LABEL: "所在整体：", "所在整體：", "Part of: ";
    SEE_ALSO_LABEL: "参见：", "參見：", "See also: ";
    CARDS: "记忆卡", "記憶卡", "Cards";
    QUIZ: "练习", "練習", "Quiz";
    ANSWER: "答案", "答案", "Answer";
    EACH_IN_ALL: "{}（每题 {} 分，共 {} 分）", "{}（每題 {} 分，共 {} 分）", "{} ({} each, {} in all)";
    TRUE: "对", "對", "True";
    FALSE: "错", "錯", "False";
    ANSWER_LABEL: "答案：", "答案：", "Answer: ";
    OCCURRENCE_COUNT: "次数", "次數", "Count";
    QUESTION_KIND: "题型", "題型", "Kind";
    QUESTION: "题干", "題幹", "Question";
    MARKS: "分值", "分值", "Marks";
    EXPLANATION: "解析", "解析", "Explanation";
    A: "选项A", "選項A", "A";
    B: "选项B", "選項B", "B";
    C: "选项C", "選項C", "C";
    D: "选项D", "選項D", "D";
    FURTHER_TERMS: "补充术语", "補充術語", "Further terms";
    INDEX: "索引", "索引", "Index";
    INDEX_OF: "{} 索引", "{} 索引", "{} index";
    INDEX_KEY:
        "按汉语拼音排序。粗体是给出定义的地方。",
        "按漢語拼音排序。粗體是給出定義的地方。",
        "By pinyin. The place that defines a term is in bold.";
    SEE: "见 {}", "見 {}", "see {}";
}
