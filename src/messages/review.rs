//! The list, the chosen entry and the marked text.

catalogue! {
    WITH_A_DEFINITION: "有定义", "有定義", "With a definition";
    WITH_NONE: "无定义", "無定義", "With none";
    NOT_IN_MY_TERMBASE: "术语库里没有的", "術語庫裡沒有的", "Not in my termbase";
    UNCHECKED: "未核对", "未核對", "Unchecked";
    TO_CHECK_AGAIN: "待复核", "待複核", "To check again";
    REJECTED: "已剔除", "已剔除", "Rejected";
    MORE_TERMS: "更多术语", "更多術語", "More terms";
    RANK: "重要程度", "重要程度", "Rank";
    BY_COUNT: "出现次数", "出現次數", "Count";
    PLACE_IN_TEXT: "出现先后", "出現先後", "Place in text";
    PINYIN: "拼音", "拼音", "Pinyin";
    IN_USE: "当前定义", "當前定義", "In use";
    USE_THIS_ONE: "用这一句", "用這一句", "Use this one";
    SCORE: "得分 {}", "得分 {}", "score {}";
    USE_THE_ORIGINAL: "改用原句", "改用原句", "Use the original";
    SHOW_IN_TEXT: "看原文", "看原文", "Show in text";
    FROM_MERGED_INTO_THIS: "来自并入的“{}”", "來自併入的「{}」", "From “{}”, merged into this";
    AS_ACCEPTED: "{}，已确认", "{}，已確認", "{}, accepted";
    ORIGIN_AND_SOURCE: "{} · 出处：{}", "{} · 出處：{}", "{} · Source: {}";
    NO_DEFINITION_FOUND:
        "原文里没有找到定义。可以自己写，或在原文中选中一句。",
        "原文裡沒有找到定義。可以自己寫，或在原文中選中一句。",
        "No definition was found. Write one, or select a sentence in the text.";
    REMOVE_VARIANT: "去掉“{}”", "去掉「{}」", "Remove “{}”";
    OTHER_NAMES: "又作：", "又作：", "Also:";
    ABSENT_WARNING:
        "现在的原文里没有这条术语。",
        "現在的原文裡沒有這條術語。",
        "The text as it now is does not have this term.";
    TO_CHECK_WARNING:
        "旧版项目没有保存你确认时的措辞，这里是现在分析得到的。核对后请再按“确认”。",
        "舊版專案沒有儲存你確認時的措辭，這裡是現在分析得到的。核對後請再按「確認」。",
        "The older project did not keep the wording that you accepted, so this is today's. Check it, and accept it again.";
    EARLIER_OCCURRENCES: "前几处", "前幾處", "Earlier occurrences";
    LATER_OCCURRENCES: "后几处", "後幾處", "Later occurrences";
    OCCURRENCES: "出现 {} 次", "出現 {} 次", "Occurrences: {}";
    OFFER_TO_MERGE: "“{}”是同一概念？并入本条", "「{}」是同一概念？併入本條", "Is “{}” the same? Merge it in";
    SPLIT_OFF: "拆出“{}”", "拆出「{}」", "Split off “{}”";
    MERGE_INTO_ANOTHER_TERM: "并入另一条术语", "併入另一條術語", "Merge into another term";
    MERGE: "并入", "併入", "Merge";
    ENTRY: "术语详情", "術語詳情", "Entry";
    SEVERAL_RENDERINGS:
        "译文不统一：除了 {}，也译作 {}。",
        "譯文不統一：除了 {}，也譯作 {}。",
        "The translation has more than one rendering: {}, and also {}.";
    NO_SUGGESTION: "词典里没有。", "詞典裡沒有。", "The dictionaries do not have it.";
    SUGGESTIONS:
        "词典的建议，点选后才采用：",
        "詞典的建議，點選後才採用：",
        "Suggested by the dictionaries, and used only if you pick one:";
    SUGGEST_ENGLISH: "查词典找英文", "查詞典找英文", "Suggest English";
    IS_A_KIND_OF: "属于", "屬於", "Is a kind of";
    IS_PART_OF: "所在整体", "所在整體", "Is part of";
    KINDS: "种类", "種類", "Kinds";
    PARTS: "组成部分", "組成部分", "Parts";
    UNLINK: "去掉与“{}”的关系", "去掉與「{}」的關係", "Unlink “{}”";
    RELATION: "关系", "關係", "Relation";
    LINK_TO_A_TERM: "添加相关的术语", "新增相關的術語", "Link to a term";
    LINK: "添加", "新增", "Link";
    NOT_IN_THE_TEXT: "原文中没有", "原文中沒有", "not in the text";
    TO_CHECK: "待复核", "待複核", "to check";
    TWO_RENDERINGS: "译法不一", "譯法不一", "two renderings";
    NEW_ROWS_SORT_AGAIN: "末尾新增 {} 条 · 重新排序", "末尾新增 {} 條 · 重新排序", "{} new at the end · Sort again";
    SORT_AGAIN: "重新排序", "重新排序", "Sort again";
    SEARCH_PROMPT: "搜索或添加术语", "搜尋或新增術語", "Search, or add a term";
    SHOW: "显示", "顯示", "Show";
    SORT_BY: "排序", "排序", "Sort by";
    SIZE: "篇幅", "篇幅", "Size";
    ACCEPT_ALL: "✓ 其余 {} 条", "✓ 其餘 {} 條", "✓ all {}";
    REJECT_ALL: "✕ 其余 {} 条", "✕ 其餘 {} 條", "✕ all {}";
    NO_TERMS_HERE: "这里没有术语。", "這裡沒有術語。", "No terms here.";
    ENTRIES: "术语", "術語", "Entries";
    ACCEPT: "确认", "確認", "Accept";
    REJECT: "剔除", "剔除", "Reject";
    TEXT: "原文", "原文", "Text";
    THE_GLOSSARY_HAS_NO: "术语表里没有“{}”。", "術語表裡沒有「{}」。", "The glossary has no “{}”.";
    IS_THIS_ENTRY: "“{}”就是这一条。", "「{}」就是這一條。", "“{}” is this entry.";
    PICK_IS_REJECTED:
        "“{}”已被剔除。要用它，请先在“已剔除”里恢复。",
        "「{}」已被剔除。要用它，請先在「已剔除」裡恢復。",
        "You have rejected “{}”. To use it, take that back under Rejected first.";
    NEW: "新", "新", "new";
    REWORDED: "定义有变", "定義有變", "reworded";
    NO_LONGER_LISTED: "不再列入", "不再列入", "no longer listed";
    JOINED_TO_ANOTHER: "已并入他条", "已併入他條", "joined to another";
    ADD_AS_A_TERM: "把“{}”添加为术语", "把「{}」新增為術語", "Add “{}” as a term";
    USE_AS_DEFINITION: "用作“{}”的定义", "用作「{}」的定義", "Use as the definition of “{}”";
    PP: "{} 第 {}–{} 页", "{} 第 {}–{} 頁", "{}, pp. {}–{}";
    CHAINS: "指代", "指代", "Chains";
    PREVIOUS_SECTION: "上一部分", "上一部分", "Previous section";
    NEXT_SECTION: "下一部分", "下一部分", "Next section";
    THE_MARKED_TEXT: "带标注的原文", "帶標註的原文", "The marked text";
    DRAFT: "草稿", "草稿", "Draft";
    FETCHING_READER: "草稿 · 正在下载精读模型 {}", "草稿 · 正在下載精讀模型 {}", "Draft · fetching the close reader {}";
    DRAFT_READING_CLOSELY: "草稿 · 正在精读 {}", "草稿 · 正在精讀 {}", "Draft · reading closely {}";
    READER_FAILED: "这是草稿：取不到精读模型", "這是草稿：取不到精讀模型", "A draft: the close reader could not be had";
    TRY_AGAIN: "再试一次", "再試一次", "Try again";
    TERMS_DEFINED_ACCEPTED:
        "术语 {}，有定义 {}，已确认 {}",
        "術語 {}，有定義 {}，已確認 {}",
        "{} terms, {} defined, {} accepted";
    SAVED: "已保存", "已儲存", "Saved";
    SAVING: "保存中…", "儲存中…", "Saving…";
    PAIRING_NOTE:
        "英文取自译文。按 A 确认一对。",
        "英文取自譯文。按 A 確認一對。",
        "The English comes from the translation. A confirms a pair.";
    STOP_PAIRING: "不再配对", "不再配對", "Stop pairing";
    OFFER_TO_PAIR: "这是同一文本的中英两版吗？", "這是同一文本的中英兩版嗎？", "Is this one text in two languages?";
    PAIR_THE_TERMS: "配对术语", "配對術語", "Pair the terms";
    ENGLISH_MODELS_MISSING:
        "取不到英文模型或词典，英文的结果会差一些。",
        "取不到英文模型或詞典，英文的結果會差一些。",
        "The English models could not be had, so the English is poorer.";
    STEP_TITLE: "{}：{}", "{}：{}", "{} {}";
    UNDO: "撤销", "復原", "Undo";
    REDO: "重做", "重做", "Redo";
}
